package graph

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/preview"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
)

func forEachExample(t *testing.T, check func(t *testing.T, doc *effect.Document)) {
	for _, name := range assets.Examples() {
		t.Run(name, func(t *testing.T) {
			text, _ := assets.Example(name)
			doc, err := effect.Parse(name, text)
			if err != nil {
				t.Fatal(err)
			}
			check(t, doc)
		})
	}
}

// shownAs returns the canvas of an effect, or of one of its groups, with room for the previews that the editor shows.
func shownAs(doc *effect.Document, group string) *Canvas {
	history, source := effect.NewHistory(doc), preview.Source{Doc: doc}
	history.Enter(group)
	for _, id := range doc.IDs() {
		if node := doc.Nodes[id]; node.Type == "group" && node.Inputs["of"].Text == group {
			source.Path = []string{id}
		}
	}
	c, previewed := NewCanvas(history, ""), map[string]bool{}
	for id := range preview.NewSet(nodes.All, source).Nodes {
		previewed[id] = true
	}
	c.SetPreviewed(previewed)
	return c
}

func contains(outer, inner geom.Rect) bool { return outer.Union(inner) == outer }

func TestEveryExampleIsLaidOutInFrames(t *testing.T) {
	forEachExample(t, func(t *testing.T, doc *effect.Document) {
		expectTidy(t, shownAs(doc, ""))
		for group := range doc.Groups {
			expectTidy(t, shownAs(doc, group))
		}
	})
}

func expectTidy(t *testing.T, c *Canvas) {
	t.Helper()
	m := c.Model()
	for i, f := range m.Frames {
		if f.Title == "" || f.Color == "" {
			t.Errorf("the frame %q lacks a title or a colour", f.Title)
		}
		if slices.ContainsFunc(m.Frames[:i], func(other *Frame) bool { return other.Rect.Overlaps(f.Rect) }) {
			t.Errorf("the frame %q overlaps another", f.Title)
		}
	}
	for _, box := range m.Boxes {
		// The canvas pushes a node down from one that it overlaps.
		if at := c.history.Document().Nodes[box.ID].At; at == nil || box.Rect.Min != geom.Pt(float32(at[0]), float32(at[1])) {
			t.Errorf("%s has no place, or overlaps another node", box.ID)
		}
		if !box.terminal && !slices.ContainsFunc(m.Frames, func(f *Frame) bool { return contains(f.Rect, box.Rect) }) {
			t.Errorf("%s is in no frame", box.ID)
		}
	}
	for _, wire := range m.Wires {
		if wire.From.At.X >= wire.To.At.X {
			t.Errorf("the wire from %s to %s runs backwards", wire.From.Node, wire.To.Node)
		}
	}
}

func TestEveryExampleOpensWholeWithItsTitlesClear(t *testing.T) {
	forEachExample(t, func(t *testing.T, doc *effect.Document) {
		c := shownAs(doc, "")
		m := c.Model()
		if shape := m.Extent().Width() / m.Extent().Height(); shape < 0.5 || shape > 2 {
			t.Errorf("it is %.1f times as wide as high", shape)
		}
		for _, size := range []geom.Point{geom.Pt(150, 100), geom.Pt(1200, 900), geom.Pt(460, 460)} {
			c.View.Area = geom.Sized(geom.Point{}, size.X, size.Y)
			c.View.Open(m)
			for _, f := range m.Frames {
				if !contains(c.View.Visible(), f.Rect.Union(f.TitleBar(c.View.Zoom()))) {
					t.Errorf("in a panel of %v, the frame %q is out of view", size, f.Title)
				}
			}
		}
		// The last size is about that of the panel in a window of 1280x720.
		for _, f := range m.Frames {
			bar := f.TitleBar(c.View.Zoom())
			if slices.ContainsFunc(m.Boxes, func(b *Box) bool { return b.Rect.Overlaps(bar) }) {
				t.Errorf("the title %q covers a node", f.Title)
			}
		}
	})
}

func TestEveryExampleHasParametersThatAGameCanSet(t *testing.T) {
	forEachExample(t, func(t *testing.T, doc *effect.Document) {
		if count := len(doc.Parameters); count < 2 || count > 5 {
			t.Errorf("it has %d parameters", count)
		}
		playable, problems := compile.Playable(nodes.All, doc, compile.Options{})
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		for _, p := range playable.Parameters {
			if p.Structure != "" {
				t.Errorf("a game cannot set %s, which decides %s", p.Name, p.Structure)
			}
		}
		compiled := func(doc *effect.Document) any {
			e, problems := compile.Compile(nodes.All, doc, compile.Options{})
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			return e.Program
		}
		usual := compiled(doc)
		if !reflect.DeepEqual(compiled(doc), usual) {
			t.Fatal("two compiles differ, so a change would prove nothing")
		}
		for _, name := range slices.Sorted(maps.Keys(doc.Parameters)) {
			changed := effect.SetParameterKeys(name, effect.Value{}, "").Apply(doc)
			changed = effect.SetParameter(name, otherValue(t, name, doc)).Apply(changed)
			if reflect.DeepEqual(compiled(changed), usual) {
				t.Errorf("setting %s changes nothing", name)
			}
		}
	})
}

// otherValue returns an end of a number's range, or another colour or vector.
func otherValue(t *testing.T, name string, doc *effect.Document) effect.Value {
	t.Helper()
	p := doc.Parameters[name]
	if p.Value.Kind != effect.Number {
		other := p.Value
		other.Items = slices.Repeat([]effect.Value{effect.NumberOf(0.5)}, len(other.Items))
		return other
	}
	if p.Min == nil || p.Max == nil || *p.Min >= *p.Max || p.Value.Number < *p.Min || p.Value.Number > *p.Max {
		t.Fatalf("%s has no range around its value", name)
	}
	if p.Value.Number == *p.Max {
		return effect.NumberOf(*p.Min)
	}
	return effect.NumberOf(*p.Max)
}
