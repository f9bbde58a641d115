package script

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/effect"
)

// Track is what a script returns for one key.
type Track struct {
	Key     string
	Line    int      // where the key is written, or else where update is
	Changes []Change // in order, the first at frame 0

	seen int // the latest frame that gave it
}

// Change is a value that holds from a frame until the next change.
type Change struct {
	Frame int
	value packed
}

// packed holds the common values in less memory than an effect.Value, since there may be one for every frame.
type packed struct {
	kind    effect.Kind
	given   bool
	count   uint8
	numbers [4]float64
	other   *effect.Value
}

// Value is Null for frames that leave the key out.
func (c Change) Value() effect.Value {
	switch v := c.value; {
	case !v.given:
		return effect.Value{}
	case v.other != nil:
		return *v.other
	case v.kind == effect.Bool:
		return effect.BoolOf(v.numbers[0] != 0)
	case v.kind == effect.Number:
		return effect.NumberOf(v.numbers[0])
	default:
		return effect.NumbersOf(v.numbers[:v.count]...)
	}
}

func (v packed) equal(w packed) bool {
	return v == w || (v.other != nil && w.other != nil && v.other.Equal(*w.other))
}

const (
	mostKeys    = 10_000
	mostChanges = 1 << 21
	// Text and nested lists, which are copied on every frame, have a limit of their own.
	mostItems = 1 << 22
)

// recorder gathers a run's tracks.
type recorder struct {
	texts          []*syntax.Literal
	entry          int // update's line
	tracks         map[string]*Track
	live           []*Track // those that the last frame gave
	changes, items int
}

func (r *recorder) record(frame int, returned starlark.Value) *Error {
	dict, ok := returned.(*starlark.Dict)
	if returned == starlark.None {
		dict = new(starlark.Dict)
	} else if !ok {
		return &Error{r.entry,
			fmt.Sprintf(`update must return a dict such as {"node.input": value}, and this is of type %s`, returned.Type())}
	}
	for name, v := range dict.Entries() {
		key, ok := name.(starlark.String)
		if !ok || len(key) > longestCause {
			return &Error{r.entry, `each key must be a short string, as in "node.input"`}
		}
		if v == starlark.None {
			continue
		}
		value, err := r.pack(v)
		if err != nil {
			return &Error{r.lineOf(string(key)), fmt.Sprintf("%s: %v", key, err)}
		}
		r.set(string(key), frame, value)
		if len(r.tracks) > mostKeys {
			return &Error{r.entry, fmt.Sprintf("a script may set at most %d inputs", mostKeys)}
		}
	}
	r.live = slices.DeleteFunc(r.live, func(t *Track) bool {
		if t.seen < frame {
			t.Changes = append(t.Changes, Change{Frame: frame})
		}
		return t.seen < frame
	})
	if r.changes > mostChanges {
		return &Error{r.entry, fmt.Sprintf("a script's values may change at most %d times in all", mostChanges)}
	}
	return nil
}

func (r *recorder) set(key string, frame int, value packed) {
	t := r.tracks[key]
	if t == nil {
		t = &Track{Key: key, Changes: []Change{{}}}
		r.tracks[key] = t
	}
	t.seen = frame
	last := &t.Changes[len(t.Changes)-1]
	if !last.value.given {
		r.live = append(r.live, t)
	}
	if last.Frame == frame {
		last.value = value
	} else if !last.value.equal(value) {
		t.Changes = append(t.Changes, Change{frame, value})
		r.changes++
		if value.other != nil {
			r.changes += len(value.other.String())
		}
	}
}

func (r *recorder) finish() (tracks []Track) {
	for _, key := range slices.Sorted(maps.Keys(r.tracks)) {
		r.tracks[key].Line = r.lineOf(key)
		tracks = append(tracks, *r.tracks[key])
	}
	return tracks
}

// lineOf finds the key in the source, or else the longest piece from which it may have been made.
func (r *recorder) lineOf(key string) int {
	line, longest := r.entry, 1
	for _, literal := range r.texts {
		text, _ := literal.Value.(string)
		if len(text) > longest && (strings.HasPrefix(key, text) || strings.HasSuffix(key, text)) {
			line, longest = int(literal.TokenPos.Line), len(text)
		}
	}
	return line
}

func (r *recorder) pack(v starlark.Value) (packed, error) {
	if truth, ok := v.(starlark.Bool); ok {
		p := packed{kind: effect.Bool, given: true}
		if truth {
			p.numbers[0] = 1
		}
		return p, nil
	}
	if n, ok := finite(v); ok {
		return packed{kind: effect.Number, given: true, numbers: [4]float64{n}}, nil
	}
	if list, ok := sequence(v); ok && list.Len() <= 4 {
		p := packed{kind: effect.List, given: true, count: uint8(list.Len())}
		for i := 0; ok && i < list.Len(); i++ {
			p.numbers[i], ok = finite(list.Index(i))
		}
		if ok {
			return p, nil
		}
	}
	other, err := r.convert(v, 0)
	return packed{given: true, other: &other}, err
}

func (r *recorder) convert(v starlark.Value, depth int) (effect.Value, error) {
	const deepest = 3 // a gradient's colours
	text, isText := v.(starlark.String)
	r.items += 1 + len(text)/bytesPerStep
	if r.items > mostItems || depth > deepest {
		return effect.Value{}, errors.New("the value is too large")
	}
	if isText {
		return effect.TextOf(string(text)), nil
	}
	if n, ok := finite(v); ok {
		return effect.NumberOf(n), nil
	} else if _, number := starlark.AsFloat(v); number {
		return effect.Value{}, fmt.Errorf("%g is not a finite number within ±3.4e38", n)
	}
	list, ok := sequence(v)
	if !ok {
		return effect.Value{}, fmt.Errorf("no input takes a value of type %s", v.Type())
	}
	items := make([]effect.Value, list.Len())
	for i := range items {
		var err error
		items[i], err = r.convert(list.Index(i), depth+1)
		if err != nil {
			return effect.Value{}, err
		}
	}
	return effect.ListOf(items...), nil
}

func finite(v starlark.Value) (float64, bool) {
	n, ok := starlark.AsFloat(v)
	return n, ok && math.Abs(n) <= math.MaxFloat32
}

func sequence(v starlark.Value) (starlark.Indexable, bool) {
	switch v := v.(type) {
	case *starlark.List:
		return v, true
	case starlark.Tuple:
		return v, true
	}
	return nil, false
}
