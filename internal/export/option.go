package export

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is the shape of an option's value. A value is always held as the text that its flag takes.
type Kind uint8

// The kinds of Option.
const (
	Switch Kind = iota // true or false
	Whole              // an integer from Min to Max
	Number             // from Min to Max
	Choice             // one of Choices
	Pair               // 1280x720, each from Min to Max
	Range              // 10-59, inclusive, or one number
	Color              // #rrggbb, in sRGB
	Text
)

// Option is one setting of a format. Formats may share a name, and then share its Kind.
type Option struct {
	Name     string // the flag's, and the key in the effect file
	Label    string // for the dialog
	Help     string // a phrase in lower case
	Kind     Kind
	Min, Max float64
	Choices  []string
	Default  string // "" lets the option be left unset
}

// LargestSide bounds a picture, in pixels.
const LargestSide = 16384

// The options that several formats share.
var (
	FramesOption = &Option{Name: "frames", Label: "Frames", Kind: Range, Max: 1 << 29,
		Help: "the first and last frame; frame n is at n/fps seconds (default: the whole duration)"}
	SizeOption = &Option{Name: "size", Label: "Size", Kind: Pair, Min: 1, Max: LargestSide, Default: "1280x720",
		Help: "the picture's size in pixels"}
	BackgroundOption = &Option{Name: "background", Label: "Background", Kind: Color,
		Help: "an opaque background colour"}
)

// Placeholder stands for the value in help.
func (o *Option) Placeholder() string {
	return [...]string{Switch: "bool", Whole: "N", Number: "X", Choice: strings.Join(o.Choices, "|"),
		Pair: "WxH", Range: "A-B", Color: "#RRGGBB", Text: "TEXT"}[o.Kind]
}

// Check says what was expected, if text is no value of the option.
func (o *Option) Check(text string) error {
	if text == "" && o.Default == "" {
		return nil
	}
	within := func(n float64) bool { return n >= o.Min && n <= o.Max }
	expect := func(ok bool, format string, args ...any) error {
		if ok {
			return nil
		}
		return fmt.Errorf("expected "+format, args...)
	}
	switch o.Kind {
	case Switch:
		return expect(text == "true" || text == "false", "true or false")
	case Whole:
		n, err := strconv.Atoi(text)
		return expect(err == nil && within(float64(n)), "a whole number from %.0f to %.0f", o.Min, o.Max)
	case Number:
		n, err := strconv.ParseFloat(text, 64)
		return expect(err == nil && within(n), "a number from %v to %v", o.Min, o.Max)
	case Choice:
		return expect(slices.Contains(o.Choices, text), "%s", oneOf(o.Choices))
	case Pair:
		a, b, ok := parseTwo(strings.ToLower(text), "x")
		return expect(ok && within(float64(a)) && within(float64(b)), "WxH, each from %.0f to %.0f", o.Min, o.Max)
	case Range:
		a, b, ok := parseRange(text)
		return expect(ok && a <= b && within(float64(a)) && within(float64(b)),
			"a range such as 0-59, with the lower number first and none above %.0f", o.Max)
	case Color:
		_, err := ParseColor(text)
		return err
	default:
		return nil
	}
}

func parseTwo(text, separator string) (a, b int, ok bool) {
	first, second, _ := strings.Cut(text, separator)
	a, errA := strconv.Atoi(first)
	b, errB := strconv.Atoi(second)
	return a, b, errA == nil && errB == nil
}

func parseRange(text string) (first, last int, ok bool) {
	if !strings.Contains(text, "-") {
		text += "-" + text
	}
	return parseTwo(text, "-")
}

// ParseColor reads sRGB hex as opaque linear light.
func ParseColor(text string) ([4]float32, error) {
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(channels) != 3 {
		return [4]float32{}, errors.New("expected a colour such as '#101218'")
	}
	color := [4]float32{3: 1}
	for i, channel := range channels {
		encoded := float64(channel) / 255
		color[i] = float32(encoded / 12.92)
		if encoded > 0.04045 {
			color[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return color, nil
}
