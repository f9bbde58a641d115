package exporting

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
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// preview is the dialog's picture. The last one stays, dimmed, while the next is made.
type preview struct {
	runner  runner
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

func (v *preview) forget() {
	v.runner.stop()
	v.wanted, v.begun, v.size, v.failure = previewSubject{}, false, geom.Point{}, ""
}

func (v *preview) release() {
	v.forget()
	v.runner.release()
	if v.texture != 0 {
		gl.DeleteTextures(1, &v.texture)
		v.texture = 0
	}
}

// pending reports whether the picture is yet to match the settings.
func (v *preview) pending() bool { return !v.begun || v.runner.Busy() }

// follow brings the picture up to date. It starts nothing during a drag or an export.
func (v *preview) follow(x *Exports, subject previewSubject) {
	if !subject.same(v.wanted) {
		if subject.settings.Format != v.wanted.settings.Format {
			v.forget()
		}
		v.runner.stop()
		v.wanted, v.begun, v.failure = subject, false, ""
	}
	if outcome, ended := v.runner.work.Collect(); ended && v.begun {
		v.take(*v.coming, outcome.err)
	}
	if !v.begun && !v.runner.Busy() && !imgui.IsAnyMouseDown() && !x.job.Busy() {
		coming := new(*image.NRGBA)
		v.begun, v.coming = true, coming
		err := v.runner.start(x, subject.settings, func(ctx context.Context, job export.Job) (_ export.Result, err error) {
			const longestSide = 640
			*coming, err = export.Preview(ctx, job, subject.frame, longestSide)
			return export.Result{}, err
		})
		if err != nil {
			v.take(nil, err)
		}
	}
	if v.runner.Busy() {
		x.ui.RedrawBy(x.ui.Now.Add(500 * time.Millisecond))
	}
}

func (v *preview) take(picture *image.NRGBA, err error) {
	if err != nil {
		v.size, v.failure = geom.Point{}, format.Sentence(err.Error())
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

func (v *preview) paint(ui *widget.Context, area geom.Rect, grid image.Point) {
	p, room := ui.Paint(), area.Inset(10, 10)
	switch {
	case v.failure != "":
		col := widget.Column{Rest: geom.Sized(geom.Pt(room.Min.X+20, room.Min.Y+room.Height()/4), room.Width()-40, 0)}
		p.Clipped(room, func() { ui.Paragraph(&col, v.failure, theme.Error) })
	case v.size.X > 0:
		zoom := min(room.Width()/v.size.X, room.Height()/v.size.Y)
		half := geom.Pt(v.size.X*zoom/2, v.size.Y*zoom/2)
		frame := geom.Rect{Min: room.Center().Shift(-half.X, -half.Y).Round(), Max: room.Center().Shift(half.X, half.Y).Round()}
		p.Checkers(frame)
		p.Fill(frame, theme.Well.Alpha(0.7), 0) // or faint particles would be lost in the pattern
		p.List.AddImage(imgui.TextureID(v.texture), imgui.Vec2(frame.Min), imgui.Vec2(frame.Max))
		if v.pending() {
			p.Fill(frame, theme.Well.Alpha(0.5), 0)
		} else {
			paintCellLines(p, frame, grid)
		}
		p.Outline(frame.Inset(-1, -1), theme.Line, 0, 1)
	case v.runner.Busy():
		p.Text(room, widget.AlignCenter, theme.TextFaint, "Drawing the preview…")
	default:
		p.Text(room, widget.AlignCenter, theme.TextFaint, "The preview is waiting")
	}
	if v.runner.Busy() {
		strip, _ := area.Inset(theme.Rounding, 0).CutBottom(2)
		done, _ := strip.CutLeft(strip.Width() * v.runner.progress())
		p.Fill(done, theme.Accent, 0)
	}
}

func paintCellLines(p widget.Painter, frame geom.Rect, grid image.Point) {
	const finest = 8 // pixels; closer lines would hide the picture
	if grid.X == 0 || frame.Width() < finest*float32(grid.X) || frame.Height() < finest*float32(grid.Y) {
		return
	}
	ink := theme.White.Alpha(0.1)
	for _, cell := range widget.Cells(frame, grid.X, 0)[1:] {
		p.Fill(geom.Sized(cell.Min, 1, frame.Height()), ink, 0)
	}
	for row := 1; row < grid.Y; row++ {
		p.Fill(geom.Sized(frame.Min.Shift(0, frame.Height()*float32(row)/float32(grid.Y)).Round(), frame.Width(), 1), ink, 0)
	}
}

// previewPane is the picture over a line of facts, or for a format with no picture a list of its files.
func (d *Dialog) previewPane(x *Exports, area geom.Rect, fault error) {
	s, doc, p := d.settings(), x.model.Session.Document(), x.ui.Paint()
	foot, well := area.CutBottom(theme.FieldHeight)
	well.Max.Y -= 8
	p.Fill(well, theme.Well, theme.Rounding)
	grid := s.Sheet(doc).Grid
	switch {
	case !s.Format.Draws:
		x.preview.forget()
		d.fileList(x, well)
	case fault != nil:
		x.preview.forget()
		p.Text(well, widget.AlignCenter, theme.TextFaint, "These settings give no picture")
	default:
		first, last := s.Frames(doc)
		frame := min(max(d.frame, first), last)
		if grid.X == 0 {
			var label, field geom.Rect
			label, foot = foot.CutLeft(x.ui.TextWidth("Frame") + 10)
			field, foot = foot.CutLeft(min(130, foot.Width()/3))
			p.Text(label, widget.AlignLeft, theme.TextSoft, "Frame")
			bounds := widget.Scale{Min: float64(first), Max: float64(last), Slider: [2]float64{float64(first), float64(last)}, Whole: true}
			d.fields.Number("preview frame", field, float64(frame), bounds, func(n float64) { d.frame = int(n) })
		}
		x.preview.follow(x, previewSubject{s, doc, frame})
		x.preview.paint(x.ui, well, grid)
	}
	x.ui.WithRegular(theme.SmallText, func() { p.Text(foot.Inset(4, 0), widget.AlignRight, theme.TextFaint, facts(s, doc)) })
}

func facts(s export.Settings, doc *effect.Document) string {
	if s.Format.Option(export.FramesOption.Name) == nil {
		return ""
	}
	first, last := s.Frames(doc)
	if sheet := s.Sheet(doc); sheet.Count > 0 {
		return fmt.Sprintf(
			"%s of %d × %d pixels at %.4g fps  •  %s",
			format.Counted(sheet.Count, "frame"),
			sheet.Frame.X,
			sheet.Frame.Y,
			sheet.Rate(),
			format.Counted(s.FileCount(doc), "file"),
		)
	}
	frames := last - first + 1
	return fmt.Sprintf("%s  •  %.2f s at %s fps", format.Counted(frames, "frame"), float64(frames)/doc.FPS, format.Number(doc.FPS))
}

func (d *Dialog) fileList(x *Exports, well geom.Rect) {
	const rowHeight = 28
	s, doc, p := d.settings(), x.model.Session.Document(), x.ui.Paint()
	col := widget.Column{Rest: well.Inset(22, 18)}
	x.ui.WithMedium(theme.BodyText, func() {
		p.Text(col.Take(22), widget.AlignLeft, theme.Text, format.Counted(s.FileCount(doc), "file"))
	})
	x.ui.WithRegular(theme.SmallText, func() {
		p.Text(col.Take(20), widget.AlignLeft, theme.TextFaint, x.ui.Tail(filepath.Dir(s.Output), col.Rest.Width()))
	})
	x.ui.Rule(&col)
	count, rows := s.FileCount(doc), max(int(col.Rest.Height()/rowHeight), 3)
	for i := range min(count, rows) {
		symbol, label := col.Take(rowHeight).CutLeft(26)
		if count > rows && i == rows-2 {
			p.Text(label, widget.AlignLeft, theme.TextFaint, format.Grouped(count-rows+1)+" more")
			continue
		} else if i == rows-1 {
			i = count - 1
		}
		iconPage(p, symbol.Center().Shift(-6, 0).Round(), theme.TextFaint)
		p.Text(label, widget.AlignLeft, theme.TextSoft, filepath.Base(s.FileAt(doc, i)))
	}
}

func iconPage(p widget.Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-6, -7), 12, 15), c, 2, 1)
	p.Fill(geom.Sized(at.Shift(-3, -2), 6, 1), c, 0)
	p.Fill(geom.Sized(at.Shift(-3, 2), 6, 1), c, 0)
}
