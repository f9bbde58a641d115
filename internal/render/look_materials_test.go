package render_test

import (
	"image/color"
	"testing"
)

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

// drawQuad draws a square from -1 to 1 with an OBJ material. q.png has the four colours, and the other pictures two columns.
func (s *stage) drawQuad(material string) shot {
	s.Helper()
	s.folder = s.TempDir()
	s.paintQuarters()
	black, solidWhite := color.NRGBA{0, 0, 0, 255}, color.NRGBA{255, 255, 255, 255}
	s.paint("left.png", 2, solidWhite, black, solidWhite, black)
	s.paint("grey.png", 2, color.NRGBA{51, 51, 51, 255}, solidWhite, color.NRGBA{51, 51, 51, 255}, solidWhite)
	s.write("a.mtl", []byte("newmtl m\n"+material))
	s.write("a.obj", []byte("mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"+
		"usemtl m\nf 1/1 2/2 3/3 4/4\n"))
	return s.draw(headlight + solid(`"size": 1`, `"mesh": "a.obj"`))
}

func TestOBJTransparency(t *testing.T) {
	s := newStage(t)
	s.drawQuad("Tr 0.75").has(0, 0, whiteAt(0.25))
	s.drawQuad("Kd 1 0 0\nmap_d left.png").has(-0.75, 0, red).has(0.75, 0, rgba{})
	s.drawQuad("map_d grey.png").has(-0.75, 0, whiteAt(0.2)).has(0.75, 0, white)
	s.drawQuad("map_Kd q.png\nmap_d left.png").has(-0.75, 0.75, red).has(-0.75, -0.75, blue).has(0.75, 0.75, rgba{})
	s.drawQuad("map_Kd q.png\nmap_d q.png").hasQuarters(0.5)
}

func TestOBJMapsAreTiledApart(t *testing.T) {
	s := newStage(t)
	s.drawQuad("map_Kd -s 2 2 q.png").has(0.25, 0.75, red).has(-0.25, -0.25, green)
	s.drawQuad("map_Kd -o 0 0.5 q.png").has(-0.5, 0.5, blue).has(-0.5, -0.5, red)
	s.drawQuad("map_Kd -s 2 2 q.png\nmap_d left.png").has(-0.75, 0.75, red).has(-0.25, 0.75, green).has(0.75, 0.75, rgba{})
	s.drawQuad("Kd 0 0 0\nKe 0 1 0").has(0, 0, green)
	s.drawQuad("map_Kd left.png\nmap_Ke -o 0.5 0 q.png").has(0.5, 0.5, red)
}
