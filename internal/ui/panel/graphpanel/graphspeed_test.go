//go:build unix

package graphpanel_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/platform/gltest"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// largeGraph is 500 nodes of working systems, as an artist would wire them.
func largeGraph(materials bool) string {
	system := `
		"life#": {"type": "value.random", "at": @0}, "size#": {"type": "value.curve", "at": @1},
		"tint#": {"type": "value.gradient", "at": @2},
		"jet#": {"type": "emitter.point", "at": @3, "inputs": {"rate": 1, "velocity": [0, 4, 0], "lifetime": {"link": "life#"}}},
		"gravity#": {"type": "force.gravity", "at": @4}, "wind#": {"type": "force.wind", "at": @6},
		"trail#": {"type": "modifier.trace", "at": @7, "inputs": {"system": "drops#", "rate": 0}},
		"look#": {"type": "render.billboard", "at": @5, "inputs": {"size": {"link": "size#"}, "color": {"link": "tint#"}}},
		"fade#": {"type": "modifier.fade_out", "at": @8}, // A comment that is long enough to take three lines on its node.
		"drops#": {"type": "system", "at": @9, "inputs": {"emitters": [{"link": "jet#"}], "renderers": [{"link": "look#"}],
			"behaviors": [{"link": "gravity#"}, {"link": "wind#"}, {"link": "trail#"}, {"link": "fade#"}]}},`
	if materials { // three of each system's nodes then have a preview that moves
		system = strings.NewReplacer(`"value.curve"`, `"value.scroll"`, `"size": {"link"`, `"uv": {"link"`,
			`"value.gradient"`, `"value.dissolve"`, `"modifier.fade_out"`, `"value.wobble"`, `, {"link": "fade#"}`, "").Replace(system)
	}
	var text strings.Builder
	for i := range 50 {
		pairs := []string{"#", fmt.Sprint(i)}
		for n := range 10 {
			pairs = append(pairs, fmt.Sprint("@", n), fmt.Sprintf("[%d, %d]", i%6*1020+n/3*250, i/6*640+n%3*210))
		}
		text.WriteString(strings.NewReplacer(pairs...).Replace(system))
	}
	return text.String()
}

// BenchmarkFrameOf500Nodes builds a frame of the whole interface at 1920x1080. The budget is 4 ms of CPU time.
func BenchmarkFrameOf500Nodes(b *testing.B) {
	for prefix, materials := range map[string]bool{"": false, "materials_": true} {
		nodes := largeGraph(materials)
		b.Run(prefix+"all", func(b *testing.B) { benchmarkFrames(b, nodes, 0, false) })
		b.Run(prefix+"most_values", func(b *testing.B) { benchmarkFrames(b, nodes, graph.DetailedText, false) })
		b.Run(prefix+"actual_size", func(b *testing.B) { benchmarkFrames(b, nodes, graph.TextSize, false) })
		b.Run(prefix+"dragging", func(b *testing.B) { benchmarkFrames(b, nodes, 0, true) })
	}
}

func benchmarkFrames(b *testing.B, nodes string, textSize int, dragging bool) {
	d := uitest.DriveInContext(b, ui.Options{Document: uitest.DocumentOf(b, nodes)}, gltest.Open(b))
	if problems := d.Model.Session.Problems; problems.Fatal() {
		b.Fatal(problems)
	}
	d.Model.Clock.Playing = false
	d.Simulate()
	frame := func() {
		d.Time = d.Time.Add(time.Second)
		d.Update(d.Time, geom.Pt(1920, 1080))
	}
	frame()
	view := &d.Model.Canvas.View
	for d.Graph.FrameAll(); view.TextSize() < textSize; {
		view.ZoomAt(view.Area.Center(), 1)
	}
	at := view.RectToScreen(d.Model.Canvas.Model().Box("gravity20").Rect).Center()
	d.UI.Input.Move(at)
	if dragging {
		d.UI.Input.Button(widget.LeftButton, true, 0)
	}
	frame()
	start, step := uitest.ThreadTime(b), 0
	for b.Loop() {
		step++
		if !dragging {
			frame()
			continue
		}
		d.UI.Input.Move(at.Shift(float32(5+step%40), 0))
		d.UI.Input.Feed(imgui.CurrentIO())
		frame()
	}
	b.ReportMetric((uitest.ThreadTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/frame")
	if dragging != d.Model.Session.History.Dirty() {
		b.Error("only the drag should have edited the document")
	}
}
