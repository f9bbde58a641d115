package robustness

import (
	"testing"

	"mote/internal/compile"
	"mote/internal/nodes"
	"mote/internal/playfile"
)

// Encode loads what it writes, so this finds a check of the loader's that refuses the compiler's own work.
func TestRandomGraphsPassTheLoadersChecks(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		p, problems := compile.Playable(nodes.All, randomDocument(seed), compile.Options{File: "random.mote"})
		if p == nil {
			t.Errorf("seed %d: %v", seed, problems)
		} else if _, err := playfile.Encode(p); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
