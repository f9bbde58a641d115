package effect

import "slices"

// Kind says which of a Value's fields holds its content.
type Kind uint8

// The kinds of Value. They are JSON's, with links told apart from other objects.
const (
	Null Kind = iota
	Number
	Bool
	Text
	List
	Link
	Object
)

// Value is anything a file can hold. Values are never changed in place, so they may be shared.
type Value struct {
	Kind    Kind
	Number  float64
	Bool    bool
	Text    string  // Text, or a Link's target: "id" or "id.output"
	Items   []Value // List
	Fields  []Field // Object, in the file's order
	Line    int     // where it was read; 0 if it was not read from a file
	Comment string  // the comment lines that went with it in the file, without their slashes
	digits  string  // an integer too long for Number to hold exactly
}

// Field is one member of an object.
type Field struct {
	Name  string
	Value Value
}

// NumberOf returns a number.
func NumberOf(n float64) Value { return Value{Kind: Number, Number: n} }

// BoolOf returns true or false.
func BoolOf(b bool) Value { return Value{Kind: Bool, Bool: b} }

// TextOf returns a string.
func TextOf(s string) Value { return Value{Kind: Text, Text: s} }

// LinkTo returns a link to "id" or "id.output".
func LinkTo(target string) Value { return Value{Kind: Link, Text: target} }

// ListOf returns a list.
func ListOf(items ...Value) Value { return Value{Kind: List, Items: items} }

// NumbersOf returns a list of numbers, such as a vector or a colour.
func NumbersOf(numbers ...float64) Value {
	items := make([]Value, len(numbers))
	for i, n := range numbers {
		items[i] = NumberOf(n)
	}
	return ListOf(items...)
}

// Numbers returns a number as one element, or a list of numbers. It reports false for anything else.
func (v Value) Numbers() ([]float64, bool) {
	if v.Kind == Number {
		return []float64{v.Number}, true
	}
	if v.Kind != List {
		return nil, false
	}
	numbers := make([]float64, len(v.Items))
	for i, item := range v.Items {
		if item.Kind != Number {
			return nil, false
		}
		numbers[i] = item.Number
	}
	return numbers, true
}

// Links returns the targets of a link, or of the links in a list.
func (v Value) Links() []string {
	if v.Kind == Link {
		return []string{v.Text}
	}
	var targets []string
	for _, item := range v.Items {
		if item.Kind == Link {
			targets = append(targets, item.Text)
		}
	}
	return targets
}

// Equal reports whether two values say the same, whatever their lines and comments.
func (v Value) Equal(other Value) bool {
	return v.Kind == other.Kind && v.Number == other.Number && v.Bool == other.Bool && v.Text == other.Text &&
		slices.EqualFunc(v.Items, other.Items, Value.Equal) && equalFields(v.Fields, other.Fields)
}

func equalFields(a, b []Field) bool {
	return slices.EqualFunc(a, b, func(x, y Field) bool { return x.Name == y.Name && x.Value.Equal(y.Value) })
}

// String returns the value as JSON on one line.
func (v Value) String() string { return string(appendValue(nil, v)) }

// Brief returns the value as JSON, cut short enough to quote in a message.
func (v Value) Brief() string {
	const most = 40
	text := v.String()
	count := 0
	for i := range text {
		count++
		if count > most {
			return text[:i] + "…"
		}
	}
	return text
}
