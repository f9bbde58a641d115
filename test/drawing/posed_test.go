package drawing

import (
	"os"
	"path/filepath"
	"testing"

	"mote/internal/asset/mesh/meshtest"
)

func TestPosedModelsLookAsInTheEditor(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "smooth.gltf"), meshtest.Column(true), 0o600))
	check(t, os.WriteFile(filepath.Join(folder, "faceted.gltf"), meshtest.Column(false), 0o600))
	columns := func(draws string) string {
		return scene("point", `"rate": 4, "lifetime": 9, "position": [-1.5, -0.5, 0], "velocity": [3, 0, 0]`,
			"mesh", `"size": 0.4, `+draws)
	}
	const ownTime = `"animation": "sway", "animation_time": {"link": "count"}`
	compare(t, folder, []shot{
		// A game finds light for each vertex, which would darken so coarse a smooth model.
		{name: "smooth", seconds: 0.9, most: 0.05, text: columns(`"mesh": "smooth.gltf", "lighting": 0, ` + ownTime)},
		{name: "mirrored", seconds: 0.9, most: 0.05, text: columns(`"mesh": "faceted.gltf", "scale": [-1, 1, 1], ` + ownTime)},
		{
			// The game plays the clip, and the editor moves the rest pose as far.
			name: "slid", seconds: 0.9, most: 0.05, text: columns(`"mesh": "faceted.gltf", "animation": "slide", "animation_time": 2.5`),
			inEditor: scene("point", `"rate": 4, "lifetime": 9, "position": [-1.1, -0.5, 0], "velocity": [3, 0, 0]`,
				"mesh", `"size": 0.4, "mesh": "faceted.gltf"`),
		},
	})
}
