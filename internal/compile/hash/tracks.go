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
	// A component that never changes is folded away, and what is left may round otherwise.
	varies := make([]bool, len(k.Keys[0].Value))
	for c, first := range k.Keys[0].Value {
		varies[c] = slices.ContainsFunc(k.Keys, func(other schema.Key) bool { return other.Value[c] != first })
	}
	chain, link := make([]Digest, len(k.Keys)), sha256.Sum256(fmt.Append(nil, k.Interpolation, varies))
	for i, each := range k.Keys {
		link = sha256.Sum256(fmt.Appendf(nil, "%x %v %v", link, each.X, each.Value))
		chain[i] = link
	}
	ahead := map[string]int{"linear": 1, "smooth": 2}[k.Interpolation]
	return func(seconds float64) Digest {
		reached := k.Reached(seconds)
		if reached == 0 {
			return chain[0]
		}
		return chain[min(reached+ahead, len(chain))-1]
	}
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
