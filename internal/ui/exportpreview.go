package ui

import (
	"context"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/ui/geom"
)

// exportPreview is the dialog's picture. The last one stays, dimmed, while the next is made.
type exportPreview struct {
	runner  exportRunner
	wanted  previewSubject
	begun   bool          // the wanted one is made, or being made
	coming  **image.NRGBA // where the runner leaves it
	texture uint32
	size    geom.Point // zero if there is no picture
	failure string
}

// previewSubject is all that a preview depends on.
type previewSubject struct {
	settings export.Settings
	doc      *effect.Document
	frame    int
}

func (s previewSubject) same(other previewSubject) bool {
	return s.settings.Format == other.settings.Format && maps.Equal(s.settings.Values, other.settings.Values) &&
		s.settings.Extension() == other.settings.Extension() && s.frame == other.frame &&
		s.doc.SameParticles(other.doc) && s.doc.Camera == other.doc.Camera
}

func (v *exportPreview) forget() {
	v.runner.stop()
	v.wanted, v.begun, v.size, v.failure = previewSubject{}, false, geom.Point{}, ""
}

func (v *exportPreview) release() {
	v.forget()
	v.runner.release()
	if v.texture != 0 {
		gl.DeleteTextures(1, &v.texture)
		v.texture = 0
	}
}

func (v *exportPreview) pending() bool { return !v.begun || v.runner.busy() }

// follow brings the picture up to date. It starts nothing during a drag or an export.
func (v *exportPreview) follow(e *editor, subject previewSubject) {
	if !subject.same(v.wanted) {
		if subject.settings.Format != v.wanted.settings.Format {
			v.forget()
		}
		v.runner.stop()
		v.wanted, v.begun, v.failure = subject, false, ""
	}
	if outcome, ended := v.runner.collect(); ended && v.begun {
		v.take(*v.coming, outcome.err)
	}
	if !v.begun && !v.runner.busy() && !imgui.IsAnyMouseDown() && !e.exports.job.busy() {
		coming := new(*image.NRGBA)
		v.begun, v.coming = true, coming
		err := v.runner.start(e, subject.settings, func(ctx context.Context, job export.Job) (_ export.Result, err error) {
			const longestSide = 640
			*coming, err = export.Preview(ctx, job, subject.frame, longestSide)
			return export.Result{}, err
		})
		if err != nil {
			v.take(nil, err)
		}
	}
	if v.runner.busy() {
		e.redrawBy(e.now.Add(500 * time.Millisecond))
	}
}

