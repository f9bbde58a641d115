package nodes

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

const weaveType = "spring.weave"

var weaveInputs = func() (in struct {
	base                                        definition
	rules, matrix                               socket
	stiffness, damping, shear, bend, tear, rate floatInput
	pinned                                      boolInput
}) {
	n := &in.base
	in.rules = n.input("rules", Offsets, effect.TextOf(clothRules), "`rope` ties neighbours on an axis; `cloth` also diagonals, and cells two apart; "+
		"`jello` all 26 neighbours. Or a list of cell offsets: `[i, j, k]`, `[i, j]` in the grid's own plane, "+
		"or `{\"offset\": …, \"stiffness\": …, \"damping\": …}`.", []option{suggesting(readyRules...)})
	in.stiffness = n.float("stiffness", 10000, "Each spring's force for a metre of stretch.", unit("N/m"), atLeast(0), slider(0, 100000))
	in.damping = n.float("damping", 10, "Its force against a stretching of a metre a second.", unit("N·s/m"), atLeast(0), slider(0, 100))
	in.pinned = n.boolean("pinned", false, "A pinned particle only moves with its emitter. Here `x`, `y` and `z` are where it was born.")
	in.shear = n.float("shear", 1, "Scales the diagonal springs of cloth and jello.", atLeast(0), slider(0, 1))
	in.bend = n.float("bend", 0, "Scales the springs between cells two apart. Setting it gives them to rope and jello.", atLeast(0), slider(0, 1), optional("1 for cloth, else none"))
	in.tear = n.float("tear", 0, "A spring breaks when stretched by more than this share of its length.", atLeast(0), slider(0, 2), optional("never"))
	in.matrix = n.input("matrix", Matrix, effect.Value{}, "Multiplies each offset, which is then rounded: three rows of three, or two of two in the grid's own plane.", []option{optional("none")})
	in.rate = n.float("solver_rate", 960, "Substeps a second. More follows whips and impacts more closely, and takes longer. "+
		"A grid of more than 50,000 springs takes fewer, down to half.", unit("/s"), between(60, 20000), slider(240, 4000), fixed)
	return in
}()

var _ = declare(weaveType, "Weave springs", "An initializer of a grid emitter. Ties each emission's particles together with springs, "+
	"whose rest length is the distance at birth.", func(n *definition) {
	n.Inputs = slices.Clone(weaveInputs.base.Inputs)
	n.acts(weaveAtBirth)
})

// fabric is a system's springs.
type fabric struct {
	weaves   []*woven
	grids    []weave.Grid   // by weave
	rules    []weave.Offset // those of all its weaves
	kinds    []springKind   // by rule
	substeps int
}

// woven is a weave at work on one emitter's particles.
type woven struct {
	placed
	rules map[weave.Offset]springRule
}

// weaving returns nil for a system with no springs.
func (s *system) weaving() *fabric {
	if s.fabric == nil {
		s.fabric = &fabric{}
		for _, origin := range s.origins {
			for _, n := range emitterInputs.initializers.linked(origin) {
				if shape := origin.def.emitter; n.def.Name == weaveType && shape != nil && shape.cell != nil {
					s.addWeave(origin, n)
				}
			}
		}
	}
	if len(s.fabric.weaves) == 0 {
		return nil
	}
	return s.fabric
}

