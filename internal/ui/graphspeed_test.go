//go:build unix

package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/sys/unix"

	"mote/internal/platform/gltest"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget"
)

// largeGraph is 500 nodes of working systems, as an artist would wire them.
func largeGraph() string {
	const system = `
		"life#": {"type": "value.random", "at": @0}, "size#": {"type": "value.curve", "at": @1}, "tint#": {"type": "value.gradient", "at": @2},
		"jet#": {"type": "emitter.point", "at": @3, "inputs": {"rate": 1, "velocity": [0, 4, 0], "lifetime": {"link": "life#"}}},
		"gravity#": {"type": "force.gravity", "at": @4}, "wind#": {"type": "force.wind", "at": @6}, "drag#": {"type": "force.drag", "at": @7},
		"look#": {"type": "render.billboard", "at": @5, "inputs": {"size": {"link": "size#"}, "color": {"link": "tint#"}}},
		"fade#": {"type": "modifier.fade_out", "at": @8},
		"drops#": {"type": "system", "at": @9, "inputs": {"emitters": [{"link": "jet#"}], "renderers": [{"link": "look#"}],
			"behaviors": [{"link": "gravity#"}, {"link": "wind#"}, {"link": "drag#"}, {"link": "fade#"}]}},`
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
	b.Run("all", func(b *testing.B) { benchmarkFrames(b, 0, false) })
	b.Run("most_values", func(b *testing.B) { benchmarkFrames(b, graph.DetailedText, false) })
	b.Run("actual_size", func(b *testing.B) { benchmarkFrames(b, graph.TextSize, false) })
	b.Run("dragging", func(b *testing.B) { benchmarkFrames(b, 0, true) })
}

func benchmarkFrames(b *testing.B, textSize int, dragging bool) {
	d := driveInContext(b, Options{Document: documentOf(b, largeGraph())}, gltest.Open(b))
	if problems := d.model.Session.Problems; problems.Fatal() {
		b.Fatal(problems)
	}
	d.model.Clock.Playing = false
	d.simulate()
	frame := func() {
		d.time = d.time.Add(time.Second)
		d.update(d.time, geom.Pt(1920, 1080))
	}
	frame()
	view := &d.model.Canvas.View
	for d.graph.FrameAll(); view.TextSize() < textSize; {
		view.ZoomAt(view.Area.Center(), 1)
	}
	at := view.RectToScreen(d.model.Canvas.Model().Box("gravity20").Rect).Center()
	if d.ui.Input.Move(at); dragging {
		d.ui.Input.Button(widget.LeftButton, true, 0)
	}
	frame()
	start, step := threadTime(b), 0
	for b.Loop() {
		if step++; !dragging {
			frame()
			continue
		}
		d.ui.Input.Move(at.Shift(float32(5+step%40), 0))
		d.ui.Input.Feed(imgui.CurrentIO())
		frame()
	}
	b.ReportMetric((threadTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/frame")
	if dragging != d.model.Session.History.Dirty() {
		b.Error("only the drag should have edited the document")
	}
}

// threadTime is the CPU time of this thread, which leaves out the simulation and whatever else the machine does.
func threadTime(b *testing.B) time.Duration {
	var spec unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &spec); err != nil {
		b.Fatal(err)
	}
	return time.Duration(spec.Nano())
}
