package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
)

// CheckLiteral returns what is wrong with a value for an input, or "".
func CheckLiteral(in *Input, v effect.Value) string {
	wrongKind := func(wanted string) string { return "expected " + wanted + ", not " + v.Brief() }
	numbers, numeric := v.Numbers()
	switch in.Kind {
	case Float, Int:
		if v.Kind != effect.Number {
			return wrongKind("a number")
		}
		if in.Kind == Int && v.Number != math.Trunc(v.Number) {
			return wrongKind("a whole number")
		}
	case Bool:
		if v.Kind != effect.Bool && (v.Kind != effect.Number || (v.Number != 0 && v.Number != 1)) {
			return wrongKind("true or false")
		}
	case Vector:
		if v.Kind != effect.Number && (!numeric || len(numbers) != 3) {
			return wrongKind("[x, y, z] or one number")
		}
	case Color:
		if _, ok := ColorOf(v); !ok {
			return wrongKind("[r, g, b, a], [r, g, b] or one number")
		}
	case Any:
		if _, ok := ColorOf(v); !ok && v.Kind != effect.Bool {
			return wrongKind("a number, a vector or a colour")
		}
	case Text, Choice, Formula, ScriptText, SystemID, MeshPath, ImagePath, GroupName:
		if v.Kind != effect.Text {
			return wrongKind("text in quotes")
		}
		if in.Kind == Choice && !slices.Contains(in.Choices, v.Text) {
			return fmt.Sprintf("%q is not one of %s%s", v.Text, strings.Join(in.Choices, ", "), Suggestion(v.Text, in.Choices))
		}
	case Offsets:
		_, cause := ReadRules(v, [3]int{}, false)
		return cause
	case Matrix:
		_, cause := ReadMatrix(v, [3]int{})
		return cause
	case Points:
		_, cause := ReadPoints(v)
		return cause
	case Keys:
		return CheckKeyframes(v)
	case Curve, Gradient:
		_, cause := ReadKeys(v, in.Kind)
		return cause
	default:
		return wrongKind(`a link to ` + in.Kind.Noun() + `, as in {"link": "id"}`)
	}
	return checkRange(in, numbers)
}

func checkRange(in *Input, numbers []float64) string {
	text := func(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }
	for _, n := range numbers {
		switch {
		case n < in.Min:
			return text(n) + " is out of range: it must be at least " + text(in.Min)
		case n > in.Max:
			return text(n) + " is out of range: it must be at most " + text(in.Max)
		case math.Abs(n) > math.MaxFloat32:
			return text(n) + " is out of range: no number may pass 3.4e38"
		}
	}
	return ""
}

// ColorOf reads one number as a grey, and three as opaque.
func ColorOf(v effect.Value) ([]float64, bool) {
	n, ok := v.Numbers()
	switch {
	case v.Kind == effect.Number:
		return []float64{n[0], n[0], n[0], 1}, true
	case ok && len(n) == 3:
		return append(n, 1), true
	}
	return n, ok && len(n) == 4
}

// Suggestion returns the end of a message that offers the nearest candidate, or "".
func Suggestion(name string, candidates []string) string {
	if nearest, ok := effect.Nearest(name, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// WithArticle puts "a" or "an" before a noun.
func WithArticle(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

// ReadPoints returns a Bézier curve's control points, or what is wrong with them.
func ReadPoints(v effect.Value) ([]mgl64.Vec3, string) {
	if v.Kind != effect.List || len(v.Items) < 4 || len(v.Items)%3 != 1 {
		return nil, "expected a list of 4, 7, 10… points, not " + v.Brief()
	}
	points := make([]mgl64.Vec3, len(v.Items))
	for i, item := range v.Items {
		numbers, _ := item.Numbers()
		if len(numbers) != 3 {
			return nil, fmt.Sprintf("point %d should be [x, y, z], not %s", i+1, item.Brief())
		}
		if cause := checkRange(AttributeInput(""), numbers); cause != "" {
			return nil, cause
		}
		points[i] = mgl64.Vec3(numbers)
	}
	return points, ""
}
