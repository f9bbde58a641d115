package lower

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// WeaveType is the node that ties a grid's particles together with springs.
const WeaveType = "spring.weave"

// WeaveInputs are those of WeaveType, which the compiler itself reads.
var WeaveInputs = func() (in struct {
	Base                                        Definition
	rules, matrix                               Socket
	Stiffness, Damping, Shear, Bend, Tear, rate FloatInput
	Thickness                                   FloatInput
	pinned                                      BoolInput
}) {
	n := &in.Base
	in.rules = n.AddInput("rules", schema.Offsets, effect.TextOf(schema.ClothRules),
		"`rope` ties neighbours on an axis; `cloth` also diagonals, and cells two apart; "+
			"`jello` all 26 neighbours. Or a list of cell offsets: `[i, j, k]`, `[i, j]` in the grid's own plane, "+
			"or `{\"offset\": …, \"stiffness\": …, \"damping\": …}`.", []schema.Option{schema.Suggesting(schema.ReadyRules...)})
	in.Stiffness = n.Float("stiffness", 10000, "Each spring's force for a metre of stretch.",
		schema.Unit("N/m"), schema.AtLeast(0), schema.Slider(0, 100000))
	in.Damping = n.Float("damping", 10, "Its force against a stretching of a metre a second.",
		schema.Unit("N·s/m"), schema.AtLeast(0), schema.Slider(0, 100))
	in.pinned = n.Boolean("pinned", false,
		"A pinned particle only moves with its emitter. Here `x`, `y` and `z` are where it was born.")
	in.Shear = n.Float("shear", 1, "Scales the diagonal springs of cloth and jello.", schema.AtLeast(0), schema.Slider(0, 1))
	in.Bend = n.Float("bend", 0, "Scales the springs between cells two apart. Setting it gives them to rope and jello.",
		schema.AtLeast(0), schema.Slider(0, 1), schema.Optional("1 for cloth, else none"))
	in.Tear = n.Float("tear", 0, "A spring breaks when stretched by more than this share of its length.",
		schema.AtLeast(0), schema.Slider(0, 2), schema.Optional("never"))
	in.Thickness = n.Float("thickness", 0.1, "Keeps the cloth from passing through itself, by holding its points this far apart. "+
		"Make it about the grid's spacing.",
		schema.Unit("m"), schema.Between(1e-4, 1e4), schema.Slider(0.01, 0.5),
		schema.Optional("passes through itself"), schema.Fixed)
	in.matrix = n.AddInput("matrix", schema.Matrix, effect.Value{},
		"Multiplies each offset, which is then rounded: three rows of three, or two of two in the grid's own plane.",
		[]schema.Option{schema.Optional("none")})
	in.rate = n.Float("solver_rate", 960, "Substeps a second. More follows whips and impacts more closely, and takes longer. "+
		"A grid of more than 50,000 springs takes fewer, down to half.",
		schema.Unit("/s"), schema.Between(60, weave.HighestRate), schema.Slider(240, 4000), schema.Fixed)
	return in
}()

// Springs holds a system's weaves. It is nil for a system with none, and its methods allow for that.
type Springs struct {
	Weaves   []*WeaveUse
	Grids    []weave.Grid        // by weave
	Rules    []weave.Offset      // those of all its weaves
	Kinds    []schema.SpringKind // by rule
	Substeps int
}

// WeaveUse is one use of a weave node, on one emitter's particles.
type WeaveUse struct {
	BehaviorUse
	Rules map[weave.Offset]schema.SpringRule
}

// Springs returns nil for a system with no springs.
func (s *System) Springs() *Springs {
	if s.springs == nil {
		s.springs = &Springs{}
		for _, origin := range s.Origins {
			for _, n := range EmitterInputs.initializers.Linked(origin) {
				if shape := CodeOf(origin).Emitter; n.Type.Name == WeaveType && shape != nil && shape.Grid != nil {
					s.addWeave(origin, n)
				}
			}
		}
	}
	if len(s.springs.Weaves) == 0 {
		return nil
	}
	return s.springs
}

// Find returns a weave node's use on an emitter, or nil if that is no grid.
func (f *Springs) Find(n, emitter *resolve.Node) *WeaveUse {
	if f == nil {
		return nil
	}
	for _, w := range f.Weaves {
		if w.Node == n && w.Origin == emitter {
			return w
		}
	}
	return nil
}

