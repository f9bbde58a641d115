package session

import (
	"slices"
	"time"

	"mote/internal/compile/preview"
	"mote/internal/nodes"
	"mote/internal/ui/job"
)

// keptPreviews is the latest set of previews, and what the next one is being made from.
type keptPreviews struct {
	set    *preview.Set
	making job.Job[*preview.Set]

	from *compilation
	path []string
}

// Previews returns the values that depend on the surface, in the graph that is reached through some group nodes.
// The document need not compile. After an edit they may be the old ones for a while, and for another graph they may be nil.
func (s *Session) Previews(path []string) *preview.Set {
	kept := &s.previews
	if !slices.Equal(path, kept.path) {
		*kept = keptPreviews{path: path}
	}
	if set, ready := kept.making.Collect(); ready {
		kept.set = set
	}
	// Following the compiler means that scripts have been run and files read.
	if kept.from == s.latest || kept.making.Busy() {
		return kept.set
	}
	kept.from = s.latest
	source, worker := preview.Source{Doc: s.latest.doc, Settings: s.options().Settings(), Path: path}, s.Worker
	if s.Effect != nil {
		source.Program = s.Effect.Program
	}
	if kept.set != nil { // the first is worth a wait, since it decides the nodes' sizes
		worker.Patience = min(worker.Patience, time.Millisecond)
	}
	if set, ready := kept.making.Run(worker, func() *preview.Set { return preview.NewSet(nodes.All, source) }); ready {
		kept.set = set
	}
	return kept.set
}
