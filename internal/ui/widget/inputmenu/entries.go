package inputmenu

import (
	"cmp"
	"fmt"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func (m *Menu) entriesFor(s control.Slot) []Entry {
	if s.Box == nil {
		return m.attributeEntries(s)
	}
	in := feed.Input{Input: s.Input, Doc: m.model.Session.Graph(), Node: s.Box.ID, Type: s.Box.Type}
	start := in.Present()
	if start.Kind == effect.Null {
		start = control.StartingValue(s.Input, s.Input.Kind)
	}
	pasted, misfit := in.Pasted(m.clipboard())
	reset := Entry{Label: "Reset", choose: s.Reset}
	if !s.Given {
		reset.Reason = "It has its default"
	}
	return append(rangeEntries(s, start, cmp.Or(in.RefusesVariety(), in.RefusesLiteral())),
		m.curveEntry(in), m.keysEntry(in, start), m.formulaEntry(in, start), m.parameterEntry(in, start),
		m.copyEntry(s), pasteEntry(s, pasted, misfit), reset)
}

// attributeEntries are fewer, as the canvas has no socket for an attribute.
func (m *Menu) attributeEntries(s control.Slot) []Entry {
	reason := ""
	if schema.CheckLiteral(s.Input, s.Value) != "" || s.Value.Kind == effect.Bool {
		reason = "It is not a number, vector or color"
	}
	pasted, _ := effect.ParseValue(m.clipboard())
	misfit := feed.Misfit(schema.AttributeInput(""), pasted)
	return append(rangeEntries(s, s.Value, reason), m.copyEntry(s), pasteEntry(s, pasted, misfit))
}

func rangeEntries(s control.Slot, start effect.Value, reason string) []Entry {
	kind, isRange := control.RangeKind(s.Input, s.Value)
	if !isRange {
		return []Entry{{Label: "Random range", Reason: reason, choose: func() { s.Set(feed.Around(s.Input, start)) }}}
	}
	entries := []Entry{{Label: "One value", choose: func() { s.Set(feed.Middle(s.Input, s.Value)) }}}
	if kind == schema.Float {
		return entries
	}
	r, _ := effect.ReadRange(s.Value)
	r.Together = !r.Together
	return append(entries, Entry{Label: "Blend the two ends", checked: !r.Together, choose: func() { s.Set(r.Value()) }})
}

func (m *Menu) curveEntry(in feed.Input) Entry {
	entry, t := Entry{Label: "Curve over life", Reason: in.RefusesCurve()}, nodes.Lookup(feed.CurveType)
	if in.Kind == schema.Color || in.Kind == schema.Gradient || in.Kind == schema.Any && control.KindOf(in.Value()) == schema.Color {
		entry.Label, t = "Gradient over life", nodes.Lookup(feed.GradientType)
	}
	entry.choose = func() {
		if source := sourceOf(in, t.Name); source != "" {
			m.host.GoTo(source, "keys")
		} else if !m.LeadToRenderers(in) {
			m.host.GoTo(graph.AddScaled(m.model.Canvas, in, t, nil), "keys")
		}
	}
	return entry
}

// LeadToRenderers shows the renderers' own curve or gradient for a size or a colour, and starts it if there is none. It
// reports false for any other input.
func (m *Menu) LeadToRenderers(in feed.Input) bool {
	name, renderers := in.OverLife()
	if len(renderers) == 0 {
		return false
	}
	m.model.Session.History.Do(feed.StartOverLife(in.Doc, name, renderers))
	m.host.GoTo(renderers[0], name)
	if renderers[0] != in.Node {
		m.model.Notify(fmt.Sprintf("%s is on %s, and multiplies the emitter's", graph.Label(name), strings.Join(renderers, " and ")))
	}
	return true
}

// sourceOf returns the node that feeds an input if that is of a type, or else "".
func sourceOf(in feed.Input, nodeType string) string {
	id, _ := effect.SplitLink(in.Doc.Nodes, in.Value().Text)
	if in.Value().Kind == effect.Link && in.Doc.Nodes[id] != nil && in.Doc.Nodes[id].Type == nodeType {
		return id
	}
	return ""
}

func (m *Menu) keysEntry(in feed.Input, start effect.Value) Entry {
	if track := keys.Linked(in.Doc, in.Value()); len(track.Keys) > 0 {
		return Entry{Label: "Keys", choose: func() { m.host.ShowTrack(track.ID) }}
	}
	entry := Entry{Label: "Keys", Reason: cmp.Or(in.RefusesWires(), in.RefusesLiteral())}
	if in.Fixed {
		entry.Reason = "It cannot change with time"
	}
	entry.choose = func() {
		m.model.Clock.Step(0)
		track := control.FirstKey(in.Doc, in.Node, in.Input, start, m.model.Clock.Frame)
		m.feedFrom("Add key", in, track.ID.Node, track.Node())
		m.host.ShowTrack(track.ID)
	}
	return entry
}

// feedFrom adds a node beside an input and wires it there, in one step with some other edits.
func (m *Menu) feedFrom(label string, in feed.Input, id string, node effect.Node, more ...effect.Edit) {
	m.model.Session.History.Do(effect.Together(label, append(more, m.model.Canvas.Feed(in.Node, in.Name, id, node))...))
}

func (m *Menu) formulaEntry(in feed.Input, start effect.Value) Entry {
	return Entry{Label: "Formula", Reason: in.RefusesFormula(), choose: func() {
		node := in.Formula(start)
		id := sourceOf(in, node.Type)
		if id == "" {
			id = in.Doc.FreeID("formula")
			m.feedFrom("Add Formula", in, id, node)
		}
		m.host.GoTo(id, "formula")
	}}
}

func (m *Menu) parameterEntry(in feed.Input, start effect.Value) Entry {
	return Entry{Label: "Make a parameter", Reason: cmp.Or(in.RefusesWires(), in.RefusesLiteral()), choose: func() {
		name, parameter, reader := in.Parameter(start)
		m.feedFrom("Make a parameter", in, in.Doc.FreeID(name), reader, effect.ReplaceParameter(name, name, parameter))
		m.model.Notify("Made the parameter " + name + ". Click its name to change that or its range")
	}}
}

func (m *Menu) clipboard() string {
	if m.ui.Clipboard == nil {
		return ""
	}
	text, _ := m.ui.Clipboard.Text() // one that cannot be read holds no value
	return widget.FromBox(text)
}

func (m *Menu) copyEntry(s control.Slot) Entry {
	entry := Entry{Label: "Copy", ruled: true, choose: func() { m.ui.Clipboard.SetText(widget.ToBox(s.Value.String())) }}
	if s.Value.Kind == effect.Null {
		entry.Reason = "It has no value"
	} else if m.ui.Clipboard == nil {
		entry.Reason = "There is no clipboard"
	}
	return entry
}

func pasteEntry(s control.Slot, pasted effect.Value, reason string) Entry {
	if r, err := effect.ReadRange(pasted); err == nil {
		r.Stream = "" // or it might draw just what its source draws
		pasted = r.Value()
	}
	return Entry{Label: "Paste", Reason: reason, choose: func() { s.Set(pasted) }}
}
