package drawing

import (
	"strconv"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/glutil"
	"mote/play"
)

// materialMain follows a material's GLSL. It turns the depth buffer's value into a distance along the camera's forward.
const materialMain = `
	uniform highp sampler2D solids;
	uniform mat4 clipToWorld;
	uniform vec4 cameraPlane;
	in vec2 at;
	in vec3 place, facing;
	in vec4 tint, tagged;
	out vec4 result;
	void main() {
		float depth = texelFetch(solids, ivec2(gl_FragCoord.xy), 0).x;
		vec4 solid = clipToWorld * vec4(2.0 * vec3(gl_FragCoord.xy / vec2(textureSize(solids, 0)), depth) - 1.0, 1);
		result = moteShade(place, facing, at, tint, tagged, depth < 1.0 ? dot(cameraPlane, solid / solid.w) : 1e9);
	}`

const tagAttribute = 4

// The texture units. The batch's own texture has the first.
const (
	wordsUnit = 1 + iota
	numbersUnit
	solidsUnit
	firstMaterialUnit
)

// shading is what a host adds in order to draw with materials. A game would keep its programs and textures between frames.
type shading struct {
	world       *play.World
	clipToWorld mgl32.Mat4
	cameraPlane mgl32.Vec4
	programs    map[play.ID]uint32
	bound       map[play.ID][]uint32 // a material's numbers, and then its textures
	textures    []uint32
	hasSolids   bool
}

func newShading(w *play.World, list *play.DrawList, tags uint32, worldToClip mgl32.Mat4, camera *play.Camera) *shading {
	forward := mgl32.Vec3(camera.Forward).Normalize()
	s := &shading{
		world: w, clipToWorld: worldToClip.Inv(), cameraPlane: forward.Vec4(-forward.Dot(camera.Position)),
		programs: map[play.ID]uint32{}, bound: map[play.ID][]uint32{},
	}
	gl.DisableVertexAttribArray(tagAttribute)
	if len(list.Tags) > 0 {
		gl.EnableVertexAttribArray(tagAttribute)
		gl.BindBuffer(gl.ARRAY_BUFFER, tags)
		gl.BufferData(gl.ARRAY_BUFFER, 16*len(list.Tags), gl.Ptr(list.Tags), gl.STREAM_DRAW)
		s.uploadWords(wordsUnit, list.Words)
		s.copySolids()
	}
	gl.ActiveTexture(gl.TEXTURE0)
	return s
}

func (s *shading) unfiltered(unit uint32) (name uint32) {
	gl.GenTextures(1, &name)
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	s.textures = append(s.textures, name)
	return name
}

func (s *shading) uploadWords(unit uint32, words []uint32) uint32 {
	name := s.unfiltered(unit)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, play.WordsInRow/4, int32(len(words)/play.WordsInRow), 0,
		gl.RGBA_INTEGER, gl.UNSIGNED_INT, gl.Ptr(words))
	return name
}

func (s *shading) copySolids() {
	s.unfiltered(solidsUnit)
	gl.CopyTexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 0, 0, samples*width, samples*height, 0)
}

// use binds all that a batch's material reads but the batch's own texture, and returns its program.
func (s *shading) use(batch play.Batch) uint32 {
	// The effect's own solids come first, and what follows them can fade before them.
	if batch.Blend > play.CutOut && !s.hasSolids {
		s.copySolids()
		s.hasSolids = true
	}
	if s.programs[batch.Material] == 0 {
		s.prepare(must(s.world.Material(batch.Material)))
	}
	for i, name := range s.bound[batch.Material] {
		unit := uint32(firstMaterialUnit + i - 1)
		if i == 0 {
			unit = numbersUnit
		}
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		gl.BindTexture(gl.TEXTURE_2D, name)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	return s.programs[batch.Material]
}

func (s *shading) prepare(m play.Material) {
	link := func(version string) uint32 {
		return must(glutil.Program(m.Node, glutil.Vertex(version+vertexShader[len("#version 330 core"):]),
			glutil.Fragment(version+"\n"+m.GLSL+materialMain)))
	}
	// A driver that lacks this extension cannot tell whether the material is valid on phones and the web.
	if glutil.HasExtension("GL_ARB_ES3_compatibility") {
		gl.DeleteProgram(link("#version 300 es"))
	}
	program := link("#version 330 core")
	gl.UseProgram(program)
	for name, unit := range map[string]int32{"moteWords": wordsUnit, "moteNumbers": numbersUnit, "solids": solidsUnit} {
		gl.Uniform1i(uniform(program, name), unit)
	}
	gl.UniformMatrix4fv(uniform(program, "clipToWorld"), 1, false, &s.clipToWorld[0])
	gl.Uniform4fv(uniform(program, "cameraPlane"), 1, &s.cameraPlane[0])
	s.programs[m.ID], s.bound[m.ID] = program, []uint32{s.uploadWords(numbersUnit, m.Numbers)}
	for i, texture := range m.Textures {
		gl.Uniform1i(uniform(program, "moteTexture"+strconv.Itoa(i)), int32(firstMaterialUnit+i))
		name := upload(s.world, texture.ID, play.Linear16)
		s.bound[m.ID], s.textures = append(s.bound[m.ID], name), append(s.textures, name)
	}
}

func (s *shading) close() {
	for _, name := range s.textures {
		gl.DeleteTextures(1, &name)
	}
	for _, program := range s.programs {
		gl.DeleteProgram(program)
	}
}
