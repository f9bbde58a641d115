// Package session is the editor's state apart from its window: the open document, what it compiles to,
// the playback clock, the browsing of folders, autosaves, and the watching of files.
package session

import (
	"path/filepath"
	"time"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/program"
	"mote/internal/ui/job"
	"mote/internal/watch"
)

// Session is one open document.
type Session struct {
	History *effect.History
	Path    string // "" until it is saved
	Worker  job.Worker
	// MaxParticles is the most live particles that Effect allows, or 0 for the default.
	MaxParticles int

	// Effect is the last that compiled, so that it plays on while the graph is faulty. It is nil if none has.
	Effect   *compile.Effect
	Problems diag.Problems
	// ReadsObserver is whether the observer matters to the document.
	ReadsObserver bool

	compiling job.Job[compilation]
	varying   job.Job[*compile.Effect]
	gizmos    keptGizmos
	previews  keptPreviews

	memory      compile.Cache
	showSprings bool
	compiled    *effect.Document
	latest      *compilation     // the last that finished, faulty or not
	working     *effect.Document // the last that compiled, from which Effect was made
	onDisk      digest           // of the file as it was opened or last saved
	needs       watch.Needs
}

// New opens a document that came from path, or from nowhere.
func New(doc *effect.Document, path string) *Session {
	return &Session{History: effect.NewHistory(doc), Path: path, onDisk: digestOf(path)}
}

// Document returns the current document.
func (s *Session) Document() *effect.Document { return s.History.Document() }

// Graph returns the nodes being edited: the document, or a view of the group that has been entered.
func (s *Session) Graph() *effect.Document { return s.History.Graph() }

// Name returns what to call the document.
func (s *Session) Name() string {
	if s.Path == "" {
		return "Untitled"
	}
	return filepath.Base(s.Path)
}

// Title returns the window's title.
func (s *Session) Title() string {
	if s.History.Dirty() {
		return s.Name() + "* - Mote"
	}
	return s.Name() + " - Mote"
}

// compilation is a document, and what it compiled to.
type compilation struct {
	doc      *effect.Document
	effect   *compile.Effect
	problems diag.Problems
}

// Compile brings Effect and Problems up to date, and reports whether there is a new Effect.
// If that outlasts the Worker's patience they stay as they are until a later call, and the edits in between are skipped.
func (s *Session) Compile() (renewed bool) {
	if late, ready := s.compiling.Collect(); ready {
		renewed = s.adopt(late)
	} else if s.Compiling() {
		return false
	}
	doc, before := s.Document(), s.compiled
	s.compiled = doc
	if before != nil && doc.SameParticles(before) {
		return renewed
	}
	s.needs = watch.Needs{Document: doc, Path: s.Path, Read: time.Now()}
	options := s.options()
	result, ready := s.compiling.Run(s.Worker, func() compilation {
		compiled, problems := compile.Compile(nodes.All, doc, options)
		return compilation{doc, compiled, problems}
	})
	return ready && s.adopt(result) || renewed
}

// Compiling reports whether a newer Effect and Problems are on their way.
func (s *Session) Compiling() bool { return s.compiling.Busy() }

func (s *Session) adopt(c compilation) bool {
	s.latest, s.Problems, s.ReadsObserver = &c, c.problems, readsObserver(c.doc)
	if c.effect != nil {
		s.Effect, s.working = c.effect, c.doc
	}
	return c.effect != nil
}

func (s *Session) options() compile.Options {
	return compile.Options{
		File:         s.Path,
		Placeholders: true,
		ShowSprings:  s.showSprings,
		MaxParticles: s.MaxParticles,
		Cache:        &s.memory,
	}
}

// Precompiler returns a function, for any goroutine, that compiles an edit. Scripts' results are remembered,
// so making the edit after it takes no time, however long its script runs.
func (s *Session) Precompiler(edit effect.Edit) func() {
	doc, options := edit.Apply(s.Graph()).Leave(), s.options()
	return func() { _, _ = compile.Compile(nodes.All, doc, options) }
}

// PlayableCompiler returns a function, for any goroutine, that compiles for games the document that Effect was made from.
func (s *Session) PlayableCompiler() func() (*program.Playable, diag.Problems) {
	doc, options := s.working, s.options()
	return func() (*program.Playable, diag.Problems) { return compile.Playable(nodes.All, doc, options) }
}

// ShowSprings chooses whether the effect draws its springs, from the next Compile on.
func (s *Session) ShowSprings(show bool) {
	if show != s.showSprings {
		s.showSprings, s.compiled = show, nil
	}
}

// Needs stands for the files that the last Compile read.
func (s *Session) Needs() watch.Needs { return s.needs }
