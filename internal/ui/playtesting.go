package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/format"
	"mote/internal/ui/playtest"
	"mote/internal/ui/widget"
)

// togglePlayTest starts a play-test, or goes back to the timeline as it was left.
func (e *Editor) togglePlayTest() {
	m := e.Model
	if m.PlayTest != nil {
		e.endPlayTest()
		e.playback.resume()
		return
	}
	test, err := playtest.Start(m.Session, playtest.Options{Worker: m.Worker(), Threads: m.Threads, MostParticles: m.MaxParticles})
	if err != nil {
		m.Warn(format.Sentence(err.Error()))
		return
	}
	e.Viewport.Follow.EndRecording()
	e.Timeline.Keys.Deselect() // or Delete would remove keys that cannot be seen
	m.PlayTest, e.tabBefore = test, e.layout.tab
	e.playback.suspend()
	e.ShowTab(playTestTab)
}

// endPlayTest does nothing if there is none.
func (e *Editor) endPlayTest() {
	if e.Model.PlayTest == nil {
		return
	}
	e.Model.PlayTest.Close()
	e.Model.PlayTest = nil
	if e.layout.tab == playTestTab {
		e.ShowTab(e.tabBefore)
	}
}

func (e *Editor) playTesting() bool { return e.Model.PlayTest != nil }

// onTimeline returns commands that apply only while there is no play-test.
func (e *Editor) onTimeline(commands []widget.Command) []widget.Command {
	for i, c := range commands {
		commands[i].State = widget.When(func() bool { return !e.playTesting() && c.Enabled() })
	}
	return commands
}

func (e *Editor) playTestCommands() []widget.Command {
	m := e.Model
	command := func(name string, run func(), keys ...widget.Chord) widget.Command {
		return widget.Command{Name: name, Keys: keys, Run: run, State: widget.When(e.playTesting)}
	}
	toggle := func(name string, flag func() *bool, keys ...widget.Chord) widget.Command {
		c := command(name, func() { *flag() = !*flag() }, keys...)
		c.Checked = func() bool { return e.playTesting() && *flag() }
		return c
	}
	return withSeparators(
		[]widget.Command{{Name: "Play-test", Keys: []widget.Chord{widget.Plain(glfw.KeyF5)}, Run: e.togglePlayTest,
			Checked: e.playTesting}},
		[]widget.Command{
			command("Play again", func() { m.PlayTest.Restart() }, widget.Plain(glfw.KeyHome)),
			command("Pause or resume", func() { m.PlayTest.TogglePause() }, widget.Plain(glfw.KeySpace)),
			command("Stop emitting", func() { m.PlayTest.Stop() }, widget.Plain(glfw.KeyEnd)),
			command("Kill", func() { m.PlayTest.Kill() }, widget.Shift(glfw.KeyEnd)),
			toggle("Loop the instance", func() *bool { return &m.PlayTest.Loop }, widget.Plain(glfw.KeyL)),
		},
		[]widget.Command{
			toggle("Circle", func() *bool { return &m.PlayTest.Circling }, widget.Plain(glfw.KeyR)),
			command("Teleport to the pointer", e.Viewport.TeleportToPointer, widget.Plain(glfw.KeyT)),
			command("Show all the copies", e.Viewport.ShowCopies, widget.Shift(glfw.KeyF)),
		},
	)
}
