package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryCommandThatSimulatesKeepsToMaxParticles(t *testing.T) {
	path, folder := written(t, "a.mote", redSquare), t.TempDir()
	for _, backend := range []string{"cpu", "gpu"} {
		common := []string{path, "--backend", backend, "--set", "jet.batch=12", "--max-particles"}
		for _, command := range [][]string{
			{"dump", "--time", "0"},
			{"bench", "--time", "0"},
			{"render", "--time", "0", "-o", filepath.Join(folder, "a.png")},
			{"bake", "-o", filepath.Join(folder, "a.motecache")},
			{"export", "--format", "ply", "-o", filepath.Join(folder, "a####.ply")},
		} {
			if _, said := mote(t, 1, append(append(command, common...), "11")...); !strings.Contains(said, `"jet"`) ||
				!strings.Contains(said, "limit of 11 ") {
				t.Errorf("%s on the %s says %s", command[0], backend, said)
			}
		}
		mote(t, 0, append(append([]string{"dump", "--time", "0"}, common...), "12")...)
	}
}
