package session

import (
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// SeedCompiler returns a function, for any goroutine, that compiles with another seed the document that Effect was made
// from. That gives nil if it fails. The session's own cache is no use for another seed, so the caller keeps one.
func (s *Session) SeedCompiler() func(seed int64, cache *compile.Cache) *compile.Effect {
	doc, options := s.working, s.options()
	return func(seed int64, cache *compile.Cache) *compile.Effect {
		own := options
		own.Cache = cache
		compiled, _ := compile.Compile(nodes.All, effect.SetSeed(seed).Apply(doc), own)
		return compiled
	}
}
