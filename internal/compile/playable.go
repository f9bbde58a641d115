package compile

import (
	"slices"

	"mote/internal/compile/dynamics"
	"mote/internal/compile/link"
	"mote/internal/compile/live"
	"mote/internal/compile/lower"
	"mote/internal/compile/report"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim/plan"
)

// Playable compiles a document for games. It lists every problem, and returns nothing if any is fatal.
// Of the options, only those that say how files are read apply.
func Playable(library schema.Library, doc *effect.Document, options Options) (*program.Playable, diag.Problems) {
	// The editor's own compile finds the faults, which are the same for a game.
	compiled, problems := Compile(library, doc, options)
	if compiled == nil {
		return nil, problems
	}
	settings := options.Settings()
	settings.Live = true
	g := resolve.NewGraph(library, doc, settings, nil)
	g.ResolveDocument()
	values := live.NewValues(doc)
	for _, s := range g.Built {
		values.Build(s, s.Target)
	}
	compilePlan := func(changing bool, earlier *lower.Compiler) *lower.Compiler {
		values.Changing = changing
		c := lower.NewCompiler(g, lower.Options{Live: values, Earlier: earlier, Edited: compiled.Plan})
		generate(c, func(systems []*lower.System) *link.Family {
			return c.CompileFamily(systems, dynamics.Writer{}, report.Of)
		})
		return c
	}
	// The two plans share their particles. Each starts with the other's attributes, until neither finds a new one.
	var changing, steady *lower.Compiler
	for steady == nil || !sameAttributes(changing.Program.Plan, steady.Program.Plan) {
		changing = compilePlan(true, steady)
		if g.Problems.Fatal() {
			return nil, g.Problems
		}
		steady = compilePlan(false, changing)
		if g.Problems.Fatal() {
			return nil, g.Problems
		}
	}
	p := &program.Playable{
		Program: *steady.Program, Changing: changing.Program.Plan, Seed: doc.Seed,
		Salts: values.Salts, Parameters: values.Parameters, Scripts: values.Scripts,
	}
	p.File, p.Look.Props, p.Look.Guides, p.Look.Picture.Backplate = "", nil, nil, nil
	for i, s := range steady.Systems {
		p.Rebase = append(p.Rebase, s.Rebase())
		shareLayout(p.Plan.Types[i], p.Changing.Types[i], p.Rebase[i])
	}
	for i, schedule := range p.Plan.Schedules {
		schedule.Unsettled = p.Changing.Schedules[i].Unsettled
	}
	return p, g.Problems
}

func sameAttributes(a, b *plan.Plan) bool {
	return slices.EqualFunc(a.Types, b.Types, func(a, b *plan.Type) bool { return len(a.Attributes) == len(b.Attributes) })
}

// shareLayout gives a type the same attributes in both plans. One is kept once only if neither needs a column for it.
func shareLayout(steady, changing *plan.Type, rebase *kernel.Kernel) {
	for i, a := range steady.Attributes {
		rebased := rebase != nil &&
			slices.ContainsFunc(rebase.Outputs, func(out kernel.Output) bool { return out.Port == a.Ports()[0] })
		switch other := changing.Attributes[i]; {
		case !other.Shared:
			a = other
		case a != other || rebased:
			a.Shared = false
		}
		steady.Attributes[i] = a
	}
	changing.Attributes = steady.Attributes
}
