// Package widget draws the editor's buttons, fields, menus and text over imgui.
//
// A widget is given its rectangle, draws itself, and returns what the user did to it. Whatever needs the fonts,
// the keyboard or the time is a method of Context.
package widget

import (
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/sysfont"
	"mote/internal/ui/geom"
)

// Context is what widgets are drawn with. A window has one, and hands it to each panel.
type Context struct {
	Fonts  *fonts
	Input  Input
	Fields Fields

	Size        geom.Point // of the window, in units of layout
	Now         time.Time  // of the last update
	LastInput   time.Time
	RedrawAt    time.Time // zero if nothing on screen depends on time
	ClosePopups bool      // in this frame, since a command follows

	Dialog    Dialog          // nil if none is open
	Clipboard imgui.Clipboard // nil without a window

	state *imgui.Context
}

// NewContext starts imgui with the theme, and with fonts at the theme's sizes and some more.
// Fields pass warn their complaints about what is typed.
func NewContext(textSizes []int, warn func(text string)) *Context {
	ui := &Context{state: imgui.CreateContext(nil)} //nolint:staticcheck // the whole binding is deprecated
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	mapKeys(io)
	applyTheme()
	ui.Fonts = &fonts{moreSizes: textSizes, System: sysfont.New(sysfont.Folders()...)}
	ui.Fonts.SetDensity(1)
	ui.Fields = NewFields(ui, warn)
	return ui
}

// Close frees imgui's state and the system's fonts.
func (ui *Context) Close() {
	ui.state.Destroy()
	ui.Fonts.System.Close()
}

// WithRegular draws content in the regular face, at a size.
func (ui *Context) WithRegular(size int, content func()) { WithFont(ui.Fonts.regular[size], content) }

// WithMedium draws content in the heavier face, at a size.
func (ui *Context) WithMedium(size int, content func()) { WithFont(ui.Fonts.Medium[size], content) }

// RedrawBy asks for an update no later than a given time.
func (ui *Context) RedrawBy(when time.Time) {
	if ui.RedrawAt.IsZero() || when.Before(ui.RedrawAt) {
		ui.RedrawAt = when
	}
}