func (s *system) addWeave(origin, n *node) {
	f, in, counts := s.fabric, &weaveInputs, s.fixedCounts(origin)
	p := s.newParticle(sim.PortEnd).entering(n)
	w := &woven{placed{node: n, origin: origin, site: n.stream}, map[weave.Offset]springRule{}}
	rules, _ := readRules(in.rules.of(n), counts, in.bend.IsSet(p))
	matrix, _ := readMatrix(in.matrix.of(n), counts)
	for _, rule := range rules {
		offset := matrix.apply(rule.offset)
		if _, repeated := w.rules[offset]; repeated || offset == (weave.Offset{}) || (counts != [3]int{} && offset.Stride(counts) == 0) {
			continue
		}
		if w.rules[offset] = rule; !slices.Contains(f.rules, offset) {
			f.rules, f.kinds = append(f.rules, offset), append(f.kinds, rule.kind)
		}
	}
	if len(f.rules) > mostRules {
		p.fail(in.rules.Input, fmt.Sprintf("the weaves of system %q have more than %d rules between them", s.node.id, mostRules))
		f.rules = f.rules[:mostRules]
	}
	points := float64(counts[0]) * float64(counts[1]) * float64(counts[2])
	if points > weave.MostMembers {
		p.fail(in.rules.Input, fmt.Sprintf("the grid %q is too large to weave: it may have at most %d points", origin.id, weave.MostMembers))
	}
	f.weaves, f.grids = append(f.weaves, w), append(f.grids, weave.Grid{System: s.node.id, Emitter: origin.id, Counts: counts})
	rate := affordableRate(p.constant(intInput(in.rate)), points*float64(len(w.rules)))
	f.substeps = max(f.substeps, 1, int(math.Ceil(rate/s.c.doc.FPS-1e-6)))

	for word := range weave.Words(len(f.rules)) {
		s.declare(weave.SpringsAttribute(word), sim.Int, true).changes = true
	}
	s.declare(weave.MemberAttribute, sim.Int, true)
	s.declare(weave.RestAttribute, sim.Float3, true)
	s.declare(weave.MoveAttribute, sim.Float3, true).changes = true
	s.declare(weave.ReadyAttribute, sim.Float, true).changes = true
	s.declare(weave.HeldAttribute, sim.Float, true).changes = true
	s.declare(weave.LoadAttribute, sim.Float, true).changes = true
}

// affordableRate keeps a large cloth in real time. Lines are solved exactly at any rate, so it hangs the same.
func affordableRate(rate, springs float64) float64 {
	const fullRateSprings, leastRate = 50_000, 480
	share := max(fullRateSprings/max(springs, fullRateSprings), 0.5)
	return max(rate*share, min(rate, leastRate))
}

// drives reports whether the system itself runs an emitter, rather than a particle.
func (s *system) drives(emitter *node) bool {
	return slices.Contains(systemInputs.emitters.linked(s.node), emitter)
}

// fixedCounts returns a grid's counts, or zeros if they can differ between emissions.
func (s *system) fixedCounts(grid *node) (counts [3]int) {
	if bound := grid.inputs[grid.def.Input("counts")]; bound != nil && len(bound.links) > 0 && !s.drives(grid) {
		return counts
	}
	p := s.newParticle(sim.PortEnd).entering(grid)
	values := grid.def.emitter.counts(p)
	if k := p.b.Extract(values[:]...); len(k.Inputs) == 0 {
		for axis, bits := range k.Eval(nil) {
			counts[axis] = int(min(math.Float32frombits(bits), math.MaxInt32))
		}
	}
	return counts
}

// weaveAtBirth sets the bit of each spring whose other end is in the grid.
func weaveAtBirth(p *particle) {
	if !p.unborn {
		p.c.report(p.node, "", 0, "a weave only works as an initializer of a grid emitter, not as an event's action")
		return
	}
	grid, f, b := p.birth.emitter, p.system.weaving(), p.b
	i := slices.IndexFunc(p.system.fabric.weaves, func(w *woven) bool { return w.node == p.node && w.origin == grid })
	if i < 0 {
		p.c.report(p.node, "", 0, fmt.Sprintf("a weave needs a grid, but %q is %s", grid.id, withArticle(grid.def.Name)))
		return
	}
	w, ofGrid := f.weaves[i], *p
	ofGrid.node, ofGrid.scope = grid, p.birth.scope
	cell, counts := grid.def.emitter.cell(&ofGrid, p.birth.member), grid.def.emitter.counts(&ofGrid)
	p = p.where(counts[0].Mul(counts[1]).Mul(counts[2]).LessEq(b.Const(weave.MostMembers)))
	p.Set(weave.MemberAttribute, value{cell[2].Mul(counts[1]).Add(cell[1]).Mul(counts[0]).Add(cell[0])})

	words := make([]kernel.Int, weave.Words(len(f.rules)))
	for word := range words {
		words[word] = p.builtIn(weave.SpringsAttribute(word))[0].ToInt()
	}
	words[0] = words[0].Or(b.Int(1))
	for rule, offset := range f.rules {
		if _, own := w.rules[offset]; own {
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
