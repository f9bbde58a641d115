package resolve

import (
	"sync"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/script"
)

// ScriptTable is an input's values from a script, with a row for each change: its frame, 1 if a value is given, and the value.
type ScriptTable struct {
	Input  *schema.Input
	Name   string
	Rows   kernel.Rows
	Gaps   bool               // some frames give no value
	Slopes func() kernel.Rows // see findSlopes
	Live   *LiveSetting       // if it is set, a game works the value out, and the rows are not read
}

// ScriptRowHead is the number of columns before the value in a row of a ScriptTable.
const ScriptRowHead = 2

func newScriptTable(name string, changes []script.Change, values []effect.Value) *ScriptTable {
	width := 1
	for _, v := range values {
		width = max(width, len(v.Items))
	}
	t := &ScriptTable{Name: name, Rows: kernel.Rows{Width: ScriptRowHead + width, Table: &kernel.Table{}}}
	for i, v := range values {
		row := [ScriptRowHead + 4]float32{float32(changes[i].Frame), 1}
		if v.Kind == effect.Null {
			row[1] = 0
			t.Gaps = true
		} else if v.Kind == effect.Bool && v.Bool {
			v = effect.NumberOf(1)
		}
		numbers, _ := schema.ColorOf(v)
		for c, x := range numbers[:min(len(numbers), width)] {
			row[ScriptRowHead+c] = float32(x)
		}
		t.Rows.Table.Words = append(t.Rows.Table.Words, row[:t.Rows.Width]...)
	}
	t.Slopes = sync.OnceValue(t.findSlopes)
	return t
}

// over returns a link to a node that reads the table, and falls back on what the input had.
func (t *ScriptTable) over(n *Node, in *schema.Input) *Binding {
	t.Input = in
	reader := &Node{
		ID: n.ID, Type: &schema.Type{Name: "scripted", Outputs: []schema.Output{{Name: "value", Kind: in.Kind}}}, Table: t,
		Inputs: map[*schema.Input]*Binding{}, line: n.line, Space: n.Space,
	}
	if own := n.Inputs[in]; own != nil && t.Gaps {
		reader.Inputs[in] = own
	}
	return &Binding{Literal: in.Default, Links: []Link{{Node: reader}}, Key: n.ID + "." + in.Name, Space: n.Space}
}
