// Package layers lays an effect out in time, with no drawing: a row for each system, a bar for each of its emitters,
// and the edits that shift and trim those bars. Times are seconds on the timeline, so those in a prewarm are negative.
package layers

import (
	"math"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// Sheet is the rows of one version of a document.
type Sheet struct {
	Rows []*Row

	graph   *resolve.Graph
	shown   *resolve.Namespace // the graph that edits go to
	scripts func(node, input string) []resolve.Scripted
	guesses map[*resolve.Node]guess
}

// Row is a system.
type Row struct {
	ID string // as the compiler has it, such as "fire/flames"
	// Node stands for it in the graph that is shown: itself, or the group node that holds it. It is "" if it lies outside.
	Node   string
	Silent bool // it is muted, or something else is solo
	Bars   []*Bar

	system *resolve.Node
}

// Options say how a document is read.
type Options struct {
	File  string   // the document's, beside which group files are found
	Trail []string // the group nodes that have been entered, the outermost first
	// Scripts lists the scripts that set an input, as the last compile found them. It may be nil.
	Scripts func(node, input string) []resolve.Scripted
}

// Read returns the rows of a whole document, in an order that renaming leaves alone. Faulty nodes are left out.
func Read(doc *effect.Document, options Options) *Sheet {
	s := &Sheet{
		graph:   resolve.NewGraph(nodes.All, doc, resolve.Settings{File: options.File, Sketch: true}, nil),
		scripts: options.Scripts, guesses: map[*resolve.Node]guess{},
	}
	s.shown = s.graph.Root()
	s.shown.ResolveAll()
	for _, id := range options.Trail {
		s.shown = s.shown.Resolved[id].Inside()
		if s.shown == nil {
			return &Sheet{}
		}
	}
	for _, system := range slices.SortedFunc(slices.Values(s.graph.SystemNodes), resolve.ByIdentity) {
		row := &Row{ID: system.ID, Node: s.holder(system), Silent: s.silent(system), system: system}
		for _, emitter := range linked(system, "emitters") {
			if !slices.ContainsFunc(row.Bars, func(b *Bar) bool { return b.emitter == emitter }) {
				row.Bars = append(row.Bars, s.emitterBar(row, emitter))
			}
		}
		s.Rows = append(s.Rows, row)
	}
	s.addFedBars()
	for _, b := range s.Bars() { // so far they count from the start of the prewarm, as emitters do
		for _, time := range []*float64{&b.Start, &b.Stop, &b.First, &b.Last} {
			*time -= s.Prewarm()
		}
	}
	return s
}

// Bars returns those of every row.
func (s *Sheet) Bars() (bars []*Bar) {
	for _, row := range s.Rows {
		bars = append(bars, row.Bars...)
	}
	return bars
}

// NodesOf returns the nodes of the shown graph that make a row: the system, what is wired into it, and what feeds it.
func (s *Sheet) NodesOf(row *Row) (ids []string) {
	roots := []*resolve.Node{row.system}
	for _, bar := range row.Bars {
		if bar.feeder != nil {
			roots = append(roots, bar.feeder)
		}
	}
	for n := range upstream(roots, nil) {
		if id := s.holder(n); id != "" {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *Sheet) silent(system *resolve.Node) bool {
	solo := system.Solo || slices.ContainsFunc(linked(system, "renderers"), func(n *resolve.Node) bool { return n.Solo })
	return system.Muted || s.graph.Soloing && !solo
}

// holder returns the node of the shown graph that is, or holds, a node. It returns "" for one outside.
func (s *Sheet) holder(n *resolve.Node) string {
	for n != nil && n.Space != s.shown {
		n = n.Space.Owner
	}
	return n.OwnID()
}

// name is what a node is called from the shown graph.
func (s *Sheet) name(n *resolve.Node) string { return strings.TrimPrefix(n.ID, s.shown.Prefix) }

// Name returns what a row is called from the shown graph.
func (s *Sheet) Name(row *Row) string { return s.name(row.system) }

// Prewarm returns how long the emitters have run when the timeline begins.
func (s *Sheet) Prewarm() float64 { return float64(s.graph.Doc.PrewarmSteps()) / s.graph.Doc.FPS }

func (s *Sheet) frame() float64 { return 1 / s.graph.Doc.FPS }

// linked returns the nodes that are wired to an input.
func linked(n *resolve.Node, input string) (sources []*resolve.Node) {
	if bound := n.Inputs[n.Type.Input(input)]; bound != nil {
		for _, link := range bound.Links {
			sources = append(sources, link.Node)
		}
	}
	return sources
}

// upstream returns some nodes and all that feeds them. It goes neither to nor through those to skip.
func upstream(roots []*resolve.Node, skip map[*resolve.Node]bool) map[*resolve.Node]bool {
	seen, waiting := map[*resolve.Node]bool{}, slices.Clone(roots)
	follow := func(bound *resolve.Binding) {
		for _, link := range bound.Links {
			waiting = append(waiting, link.Node)
		}
	}
	for len(waiting) > 0 {
		n := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if seen[n] || skip[n] {
			continue
		}
		seen[n] = true
		for in, bound := range n.Inputs {
			follow(bound)
			if in.Kind == schema.Formula && n.Space.Owner != nil { // it may read its group's inputs with no wire
				for argument, given := range n.Space.Owner.Inputs {
					if strings.Contains(bound.Literal.Text, schema.GroupInputPrefix+argument.Name) {
						follow(given)
					}
				}
			}
		}
		for _, bound := range n.Attributes {
			follow(bound)
		}
	}
	return seen
}

var never = math.Inf(1)
