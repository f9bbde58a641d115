// Package export writes an effect for other programs: as pictures, video, points or a bundle.
// It knows neither OpenGL nor the editor; pictures come through Graphics.
//
// To add a format, give it a file that calls register, as png.go does:
//
//   - Declare each Option once. The flags, the dialog and the effect file's "export" all come from it.
//   - Check refuses settings that do not go together. It runs before any work, and as the dialog is filled in.
//   - Write makes the frames in order on one goroutine (Task.EachFrame, with Task.Image, Task.Light or
//     Task.Snapshot), and hands what is slow to Task.Go, which runs it on the other cores.
//   - Make every file with Task.WriteFile, so that all appear together at the end.
//
// Then give it a part in docs/exporting.md, and a test that reads it back.
package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mote/internal/effect"
)

// Format is one kind of export.
type Format struct {
	Name       string   // for --format and the effect file
	Label      string   // for the dialog
	Help       string   // one sentence
	Order      int      // its place in lists
	Extensions []string // of the output, with the dot; the first is the usual one
	Sequence   bool     // it writes a file for each frame, with the frame's number for the output's ####
	Draws      bool     // it needs Graphics
	Scenery    bool     // it stores the reference meshes and the backplate, though it draws nothing
	Options    []*Option

	// Check, if set, refuses settings that do not go together. Each value has been checked alone by then.
	Check func(s Settings, doc *effect.Document) error
	// Beside, if set, names the files that it writes besides the output, so that they are checked before any work.
	Beside func(s Settings) []SideFile
	// Horizon, if set, is the latest frame that it simulates, where that may be past the last one asked for.
	Horizon func(s Settings, doc *effect.Document) int
	// Write does the work.
	Write func(t *Task) error
}

var formats []*Format

func register(f *Format) *Format {
	formats = append(formats, f)
	slices.SortFunc(formats, func(a, b *Format) int { return cmp.Or(a.Order-b.Order, strings.Compare(a.Name, b.Name)) })
	return f
}

// Formats lists them all, in order.
func Formats() []*Format { return slices.Clone(formats) }

// FormatNames lists their names, in order.
func FormatNames() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.Name
	}
	return names
}

// FormatNamed finds a format.
func FormatNamed(name string) (*Format, error) {
	if i := slices.Index(FormatNames(), name); i >= 0 {
		return formats[i], nil
	}
	if near, ok := effect.Nearest(name, FormatNames()); ok {
		return nil, fmt.Errorf("there is no format %q; did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("there is no format %q; expected %s", name, oneOf(FormatNames()))
}

// FormatOf returns the format that a path's extension stands for, or nil if no format or several have that extension.
func FormatOf(path string) *Format {
	extension := Settings{Output: path}.Extension()
	fitting := slices.DeleteFunc(Formats(), func(f *Format) bool { return !slices.Contains(f.Extensions, extension) })
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

// Option returns the format's option of that name, or nil.
func (f *Format) Option(name string) *Option {
	if i := slices.IndexFunc(f.Options, func(o *Option) bool { return o.Name == name }); i >= 0 {
		return f.Options[i]
	}
	return nil
}

func oneOf(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}
