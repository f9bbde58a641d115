package effect

import "fmt"

// Range is {"random": [MIN, MAX]}, which gives each particle a value of its own between two ends.
type Range struct {
	Ends     [2]Value
	Together bool   // one draw serves every component, which gives a blend of the ends
	Stream   string // seeds the draw in place of the input's name, once that has been changed
}

// IsRange reports whether a value is meant as a Range, even if it is a faulty one.
func (v Value) IsRange() bool {
	_, found := v.member("random")
	return found
}

// ReadRange checks the form of a range. What its ends may be depends on the input.
func ReadRange(v Value) (Range, error) {
	var r Range
	ends, _ := v.member("random")
	if ends.Kind != List || len(ends.Items) != 2 {
		return r, fmt.Errorf(`a random range is {"random": [MIN, MAX]}, not %s`, v.Brief())
	}
	r.Ends = [2]Value(ends.Items)
	for _, field := range v.Fields {
		switch {
		case field.Name == "random":
		case field.Name == "together" && field.Value.Kind == Bool:
			r.Together = field.Value.Bool
		case field.Name == "stream" && field.Value.Kind == Text:
			r.Stream = field.Value.Text
		default:
			return r, fmt.Errorf(`a random range may also have "together": true and a "stream" name, but not %q: %s`,
				field.Name, field.Value.Brief())
		}
	}
	return r, nil
}

// Value is the reverse of ReadRange.
func (r Range) Value() Value {
	fields := []Field{{"random", ListOf(r.Ends[:]...)}}
	if r.Together {
		fields = append(fields, Field{"together", BoolOf(true)})
	}
	if r.Stream != "" {
		fields = append(fields, Field{"stream", TextOf(r.Stream)})
	}
	return Value{Kind: Object, Fields: fields}
}

// Width is the number of components of the wider end.
func (r Range) Width() int { return max(len(r.Ends[0].Items), len(r.Ends[1].Items), 1) }
