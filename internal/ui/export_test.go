package ui

import (
	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
	"mote/internal/watch"
)

// What the tests in package ui_test need of the private state.

const MinWindowWidth, MinWindowHeight = minWindowWidth, minWindowHeight

const CompilePatience, PicturePatience = compilePatience, picturePatience

func (e *Editor) Finished() bool                { return e.state == finished }
func (e *Editor) Running() bool                 { return e.playback.running() }
func (e *Editor) Watcher() *watch.Watcher       { return e.disk.watcher }
func (e *Editor) Drop(paths []string)           { e.drops.waiting = paths }
func (e *Editor) ShowStartScreen()              { e.showStartScreen() }
func (e *Editor) RescueDocument() error         { return e.rescueDocument() }
func (e *Editor) Menus() []menu                 { return e.menuBar.menus }
func (e *Editor) ShortcutRows() []shortcuts.Row { return e.menuBar.shortcutRows() }

func (w *Workspace) Scale() float32   { return w.layout.scale }
func (w *Workspace) FrontTab() string { return w.frontTab().name }

func (m menu) Name() string             { return m.name }
func (m menu) Items() []widget.Command  { return m.items }
func (m menu) Leaves() []widget.Command { return m.leaves() }

func (a Areas) StageSplitter() geom.Rect     { return a.stageSplitter }
func (a Areas) InspectorSplitter() geom.Rect { return a.inspectorSplitter }
func (a Areas) TimelineSplitter() geom.Rect  { return a.timelineSplitter }
