package control

import (
	"slices"
	"strconv"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Slot is one value being inspected: an input or attribute of a node, or a parameter.
type Slot struct {
	Box   *graph.Box // nil unless it is an input
	Input *schema.Input
	Key   string
	Value effect.Value // the default if it is not given
	Given bool
	Set   func(effect.Value)
	Reset func() // back to the default, or away if there is none

	Original string // the node that it follows, if it is an instance's
	Problems diag.Problems
}

// InputKey begins the key of every field of an input, and of no other input's.
func InputKey(node, input string) string { return strconv.Quote(node) + strconv.Quote(input) }

// Labelled starts a row with its label, and returns the room for its control and the corner after that.
func (cs *Set) Labelled(col *widget.Column, label, help string, c theme.Color) (control, corner geom.Rect) {
	row := col.Take(theme.FieldHeight)
	corner, row = row.CutRight(ResetWidth)
	corner.Min.X += 2
	name, control := row.CutLeft(float32(int(row.Width()*0.39)) + DiamondWidth/2)
	name.Max.X -= DiamondWidth + 1
	cs.ui.Paint().Text(name, widget.AlignLeft, c, label)
	if widget.Hovering(name) {
		cs.ui.Tooltip(help)
	}
	return control, corner
}

// InputProblems returns the problems of one input.
func InputProblems(problems diag.Problems, input string) diag.Problems {
	return slices.DeleteFunc(slices.Clone(problems), func(p diag.Problem) bool { return p.Input != input })
}

// ValueKinds are what a parameter, an attribute or an input of any kind may hold.
var (
	ValueKinds     = []schema.Kind{schema.Float, schema.Vector, schema.Color, schema.Bool}
	ValueKindNames = []string{"Number", "Vector", "Color", "On or off"}
)

// KindOf returns the kind that a literal looks like.
func KindOf(value effect.Value) schema.Kind {
	switch {
	case value.Kind == effect.Bool:
		return schema.Bool
	case len(value.Items) == 3:
		return schema.Vector
	case len(value.Items) == 4:
		return schema.Color
	}
	return schema.Float
}

// Sizes of a row, in units of layout.
const (
	RowSpacing = 5
	ResetWidth = 24
)

// Help returns what a tooltip says of an input.
func Help(input *schema.Input) string {
	help := format.Prose(input.Help)
	if input.OnSurface {
		help += "\nIt can take a value that depends on the surface, such as a Texture node's."
	}
	return help
}

// CommentKey is the key of the field for a node's comment, or with "" for the effect's.
func CommentKey(node string) string { return "comment" + strconv.Quote(node) }