func (v *exportPreview) take(picture *image.NRGBA, err error) {
	if err != nil {
		v.size, v.failure = geom.Point{}, sentence(err.Error())
		return
	}
	if v.texture == 0 {
		gl.GenTextures(1, &v.texture)
	}
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	v.size = geom.Pt(float32(width), float32(height))
	gl.BindTexture(gl.TEXTURE_2D, v.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(width), int32(height), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

func (v *exportPreview) paint(area geom.Rect, grid image.Point) {
	p, room := paint(), area.Inset(10, 10)
	switch {
	case v.failure != "":
		col := column{geom.Sized(geom.Pt(room.Min.X+20, room.Min.Y+room.Height()/4), room.Width()-40, 0)}
		p.clipped(room, func() { col.paragraph(v.failure, colorError) })
	case v.size.X > 0:
		zoom := min(room.Width()/v.size.X, room.Height()/v.size.Y)
		half := geom.Pt(v.size.X*zoom/2, v.size.Y*zoom/2)
		frame := geom.Rect{Min: room.Center().Shift(-half.X, -half.Y).Round(), Max: room.Center().Shift(half.X, half.Y).Round()}
		p.checkers(frame)
		p.fill(frame, colorWell.alpha(0.7), 0) // or faint particles would be lost in the pattern
		p.list.AddImage(imgui.TextureID(v.texture), imgui.Vec2(frame.Min), imgui.Vec2(frame.Max))
		if v.pending() {
			p.fill(frame, colorWell.alpha(0.5), 0)
		} else {
			p.cellLines(frame, grid)
		}
		p.outline(frame.Inset(-1, -1), colorLine, 0, 1)
	case v.runner.busy():
		p.text(room, alignCenter, colorTextFaint, "Drawing the preview…")
	default:
		p.text(room, alignCenter, colorTextFaint, "The preview is waiting")
	}
	if v.runner.busy() {
		strip, _ := area.Inset(rounding, 0).CutBottom(2)
		done, _ := strip.CutLeft(strip.Width() * v.runner.progress())
		p.fill(done, colorAccent, 0)
	}
}

func (p painter) cellLines(frame geom.Rect, grid image.Point) {
	const finest = 8 // pixels; closer lines would hide the picture
	if grid.X == 0 || frame.Width() < finest*float32(grid.X) || frame.Height() < finest*float32(grid.Y) {
		return
	}
	ink := colorWhite.alpha(0.1)
	for _, cell := range cells(frame, grid.X, 0)[1:] {
		p.fill(geom.Sized(cell.Min, 1, frame.Height()), ink, 0)
	}
	for row := 1; row < grid.Y; row++ {
		p.fill(geom.Sized(frame.Min.Shift(0, frame.Height()*float32(row)/float32(grid.Y)).Round(), frame.Width(), 1), ink, 0)
	}
}

// previewPane is the picture over a line of facts, or for a format with no picture a list of its files.
func (d *exportDialog) previewPane(e *editor, area geom.Rect, fault error) {
	s, doc, p := d.settings(), e.session.Document(), paint()
	foot, well := area.CutBottom(fieldHeight)
	well.Max.Y -= 8
	p.fill(well, colorWell, rounding)
	grid := s.Sheet(doc).Grid
	switch {
	case !s.Format.Draws:
		e.exports.preview.forget()
		d.fileList(e, well)
	case fault != nil:
		e.exports.preview.forget()
		p.text(well, alignCenter, colorTextFaint, "These settings give no picture")
	default:
		first, last := s.Frames(doc)
		frame := min(max(d.frame, first), last)
		if grid.X == 0 {
			var label, field geom.Rect
			label, foot = foot.CutLeft(textWidth("Frame") + 10)
			field, foot = foot.CutLeft(min(130, foot.Width()/3))
			p.text(label, alignLeft, colorTextSoft, "Frame")
			bounds := scale{min: float64(first), max: float64(last), slider: [2]float64{float64(first), float64(last)}, whole: true}
			d.fields.number("preview frame", field, float64(frame), bounds, func(n float64) { d.frame = int(n) })
		}
		e.exports.preview.follow(e, previewSubject{s, doc, frame})
		e.exports.preview.paint(well, grid)
	}
	withFont(e.fonts.regular[smallText], func() { p.text(foot.Inset(4, 0), alignRight, colorTextFaint, exportFacts(s, doc)) })
}

func exportFacts(s export.Settings, doc *effect.Document) string {
	if s.Format.Option(export.FramesOption.Name) == nil {
		return ""
	}
	first, last := s.Frames(doc)
	if sheet := s.Sheet(doc); sheet.Count > 0 {
		return fmt.Sprintf("%s of %d × %d pixels at %.4g fps  •  %s", counted(sheet.Count, "frame"), sheet.Frame.X, sheet.Frame.Y,
			sheet.Rate(), counted(s.FileCount(doc), "file"))
	}
	frames := last - first + 1
	return fmt.Sprintf("%s  •  %.2f s at %s fps", counted(frames, "frame"), float64(frames)/doc.FPS, formatNumber(doc.FPS))
}

func (d *exportDialog) fileList(e *editor, well geom.Rect) {
	const rowHeight = 28
	s, doc, p := d.settings(), e.session.Document(), paint()
	col := column{well.Inset(22, 18)}
	withFont(e.fonts.medium[bodyText], func() { p.text(col.take(22), alignLeft, colorText, counted(s.FileCount(doc), "file")) })
	withFont(e.fonts.regular[smallText], func() {
		p.text(col.take(20), alignLeft, colorTextFaint, tail(filepath.Dir(s.Output), col.rest.Width()))
	})
	col.rule()
	count, rows := s.FileCount(doc), max(int(col.rest.Height()/rowHeight), 3)
	for i := range min(count, rows) {
		symbol, label := col.take(rowHeight).CutLeft(26)
		if count > rows && i == rows-2 {
			p.text(label, alignLeft, colorTextFaint, grouped(count-rows+1)+" more")
			continue
		} else if i == rows-1 {
			i = count - 1
		}
		iconPage(p, symbol.Center().Shift(-6, 0).Round(), colorTextFaint)
		p.text(label, alignLeft, colorTextSoft, filepath.Base(s.FileAt(doc, i)))
	}
}

func iconPage(p painter, at geom.Point, c color) {
	p.outline(geom.Sized(at.Shift(-6, -7), 12, 15), c, 2, 1)
	p.fill(geom.Sized(at.Shift(-3, -2), 6, 1), c, 0)
	p.fill(geom.Sized(at.Shift(-3, 2), 6, 1), c, 0)
}
