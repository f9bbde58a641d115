//go:build unix

package timelinepanel_test

import (
	"testing"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/layers"
	"mote/internal/platform/gltest"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/uitest"
)

// BenchmarkScrolling100Layers builds a frame of the whole interface at 1920x1080, with 500 nodes. The budget is 4 ms of CPU time.
func BenchmarkScrolling100Layers(b *testing.B) {
	d := uitest.DriveInContext(b, ui.Options{Document: uitest.DocumentOf(b, manyLayers(100))}, gltest.Open(b))
	d.Model.Clock.Playing = false
	d.Simulate()
	frame := func() {
		d.Time = d.Time.Add(time.Second)
		d.Update(d.Time, geom.Pt(1920, 1080))
	}
	frame()
	d.UI.Input.Move(timelinepanel.Divide(d.Areas().Timeline).Names.Center())
	frame()
	start, step, seen := uitest.ThreadTime(b), 0, map[string]bool{}
	for b.Loop() {
		d.UI.Input.Scroll(geom.Pt(0, float32(step/50%2*2-1)))
		d.UI.Input.Feed(imgui.CurrentIO())
		frame()
		step++
		seen[d.Timeline.Bars()[0].Name] = true
	}
	b.ReportMetric((uitest.ThreadTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/frame")
	if b.N > 1 && len(seen) < 2 {
		b.Error("the layers did not scroll")
	}
}

// BenchmarkReading100Layers is what each edit of those 500 nodes adds.
func BenchmarkReading100Layers(b *testing.B) {
	doc := uitest.DocumentOf(b, manyLayers(100))
	for b.Loop() {
		layers.Read(doc, layers.Options{})
	}
}
