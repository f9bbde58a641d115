package effect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Interpolations are the ways in which a value runs between keys. The first is the default.
var Interpolations = []string{"linear", "smooth", "step"}

// Key is a value at a time of the timeline: a number, true or false, a vector or a colour.
type Key struct {
	Time  float64
	Value Value
	Shape Shape
}

// ReadKeys reads [[time, value], …], where each key may have a Shape, and sorts it. Keys at one time keep their order,
// which makes a jump.
func ReadKeys(v Value) ([]Key, error) {
	const latest = 1e9
	if v.Kind != List || len(v.Items) == 0 {
		return nil, fmt.Errorf("expected a list of keys, each [time, value], not %s", v.Brief())
	}
	keys, widest := make([]Key, len(v.Items)), 1
	for _, item := range v.Items {
		if IsKey(item) {
			widest = max(widest, len(item.Items[1].Items))
		}
	}
	for i, item := range v.Items {
		if !IsKey(item) {
			return nil, fmt.Errorf("key %d should be [time, value], not %s", i+1, item.Brief())
		}
		keys[i] = Key{Time: item.Items[0].Number, Value: item.Items[1]}
		if math.Abs(keys[i].Time) > latest {
			return nil, fmt.Errorf("key %d: the time must be within 1e9 seconds of 0, not %s", i+1, item.Items[0].Brief())
		}
		if err := (Parameter{}).Check(keys[i].Value); err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
		shape, err := ReadShape(item, min(widest, 3), widest)
		if err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
		keys[i].Shape = shape
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(a.Time, b.Time) })
	return keys, nil
}

// KeysOf is the reverse of ReadKeys. It gives Null for no keys.
func KeysOf(keys ...Key) Value {
	if len(keys) == 0 {
		return Value{}
	}
	items := make([]Value, len(keys))
	for i, key := range keys {
		items[i] = KeyOf(key.Time, key.Value, key.Shape)
	}
	return ListOf(items...)
}

// IsKeyed reports whether the parameter follows keys, and not its Value.
func (p Parameter) IsKeyed() bool { return len(p.Keys.Items) > 0 }

// CheckKeys says why the parameter cannot follow the keys, or returns nil.
func (p Parameter) CheckKeys(v Value) error {
	keys, err := ReadKeys(v)
	for _, key := range keys {
		if err := p.Check(key.Value); err != nil {
			return fmt.Errorf("the key at %s s: %w", NumberOf(key.Time), err)
		}
	}
	return err
}

// SetParameterKeys makes a parameter follow keys, making it if there is none. With no keys it has its value again.
func SetParameterKeys(name string, keys Value, interpolation string) Edit {
	return Edit{"Key " + name, func(d *Document) {
		parameter := d.Parameters[name]
		parameter.Keys, parameter.Interpolation = keys, interpolation
		if !parameter.IsKeyed() {
			parameter.Keys, parameter.Interpolation = Value{}, ""
		}
		if parameter.Value.Kind == Null {
			sorted, err := ReadKeys(keys)
			if err != nil {
				return
			}
			parameter.Value = sorted[0].Value
		}
		d.Parameters = cloneMap(d.Parameters)
		d.Parameters[name] = parameter
	}}
}
