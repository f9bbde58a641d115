package render_test

import "testing"

func TestAnUnlitMaterialIgnoresTheLight(t *testing.T) {
	const night = `"light": [0, 0, 0], "ambient": [0, 0, 0]`
	const unlit = `"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "emissiveFactor": [0, 1, 0],
		"extensions": {"KHR_materials_unlit": {}}`
	s := newStage(t)
	for _, c := range []struct {
		material, inputs string
		want             rgba
	}{
		{unlit, `"gloss": 1`, red},
		{unlit, `"texture": "square"`, red},
		{`"doubleSided": true`, `"gloss": 0`, rgba{0, 0, 0, 1}},
	} {
		s.folder = t.TempDir()
		s.writeSquare(1, c.material, ``)
		s.drawBoth(node("night", "scene.picture", night)+solid(`"size": 1`, `"mesh": "a.gltf", `+c.inputs)).has(0, 0, c.want)
	}
}
