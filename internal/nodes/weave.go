package nodes

import (
	"fmt"
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim/weave"
)

var _ = declare(lower.WeaveType, "Weave springs", "An initializer of a grid emitter. "+
	"Ties each emission's particles together with springs, whose rest length is the distance at birth.", func(n *definition) {
	n.SearchWords = "cloth rope softbody jelly chain constraint"
	n.Inputs = slices.Clone(lower.WeaveInputs.Base.Inputs)
	n.Acts(weaveAtBirth)
})

// weaveAtBirth sets the bit of each spring whose other end is in the grid.
func weaveAtBirth(p *particle) {
	if !p.Unborn {
		p.Compiler.Report(p.Node, "", 0, "a weave only works as an initializer of a grid emitter, not as an event's action")
		return
	}
	grid, f, b := p.Birth.Emitter, p.System.Springs(), p.B
	w := f.Find(p.Node, grid)
	if w == nil {
		p.Compiler.Report(p.Node, "", 0, fmt.Sprintf("a weave needs a grid, but %q is %s", grid.ID, schema.WithArticle(grid.Type.Name)))
		return
	}
	ofGrid := *p
	ofGrid.Node, ofGrid.Scope = grid, p.Birth.Scope
	cell, counts := lower.CodeOf(grid).Emitter.Grid.Cell(&ofGrid, p.Birth.Member), lower.CodeOf(grid).Emitter.Grid.Counts(&ofGrid)
	p = p.Where(counts[0].Mul(counts[1]).Mul(counts[2]).LessEq(b.Const(weave.MostMembers)))
	p.Set(weave.MemberAttribute, value{cell[2].Mul(counts[1]).Add(cell[1]).Mul(counts[0]).Add(cell[0])})

	words := make([]kernel.Int, weave.Words(len(f.Rules)))
	for word := range words {
		words[word] = p.BuiltIn(weave.SpringsAttribute(word))[0].ToInt()
	}
	words[0] = words[0].Or(b.Int(1))
	for rule, offset := range f.Rules {
		if _, own := w.Rules[offset]; own {
			word, mask := weave.Bit(rule)
			words[word] = inGrid(cell.Add(offset.Vec(b)), counts).SelectInt(words[word].Or(b.Int(mask)), words[word])
		}
	}
	for word, bits := range words {
		p.Set(weave.SpringsAttribute(word), value{bits.ToFloat()})
	}
}

func inGrid(cell, counts kernel.Vec3) kernel.Mask {
	return cell.Sub(counts).Largest().Below(0).And(cell.ScaleConst(-1).Largest().Below(0.5))
}
