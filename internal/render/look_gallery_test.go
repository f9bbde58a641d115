package render_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/render"
	"mote/internal/runner"
)

// wantAPicture draws a document at a few times, since a flash or a burst is not always there.
func (s *stage) wantAPicture(name string, doc *effect.Document) {
	s.Helper()
	s.scene.Camera, s.scene.Width, s.scene.Height = render.NewCamera(doc.Camera.Values()), 96, 54
	e := s.compileDocument(doc)
	for _, s.seconds = range []float64{0.5, 0.1, 1, 2} {
		scene, simulation := s.simulate(e, nil)
		drawn := s.shoot(scene)
		for i := range scene.Records {
			if r := &scene.Records[i]; r.Radius != 0 && !finite(r) {
				s.Errorf("%s draws %+v", name, *r)
				break
			}
		}
		// Its props alone are no picture.
		scene.Records = nil
		shown := drawn.unlike(s.shoot(scene))
		simulation.Close()
		if shown >= 10 {
			return
		}
	}
	s.Errorf("%s draws nothing", name)
}

func finite(r *look.Record) bool {
	sum := 0.0
	for _, x := range [...]float32{r.Position[0], r.Position[1], r.Position[2], r.Size, r.Color[0], r.Color[1],
		r.Color[2], r.Color[3], r.Radius, r.Bias, r.Age, r.Aspect} {
		sum += float64(x)
	}
	return math.Abs(sum) <= math.MaxFloat64
}

func TestGalleryExamplesDraw(t *testing.T) {
	s := newStage(t)
	for _, name := range assets.Examples() {
		text, _ := assets.Example(name)
		doc, err := effect.Parse(name, text)
		s.must(err)
		s.wantAPicture("the example "+name, doc)
	}
}

func TestGalleryGroupsDraw(t *testing.T) {
	s := newStage(t)
	for _, name := range assets.Presets() {
		text, _ := assets.Preset(name)
		s.write(name+".mote", text)
		doc, err := effect.Parse(name,
			[]byte(`{"format": 1, "nodes": {`+node("placed", "group", `"of": "`+name+`.mote#`+name+`"`)+`}}`))
		s.must(err)
		s.wantAPicture("the group "+name, doc)
	}
}

// A frame of each example at 1280x720, two fifths of the way through: its looks on the CPU, and the picture.
func BenchmarkExample(b *testing.B) {
	for _, name := range assets.Examples() {
		b.Run(name, func(b *testing.B) {
			s := newStage(b)
			text, _ := assets.Example(name)
			doc, err := effect.Parse(name, text)
			s.must(err)
			s.scene.Camera, s.scene.Width, s.scene.Height, s.seconds = render.NewCamera(doc.Camera.Values()),
				1280, 720, math.Round(0.4*doc.Duration*doc.FPS)/doc.FPS
			scene, simulation := s.simulate(s.compileDocument(doc), nil)
			defer simulation.Close()
			var frame runner.Frame
			var looks time.Duration
			s.must(s.renderer.Draw(scene))
			gl.Finish()
			for b.Loop() {
				start := time.Now()
				s.must(simulation.Draw(&frame))
				looks, scene.Content = looks+time.Since(start), frame.Content
				s.must(s.renderer.Draw(scene))
				gl.Finish()
			}
			b.ReportMetric(float64(looks.Microseconds())/float64(b.N), "µs/looks")
			b.ReportMetric(float64(len(frame.Records)), "records")
		})
	}
}
