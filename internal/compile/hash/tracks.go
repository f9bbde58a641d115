package hash

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sort"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
)

// keyTrack hashes the keys that have been reached, and those ahead that shape the way to the next.
func keyTrack(k schema.Keyframes) track {
	interpolation := k.Interpolation
	if interpolation == "step" && !k.Steps() {
		interpolation = "mostly step" // its jumps are told from motion in another way, which may round otherwise
	}
	chain, link := make([]Digest, len(k.Keys)), sha256.Sum256(fmt.Append(nil, interpolation, varying(k)))
	for i, each := range k.Keys {
		link = sha256.Sum256(fmt.Appendf(nil, "%x %v %v", link, each.X, each.Value))
		chain[i] = link
	}
	// Shapes have a chain of their own, since a key's value reaches further back than its slopes do.
	digests, shapes, farthest := make([]Digest, len(k.Keys)), Digest{}, 0
	for i := range digests {
		ahead, shape := segmentOf(k, i)
		if shape != "" {
			shapes = sha256.Sum256(fmt.Appendf(nil, "%x %d %s", shapes, i, shape))
		}
		farthest = min(max(farthest, i+ahead), len(chain)-1)
		digests[i] = chain[farthest]
		if shapes != (Digest{}) {
			digests[i] = sha256.Sum256(fmt.Appendf(nil, "%x %x", digests[i], shapes))
		}
	}
	return func(seconds float64) Digest {
		reached := k.Reached(seconds)
		if reached == 0 {
			return chain[0]
		}
		return digests[reached-1]
	}
}

// segmentOf returns how many later keys decide the way from key i to the next, and what the shapes of its ends change in it.
func segmentOf(k schema.Keyframes, i int) (ahead int, shape string) {
	if i+1 == len(k.Keys) {
		return 0, ""
	}
	interpolation := schema.InterpolationAfter(k.Keys, k.Interpolation, i)
	ahead = map[string]int{"linear": 1, "smooth": 2}[interpolation]
	out, in := k.Keys[i].Shape.Out, k.Keys[i+1].Shape.In
	if interpolation == "smooth" {
		switch {
		case len(in) == 1 || len(in) == len(k.Keys[i].Value): // no slope at the far end is automatic
			return 1, fmt.Sprint(out, in)
		case schema.InterpolationAfter(k.Keys, k.Interpolation, i+1) == "step":
			return 1, fmt.Sprint(out, in, "level")
		case len(out)+len(in) > 0:
			return ahead, fmt.Sprint(out, in)
		}
	}
	if interpolation != k.Interpolation {
		return ahead, interpolation
	}
	return ahead, ""
}

// varying says which components ever change. One that does not is folded away, and what is left may round otherwise.
func varying(k schema.Keyframes) []bool {
	varies := make([]bool, len(k.Keys[0].Value))
	for c, first := range k.Keys[0].Value {
		for i := 0; i < len(k.Keys) && !varies[c]; i++ {
			terms := schema.Segment(k.Keys, k.Interpolation, i, c)
			varies[c] = terms[0] != first || slices.ContainsFunc(terms[1:], func(term float64) bool { return term != 0 })
		}
	}
	return varies
}

// scriptTrack hashes the rows that have been reached.
func scriptTrack(t *resolve.ScriptTable, fps float64) track {
	words, width := t.Rows.Table.Words, t.Rows.Width
	chain, link := make([]Digest, len(words)/width), Digest{}
	for i := range chain {
		link = sha256.Sum256(fmt.Appendf(link[:], "%v", words[i*width:][:width]))
		chain[i] = link
	}
	return func(seconds float64) Digest {
		// A shape moves towards the next frame's value, and its speed is measured a little beyond that.
		const ahead = 2
		frame := math.Floor(max(seconds, 0)*fps) + ahead
		return chain[sort.Search(len(chain), func(i int) bool { return float64(words[i*width]) > frame })-1]
	}
}