func (s *System) addWeave(origin, n *resolve.Node) {
	f, in, counts := s.springs, &WeaveInputs, s.fixedCounts(origin)
	p := s.NewParticle(sim.PortEnd).Entering(n)
	w := &WeaveUse{BehaviorUse{Node: n, Origin: origin, UseKey: n.Stream}, map[weave.Offset]schema.SpringRule{}}
	rules, _ := schema.ReadRules(in.rules.Of(n), counts, in.Bend.IsSet(p))
	matrix, _ := schema.ReadMatrix(in.matrix.Of(n), counts)
	for _, rule := range rules {
		offset := matrix.Apply(rule.Offset)
		_, repeated := w.Rules[offset]
		if repeated || offset == (weave.Offset{}) || (counts != [3]int{} && offset.Stride(counts) == 0) {
			continue
		}
		w.Rules[offset] = rule
		if !slices.Contains(f.Rules, offset) {
			f.Rules, f.Kinds = append(f.Rules, offset), append(f.Kinds, rule.Kind)
		}
	}
	if len(f.Rules) > schema.MostRules {
		p.Fail(in.rules.Input, fmt.Sprintf("the weaves of system %q have more than %d rules between them", s.Node.ID, schema.MostRules))
		f.Rules = f.Rules[:schema.MostRules]
	}
	points := float64(counts[0]) * float64(counts[1]) * float64(counts[2])
	if points > weave.MostMembers {
		cause := fmt.Sprintf("the grid %q is too large to weave: it may have at most %d points", origin.ID, weave.MostMembers)
		p.Fail(in.rules.Input, cause)
	}
	f.Weaves = append(f.Weaves, w)
	f.Grids = append(f.Grids, weave.Grid{System: s.Node.ID, Emitter: origin.ID, Counts: counts})
	rate := affordableRate(p.Constant(IntInput(in.rate)), points*float64(len(w.Rules)))
	f.Substeps = max(f.Substeps, 1, int(math.Ceil(rate/s.Compiler.Doc.FPS-1e-6)))

	for word := range weave.Words(len(f.Rules)) {
		s.Declare(weave.SpringsAttribute(word), sim.Int, true).Changes = true
	}
	s.Declare(weave.MemberAttribute, sim.Int, true)
	s.Declare(weave.RestAttribute, sim.Float3, true)
	s.Declare(weave.MoveAttribute, sim.Float3, true).Changes = true
	s.Declare(weave.ReadyAttribute, sim.Float, true).Changes = true
	s.Declare(weave.HeldAttribute, sim.Float, true).Changes = true
	s.Declare(weave.LoadAttribute, sim.Float, true).Changes = true
}

// affordableRate lowers the substep rate of a large cloth, to keep it in real time. Each line of springs is solved exactly
// at any rate, so the cloth hangs the same.
func affordableRate(rate, springs float64) float64 {
	const fullRateSprings, leastRate = 50_000, 480
	share := max(fullRateSprings/max(springs, fullRateSprings), 0.5)
	return max(rate*share, min(rate, leastRate))
}

// drives reports whether the system itself runs an emitter, rather than a particle.
func (s *System) drives(emitter *resolve.Node) bool {
	return slices.Contains(SystemInputs.Emitters.Linked(s.Node), emitter)
}

// fixedCounts returns a grid's counts, or zeros if they can differ between emissions.
func (s *System) fixedCounts(grid *resolve.Node) (counts [3]int) {
	if bound := grid.Inputs[CodeOf(grid).Emitter.Grid.Points.Input]; bound != nil && len(bound.Links) > 0 && !s.drives(grid) {
		return counts
	}
	p := s.NewParticle(sim.PortEnd).Entering(grid)
	defer s.Compiler.Options.Live.Freeze(grid.ID + "." + CodeOf(grid).Emitter.Grid.Points.Name)()
	values := CodeOf(grid).Emitter.Grid.Counts(p)
	if k := p.B.Extract(values[:]...); len(k.Inputs) == 0 {
		for axis, bits := range k.Eval(nil) {
			counts[axis] = int(min(math.Float32frombits(bits), math.MaxInt32))
		}
	}
	return counts
}
