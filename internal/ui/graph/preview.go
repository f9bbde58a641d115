package graph

import (
	"cmp"
	"maps"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
)

// PreviewSide is the size of the picture on a node whose value depends on the surface.
const PreviewSide = 112

// previewed holds the nodes whose values depend on the surface.
type previewed map[string]bool

// addPreview makes room for a picture under the rows.
func (b *Box) addPreview() {
	b.Preview = geom.Sized(geom.Pt(b.Rect.Center().X-PreviewSide/2, b.Rect.Max.Y+boxPadding), PreviewSide, PreviewSide)
	b.Rect.Max.Y = b.Preview.Max.Y + boxPadding
}

// SetPreviewed says which nodes have room for a picture. The canvas keeps the map.
func (c *Canvas) SetPreviewed(ids map[string]bool) {
	if maps.Equal(ids, c.previewed) {
		return
	}
	c.previewed, c.modelled = ids, nil
	if c.history.Document() == c.opened { // after an edit, nodes must stay where the user saw them
		c.placeTheRest()
	}
}

// IsPreviewed reports whether a node has room for a picture.
func (c *Canvas) IsPreviewed(id string) bool { return c.previewed[id] }

// RefusesSurface reports whether an input is one that a value which depends on the surface cannot go to.
// A group passes such a value on, so only the nodes inside it can tell.
func RefusesSurface(t *schema.Type, input *schema.Input) bool {
	return input != nil && !input.OnSurface && t.Code != nil && t.Name != schema.GroupType && !t.GivesValue()
}

// suits reports whether an input is worth offering for a wire from an output.
func (p previewed) suits(output Socket, t *schema.Type, input *schema.Input) bool {
	return Fits(output.Kind, input) && (!p[output.Node] || !output.Kind.IsValue() || !RefusesSurface(t, input))
}

// inputFor returns the input of a new node that a wire from an output should go to, or nil.
func (p previewed) inputFor(output Socket, t *schema.Type) (first *schema.Input) {
	for _, input := range t.Inputs {
		if !p.suits(output, t, input) {
			continue
		}
		if p[output.Node] && output.Kind.Width() > 1 && input.Kind == output.Kind {
			return input // a UV goes to the UV, and not to the colour above it
		}
		first = cmp.Or(first, input)
	}
	return first
}

// outputFor returns the place of the output of a new node that should feed an input, or -1.
func outputFor(input *schema.Input, t *schema.Type) int {
	if input == nil {
		return -1
	}
	number := slices.IndexFunc(t.Outputs, func(output schema.Output) bool {
		return output.Kind.Width() <= 1 && Fits(output.Kind,
			input)
	})
	if input.Kind.Width() == 1 && number >= 0 {
		return number // a colour or a vector would be an error there
	}
	return slices.IndexFunc(t.Outputs, func(output schema.Output) bool { return Fits(output.Kind, input) })
}
