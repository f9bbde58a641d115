package play

import (
	"errors"
	"slices"

	"mote/internal/shaders"
	"mote/internal/triangles"
)

// ErrNoMaterial is the error for a material whose effect has been unloaded or reloaded, or that was never of that world.
var ErrNoMaterial = errors.New("the material is not of an effect that is loaded in this world")

// WordsInRow is the length of a row of [DrawList.Words] and of [Material.Numbers], both of which have whole rows. Upload
// each as a texture with four unsigned integers in a texel, such as GL_RGBA32UI, and so a quarter as wide, with no filtering.
const WordsInRow = 4 * shaders.HostRow

// Material is what a renderer with shaders draws a batch with. All instances of an effect share its materials, whatever their
// parameters. It never changes, and lasts until its effect is unloaded or reloaded.
type Material struct {
	ID ID
	// Node is the id of the effect's renderer that it belongs to.
	Node string
	// GLSL goes after the #version line of a fragment shader, in GLSL 3.30 or ES 3.00. It defines this function, which gives a
	// pixel's colour from the attributes of a [Vertex], its tag, and the depth of the solid behind it:
	//
	//	vec4 moteShade(vec3 position, vec3 normal, vec2 uv, vec4 color, vec4 tag, float solidDepth)
	//
	// It declares the samplers motePicture, for the batch's texture, moteWords, moteNumbers, and one for each of Textures.
	GLSL string
	// Textures go to moteTexture0, moteTexture1 and so on. Some hold numbers, which keep best in the format [Linear16].
	Textures []Texture
	// Numbers go to moteNumbers; see [WordsInRow].
	Numbers []uint32
}

// Materials lists the IDs of all that the effect can draw with, so that a game can compile them when it loads the effect.
func (e Effect) Materials() ([]ID, error) {
	l, err := e.find()
	if err != nil {
		return nil, err
	}
	var ids []ID
	for _, skin := range l.skins().Layers {
		if skin.Material != nil {
			ids = append(ids, ID(skin.Material.ID))
		}
	}
	return ids, nil
}

// Material returns the one that has an ID. It is made on each call, so keep what you build from it.
func (w *World) Material(id ID) (Material, error) {
	for _, e := range w.effects {
		for _, skin := range e.skins().Layers {
			if skin.Material != nil && ID(skin.Material.ID) == id {
				return materialOf(skin.Material), nil
			}
		}
	}
	return Material{}, ErrNoMaterial
}

func materialOf(m *triangles.Material) Material {
	made := Material{ID: ID(m.ID), Node: m.Node, GLSL: m.Code.GLSL(), Numbers: slices.Clone(m.Numbers)}
	for _, page := range m.Textures {
		made.Textures = append(made.Textures, textureOf(page))
	}
	return made
}
