package export

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mote/internal/effect"
)

// Settings say what to export. The zero value of Values gives every option its default.
type Settings struct {
	Format *Format
	Output string            // absolute, or from the working folder
	Values map[string]string // by option, as its flag would take it; never changed in place
}

// With returns the settings with one option changed. Check finds a bad value.
func (s Settings) With(name, text string) Settings {
	values := map[string]string{}
	maps.Copy(values, s.Values)
	values[name], s.Values = text, values
	return s
}

// Text is an option's value, or else its default.
func (s Settings) Text(o *Option) string {
	if text, set := s.Values[o.Name]; set {
		return text
	}
	return o.Default
}

// Bool is a Switch's value.
func (s Settings) Bool(o *Option) bool { return s.Text(o) == "true" }

// Int is a Whole's value, or 0 if it is unset.
func (s Settings) Int(o *Option) int { return int(s.Float(o)) }

// Float is a Number's value, or 0 if it is unset.
func (s Settings) Float(o *Option) float64 {
	n, _ := strconv.ParseFloat(s.Text(o), 64)
	return n
}

// Pair is a Pair's value, or zeros if it is unset.
func (s Settings) Pair(o *Option) (width, height int) {
	width, height, _ = parseTwo(strings.ToLower(s.Text(o)), "x")
	return width, height
}

// Color is a Color's value as linear light, or transparent if it is unset.
func (s Settings) Color(o *Option) [4]float32 {
	color, _ := ParseColor(s.Text(o))
	return color
}

// Frames is the value of FramesOption, or else the whole duration. Both ends are included.
func (s Settings) Frames(doc *effect.Document) (first, last int) {
	if first, last, ok := parseRange(s.Text(FramesOption)); ok {
		return first, last
	}
	// The duration's last frame is the first of a loop's next lap.
	if s.Bool(seamlessOption) {
		return 0, max(doc.LastFrame()-1, 0)
	}
	// A GIF loops too. A duration that ends between two frames has no such frame.
	if s.Extension() == gifExtension {
		const rounding = 1e-9
		return 0, min(max(int(math.Ceil(doc.Duration*doc.FPS-rounding))-1, 0), doc.LastFrame())
	}
	return 0, doc.LastFrame()
}

// Extension is the output's, in lower case and with its dot.
func (s Settings) Extension() string { return strings.ToLower(filepath.Ext(s.Output)) }

// FramePath is the output with a frame's number for the last run of # in its name, padded to the run's length.
func (s Settings) FramePath(frame int) string {
	folder, name := filepath.Split(s.Output)
	end := strings.LastIndexByte(name, '#') + 1
	if end == 0 {
		return s.Output
	}
	stem := strings.TrimRight(name[:end], "#")
	return fmt.Sprintf("%s%s%0*d%s", folder, stem, end-len(stem), frame, name[end:])
}

// Check finds what is wrong with the settings themselves. It touches no file, and is quick.
func (s Settings) Check(doc *effect.Document) error {
	f := s.Format
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		option := f.Option(name)
		if option == nil {
			return fmt.Errorf("the format %s has no option %q", f.Name, name)
		}
		if err := option.Check(s.Values[name]); err != nil {
			return fmt.Errorf("%s cannot be %q: %w", name, s.Values[name], err)
		}
	}
	if s.Output == "" {
		return errors.New("there is no output path")
	}
	// Any other extension is probably a typing mistake, and may name one of the effect's own files.
	extension := s.Extension()
	if extension != "" && !strings.Contains(extension, "#") && !slices.Contains(f.Extensions, extension) {
		return fmt.Errorf("the output %q must end in %s", s.Output, oneOf(f.Extensions))
	}
	if first, last := s.Frames(doc); f.Sequence && first < last && s.FramePath(first) == s.Output {
		return fmt.Errorf("the format %s writes a file for each frame, so the output needs #### for the number, as in %q",
			f.Name, strings.TrimSuffix(s.Output, filepath.Ext(s.Output))+"_####"+f.Extensions[0])
	}
	if f.Check != nil {
		return f.Check(s, doc)
	}
	return nil
}
