package layers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// place is an input of a node in the shown graph.
type place struct{ node, input string }

// setting says how a drag changes an emitter's start, stop or lifetime.
type setting struct {
	locked string // why it cannot; "" if it can
	set    bool   // it has a value, which a stop may not
	at     place  // the emitter's own input, or the one that its group node exposes
	from   place  // where the value is written now, which for an instance may be its original
	value  effect.Value
	limits Span
	random *resolve.Node // the Random node that is wired to it, whose range is changed in its stead
}

// script returns the id of a script that sets an input, or "".
func (s *Sheet) script(n *resolve.Node, input string) string {
	if s.scripts != nil {
		if scripts := s.scripts(n.ID, input); len(scripts) > 0 {
			return scripts[len(scripts)-1].Script
		}
	}
	return ""
}

// author returns the node whose input an instance follows, or else the node itself.
func (s *Sheet) author(n *resolve.Node, input string) *resolve.Node {
	for n.AsWritten(input).Kind == effect.Null && s.script(n, input) == "" && n.Original() != nil {
		n = n.Original()
	}
	return n
}

// setting follows an input out through the groups that expose it, to where it can be set.
func (s *Sheet) setting(n *resolve.Node, input string) setting {
	in := n.Type.Input(input)
	found := setting{set: n.Inputs[in] != nil, value: in.Default, limits: Span{in.Min, in.Max}}
	lock := func(format string, args ...any) setting {
		found.locked, found.set = fmt.Sprintf(format, args...), found.set || s.script(n, input) != ""
		return found
	}
	holder := s.holder(n)
	if holder == "" {
		return lock("it lies outside this group")
	}
	for {
		author := s.author(n, input)
		written := author.AsWritten(input)
		if script := s.script(author, input); script != "" {
			found.set = true
			return lock("the script “%s” sets its %s", script, in.Name)
		}
		if n.Space == s.shown && written.Kind == effect.Link {
			found.random = soleRandom(n, author, input)
			return lock("a wire from “%s” drives its %s", written.Text, in.Name)
		}
		if n.Space == s.shown {
			found.at, found.from = place{n.OwnID(), input}, place{s.name(author), input}
			if written.Kind != effect.Null {
				found.value = written
			}
			if found.value.Kind != effect.Null && !guessLiteral(found.value).known {
				return lock("its %s is not a number", in.Name)
			}
			return found
		}
		argument, exposed := strings.CutPrefix(written.Text, schema.GroupInputPrefix)
		outer := n.Space.Owner.Type.Input(argument)
		if written.Kind != effect.Link || !exposed || outer == nil || author.Space != n.Space {
			return lock("its %s is set inside the group “%s”. Press I to enter that", in.Name, holder)
		}
		n, input = n.Space.Owner, argument
		found.limits = Span{max(found.limits.Low, outer.Min), min(found.limits.High, outer.Max)}
		if outer.Default.Kind != effect.Null {
			found.value = outer.Default
		}
	}
}

// soleRandom returns the Random node that is wired to a node's own input, if its bounds are plain numbers.
func soleRandom(n, author *resolve.Node, input string) *resolve.Node {
	source := n.Space.Resolved[author.AsWritten(input).Text]
	if n != author || source == nil || source.Type.Name != schema.RandomType || source.Muted {
		return nil
	}
	for _, bound := range []string{"min", "max"} {
		if kind := source.AsWritten(bound).Kind; kind != effect.Number && kind != effect.Null {
			return nil
		}
	}
	return source
}

// room returns how far the value can go down, as a negative number, and up.
func (set setting) room() Span {
	now := guessLiteral(set.value).Span
	return Span{min(set.limits.Low-now.Low, 0), max(set.limits.High-now.High, 0)}
}

// mapped returns a number, or a random range, with each number changed.
func mapped(v effect.Value, change func(float64) float64) effect.Value {
	if v.Kind == effect.Number {
		number := effect.NumberOf(change(v.Number))
		number.Comment = v.Comment
		return number
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i := range v.Items {
		v.Items[i] = mapped(v.Items[i], change)
	}
	for i := range v.Fields {
		v.Fields[i].Value = mapped(v.Fields[i].Value, change)
	}
	return v
}

// tidy removes the rounding of a sum: it gives the very time of a frame, or else a short decimal.
func (s *Sheet) tidy(seconds float64) float64 {
	const places = 1e9
	fps := s.graph.Doc.FPS
	if frame := math.Round(seconds * fps); math.Abs(seconds*fps-frame) < 1e-6 {
		return frame/fps + 0
	}
	return math.Round(seconds*places) / places
}
