package session

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/nodes"
)

// Observer is the parameter that stands for the player.
const Observer = "observer"

// ObserverAt returns the observer's place at a time.
func (s *Session) ObserverAt(seconds float64) mgl64.Vec3 {
	return vectorOf(schema.ParameterOverTime(s.Document().Parameters[Observer])(seconds))
}

// ObserverKeys returns the places of the observer's keys, in order of time.
func (s *Session) ObserverKeys() (places []mgl64.Vec3) {
	keys, _ := effect.ReadKeys(s.Document().Parameters[Observer].Keys)
	for _, key := range keys {
		places = append(places, vectorOf(key.Value))
	}
	return places
}

func vectorOf(value effect.Value) mgl64.Vec3 {
	if numbers, ok := ramp.Widen(value, 3); ok {
		return mgl64.Vec3(numbers)
	}
	return mgl64.Vec3{}
}

// ObserverValue returns a place as the observer can hold it, within its range.
func (s *Session) ObserverValue(at mgl64.Vec3) effect.Value {
	return Clamped(s.Document().Parameters[Observer], effect.NumbersOf(at[:]...))
}

// Clamped brings a number, or each of a list of them, into a parameter's range.
func Clamped(p effect.Parameter, value effect.Value) effect.Value {
	value.Items = slices.Clone(value.Items)
	if value.Kind == effect.Number {
		if p.Min != nil {
			value.Number = max(value.Number, *p.Min)
		}
		if p.Max != nil {
			value.Number = min(value.Number, *p.Max)
		}
	}
	for i, item := range value.Items {
		value.Items[i] = Clamped(p, item)
	}
	return value
}

// WithObserverAt compiles Effect again with the observer held at a place, or returns nil if it cannot.
// It also returns nil if compiling takes longer than Worker.Patience. Do not call it again until LateVariant is no longer busy.
func (s *Session) WithObserverAt(at mgl64.Vec3) *compile.Effect {
	held := effect.ReplaceParameter(Observer, Observer, effect.Parameter{Value: effect.NumbersOf(at[:]...)})
	doc, options := held.Apply(s.working), s.options()
	variant, _ := s.varying.Run(s.Worker, func() *compile.Effect {
		compiled, _ := compile.Compile(nodes.All, doc, options)
		return compiled
	})
	return variant
}

// LateVariant returns, once, what WithObserverAt could not wait for.
func (s *Session) LateVariant() (variant *compile.Effect, busy bool) {
	variant, _ = s.varying.Collect()
	return variant, s.varying.Busy()
}

// Sample is a place at a time.
type Sample struct {
	Time float64
	At   mgl64.Vec3
}

// Simplify drops samples from a path. Moving straight between those that stay passes near each dropped one, at its time.
func Simplify(samples []Sample, tolerance float64) []Sample {
	if len(samples) <= 2 {
		return slices.Clone(samples)
	}
	first, last, worst := samples[0], samples[len(samples)-1], 0
	furthest := tolerance
	for i, sample := range samples {
		between := first.At.Add(last.At.Sub(first.At).Mul((sample.Time - first.Time) / (last.Time - first.Time)))
		if off := between.Sub(sample.At).Len(); off > furthest {
			worst, furthest = i, off
		}
	}
	if worst == 0 {
		return []Sample{first, last}
	}
	return append(Simplify(samples[:worst+1], tolerance), Simplify(samples[worst:], tolerance)[1:]...)
}

// KeyObserver makes keys of a recorded path, in place of those in its span of time, and returns how many.
func (s *Session) KeyObserver(path []Sample) int {
	const tolerance, step = 0.02, 0.001 // metres
	keys, _ := effect.ReadKeys(s.Document().Parameters[Observer].Keys)
	keys = slices.DeleteFunc(keys, func(k effect.Key) bool { return k.Time >= path[0].Time && k.Time <= path[len(path)-1].Time })
	path = Simplify(path, tolerance-step)
	var recorded []effect.Key
	for _, sample := range path {
		for i, n := range sample.At {
			sample.At[i] = ramp.Round(n, step)
		}
		recorded = append(recorded, effect.Key{Time: sample.Time, Value: s.ObserverValue(sample.At)})
	}
	at := len(keys)
	for at > 0 && keys[at-1].Time > path[0].Time {
		at--
	}
	// Only straight runs between the keys keep to the tolerance.
	s.History.Do(
		effect.Together(
			"Record the observer",
			effect.SetParameterKeys(Observer, effect.KeysOf(slices.Insert(keys, at, recorded...)...), ""),
		),
	)
	return len(path)
}
