package nodes

import (
	"crypto/sha256"
	"fmt"
	"math"
	"sort"
	"sync"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/script"
)

// scriptTable is an input's values from a script, with a row for each change: its frame, 1 if a value is given, and the value.
type scriptTable struct {
	name   string
	rows   kernel.Rows
	gaps   bool               // some frames give no value
	slopes func() kernel.Rows // see findSlopes
}

const scriptRowHead = 2

func newScriptTable(name string, changes []script.Change, values []effect.Value) *scriptTable {
	width := 1
	for _, v := range values {
		width = max(width, len(v.Items))
	}
	t := &scriptTable{name: name, rows: kernel.Rows{Width: scriptRowHead + width, Table: &kernel.Table{}}}
	for i, v := range values {
		row := [scriptRowHead + 4]float32{float32(changes[i].Frame), 1}
		if v.Kind == effect.Null {
			row[1], t.gaps = 0, true
		} else if v.Kind == effect.Bool && v.Bool {
			v = effect.NumberOf(1)
		}
		numbers, _ := colorOf(v)
		for c, x := range numbers[:min(len(numbers), width)] {
			row[scriptRowHead+c] = float32(x)
		}
		t.rows.Table.Words = append(t.rows.Table.Words, row[:t.rows.Width]...)
	}
	t.slopes = sync.OnceValue(t.findSlopes)
	return t
}

// scripting says how a script's value runs from one frame to the next. By default it holds.
type scripting struct {
	gliding    bool // it runs straight to the next frame's, even across a jump, so that a shape sweeps all in its way
	travelling bool // it runs on to the next frame's unless that is a jump, so that an emitter leaves an even trail
}

// places reports whether an input says where an emitter or a system is.
func (n *node) places(in *Input) bool {
	return (n.def.emitter != nil || n.def.Name == systemType) && (in.Name == "position" || in.Name == "rotation" || in.Name == "scale")
}

// over returns a link to a node that reads the table, and falls back on what the input had.
func (t *scriptTable) over(n *node, in *Input) *binding {
	def := &definition{Type: Type{Name: "scripted"}, table: t}
	def.gives(in.Kind, func(p *particle) value {
		if p.gliding {
			whole := p.phase.Floor()
			frame, share := p.timelineFrame().Add(whole), p.phase.Sub(whole)
			return t.at(p, in, frame).with(t.at(p, in, frame.AddConst(1)), func(from, to float) float { return from.Lerp(to, share) })
		}
		whole := p.phase.AddConst(atStepEnd).Floor()
		frame := p.timelineFrame().Add(whole)
		held := t.at(p, in, frame)
		if !p.travelling || in.Kind == Bool || in.Kind == Int {
			return held
		}
		return held.with(t.slopes().Find(t.name+"#slopes", frame)[1:], func(start, slope float) float {
			return start.Add(slope.Mul(p.phase.Sub(whole)))
		})
	})
	reader := &node{id: n.id, def: def, inputs: map[*Input]*binding{}, line: n.line, space: n.space}
	if own := n.inputs[in]; own != nil && t.gaps {
		reader.inputs[in] = own
	}
	return &binding{literal: in.Default, links: []link{{node: reader}}, key: n.id + "." + in.Name, space: n.space}
}

// A moment this close to a step's end belongs to the next, so that a birth on a frame gets that frame's values.
const atStepEnd = 1e-4

func (p *particle) timelineFrame() kernel.Float { return p.timelineStep().ToFloat() }

// at has the table's reader in hand.
func (t *scriptTable) at(p *particle, in *Input, frame kernel.Float) value {
	row := t.rows.Find(t.name, frame)
	v := value(row[scriptRowHead:])
	if !t.gaps {
		return v
	}
	width := map[Kind]int{Float: 1, Int: 1, Bool: 1, Vector: 3, Color: 4}[in.Kind]
	if width > 1 {
		v = v.as(width)
	}
	return v.with(p.input(in, width), row[1].Above(0).Select)
}

// Given is IsSet for one moment: a script may leave an optional input unset on some frames.
func (s socket) Given(p *particle) kernel.Mask {
	given := p.b.Bool(false)
	for bound := p.node.inputs[s.Input]; bound != nil; bound = bound.links[0].node.inputs[s.Input] {
		if len(bound.links) == 0 || bound.links[0].node.def.table == nil || !bound.links[0].node.def.table.gaps {
			return p.b.Bool(true)
		}
		t := bound.links[0].node.def.table
		given = given.Or(t.rows.Find(t.name, p.timelineFrame().Add(p.phase.AddConst(atStepEnd).Floor()))[1].Above(0))
	}
	return given
}

// valueOr reads an optional input.
func (s socket) valueOr(p *particle, width int, unset func() value) value {
	if !s.IsSet(p) {
		return unset()
	}
	v, given := p.input(s.Input, width), s.Given(p)
	if given == p.b.Bool(true) {
		return v
	}
	return v.with(unset(), given.Select)
}

// track hashes the rows that have been reached.
func (t *scriptTable) track(fps float64) track {
	words, width := t.rows.Table.Words, t.rows.Width
	chain, link := make([]Digest, len(words)/width), Digest{}
	for i := range chain {
		link = sha256.Sum256(fmt.Appendf(link[:], "%v", words[i*width:][:width]))
		chain[i] = link
	}
	return func(seconds float64) Digest {
		// A shape glides towards the next frame's value, and its speed is measured a little beyond that.
		const ahead = 2
		frame := math.Floor(max(seconds, 0)*fps) + ahead
		return chain[sort.Search(len(chain), func(i int) bool { return float64(words[i*width]) > frame })-1]
	}
}
