package control

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/asset/vfs"
	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/job"
	"mote/internal/ui/theme"
	"mote/internal/ui/thumbnail"
	"mote/internal/ui/widget"
)

// assetPictures holds the thumbnails of one GL context. They are made in the background, one at a time.
type assetPictures struct {
	entries map[assetName]*assetPicture
	queue   *pictureQueue
}

type pictureQueue struct {
	turn      sync.Mutex
	abandoned atomic.Bool
}

// abandon drops the thumbnails that are waiting their turn, so that closing does not wait for them.
func (all *assetPictures) abandon() {
	if all.queue != nil {
		all.queue.abandoned.Store(true)
	}
	*all = assetPictures{}
}

type assetName struct {
	kind      schema.Kind
	name      string
	writtenIn string // the effect's file; "" for a built-in
}

type assetPicture struct {
	texture  uint32 // 0 until there is a picture
	failed   bool
	rigging  thumbnail.Rigging
	modified time.Time // the file's
	checked  time.Time
	compiled *compile.Effect // when it was checked; a file that is reloaded brings another
	making   job.Job[madePicture]
}

// madePicture has neither a picture nor an error if the file is as it was.
type madePicture struct {
	picture  *image.NRGBA
	rigging  thumbnail.Rigging
	err      error
	modified time.Time
}

// assetPicture returns a thumbnail as far as it has got. A file is looked at again when it is shown after a while.
func (cs *Set) assetPicture(input *schema.Input, name string) *assetPicture {
	const recheck = 2 * time.Second
	all := &cs.assetPictures
	if all.queue == nil {
		*all = assetPictures{map[assetName]*assetPicture{}, &pictureQueue{}}
	}
	asset, builtIn := assetName{kind: input.Kind, name: name}, slices.Contains(input.Choices, name)
	if !builtIn {
		asset.writtenIn = cs.model.Session.Path
	}
	entry, known := all.entries[asset]
	if !known {
		all.forgetStale(cs.ui.Now)
		entry = &assetPicture{}
		all.entries[asset] = entry
	}
	if made, ready := entry.making.Collect(); ready {
		entry.take(made)
	}
	due := entry.compiled != cs.model.Session.Effect || cs.ui.Now.Sub(entry.checked) > recheck
	if !entry.making.Busy() && (!known || !builtIn && due) {
		entry.checked, entry.compiled = cs.ui.Now, cs.model.Session.Effect
		before := entry.modified
		entry.remake(cs.model.Worker(), all.queue, func() madePicture { return asset.makePicture(builtIn, before) })
	}
	return entry
}

// remake does some work in its turn. It wakes the window only if the thumbnail will look different.
func (a *assetPicture) remake(worker job.Worker, queue *pictureQueue, work func() madePicture) {
	wake, failedBefore, differs := worker.Wake, a.failed, false
	worker.Wake = func() {
		if differs {
			wake()
		}
	}
	a.making.Start(worker, func() (made madePicture) {
		queue.turn.Lock()
		defer queue.turn.Unlock()
		if !queue.abandoned.Load() {
			made = work()
		}
		differs = made.picture != nil || made.err != nil && !failedBefore
		return made
	})
}

func (all *assetPictures) forgetStale(now time.Time) {
	const mostKept = 256
	for asset, entry := range all.entries {
		if len(all.entries) > mostKept && now.Sub(entry.checked) > time.Minute {
			gl.DeleteTextures(1, &entry.texture)
			delete(all.entries, asset)
		}
	}
}

func (a assetName) makePicture(builtIn bool, before time.Time) (made madePicture) {
	name := a.name
	if !builtIn {
		file := vfs.At(a.writtenIn).Locate(name)
		name = file.String()
		info, err := file.Stat()
		if err != nil {
			return madePicture{err: err}
		}
		made.modified = info.ModTime()
		if made.modified.Equal(before) {
			return made
		}
	}
	if a.kind == schema.MeshPath {
		made.picture, made.rigging, made.err = thumbnail.OfMesh(name)
	} else {
		made.picture, made.err = thumbnail.OfImage(name)
	}
	return made
}

func (a *assetPicture) take(made madePicture) {
	a.modified = made.modified
	if made.picture == nil {
		a.failed = a.failed || made.err != nil
		return
	}
	a.failed, a.rigging = false, made.rigging
	if a.texture == 0 {
		gl.GenTextures(1, &a.texture)
	}
	gl.BindTexture(gl.TEXTURE_2D, a.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, thumbnail.Size, thumbnail.Size, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(made.picture.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

func (a *assetPicture) paint(ui *widget.Context, area geom.Rect) {
	p := ui.Paint()
	p.Fill(area, theme.Well, theme.Rounding)
	switch inner := area.Inset(2, 2); {
	case a.failed:
		widget.IconAlert(p, area.Center().Round(), theme.Warning)
	case a.texture != 0:
		p.List.AddImage(imgui.TextureID(a.texture), imgui.Vec2(inner.Min), imgui.Vec2(inner.Max))
	default:
		p.Disc(area.Center(), 2, theme.TextFaint)
	}
}

// DropPictures forgets the thumbnails and stops making more. Call it when their GL context goes.
func (cs *Set) DropPictures() { cs.assetPictures.abandon() }
