package drawing

import (
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/glutil"
	"mote/play"
)

// These are the shaders of docs/runtime-drawing.md.
const (
	vertexShader = `#version 330 core
		uniform mat4 worldToClip;
		layout(location = 0) in vec3 position;
		layout(location = 1) in vec2 uv;
		layout(location = 2) in vec4 color;
		layout(location = 3) in vec3 normal;
		layout(location = 4) in vec4 tag;
		out vec2 at;
		out vec3 place, facing;
		out vec4 tint, tagged;
		void main() {
			gl_Position = worldToClip * vec4(position, 1.0);
			at = uv; tint = color; place = position; facing = normal; tagged = tag;
		}`
	fragmentShader = `#version 330 core
		uniform sampler2D picture;
		uniform bool cutOut;
		in vec2 at;
		in vec4 tint;
		out vec4 result;
		void main() {
			result = tint * texture(picture, at);
			if (cutOut) {
				if (result.a < 0.5) discard;
				result /= result.a;
			}
		}`
)

// samples is how many times finer than its picture the host draws, each way, to smooth the edges.
const samples = 2

// host is the least renderer that a game needs. Its objects go with the test's context.
type host struct {
	program, array, framebuffer uint32
	buffers                     [3]uint32 // of vertices, indices and tags
}

func newHost() *host {
	h := &host{program: must(glutil.Program("host", glutil.Vertex(vertexShader), glutil.Fragment(fragmentShader)))}
	gl.GenVertexArrays(1, &h.array)
	gl.GenBuffers(3, &h.buffers[0])
	gl.BindVertexArray(h.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, h.buffers[0])
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, h.buffers[1])
	var v play.Vertex
	offsets := []uintptr{unsafe.Offsetof(v.Position), unsafe.Offsetof(v.UV), unsafe.Offsetof(v.Color), unsafe.Offsetof(v.Normal)}
	for i, offset := range offsets {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), []int32{3, 2, 4, 3}[i], gl.FLOAT, false, int32(unsafe.Sizeof(v)), offset)
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, h.buffers[2])
	gl.VertexAttribPointerWithOffset(tagAttribute, 4, gl.FLOAT, false, 0, 0)

	gl.GenFramebuffers(1, &h.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.framebuffer)
	for attachment, format := range map[uint32]uint32{gl.COLOR_ATTACHMENT0: gl.RGBA32F, gl.DEPTH_ATTACHMENT: gl.DEPTH_COMPONENT32F} {
		var buffer uint32
		gl.GenRenderbuffers(1, &buffer)
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorage(gl.RENDERBUFFER, format, samples*width, samples*height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	return h
}

// upload leaves the texture bound.
func upload(w *play.World, id play.ID, format play.PixelFormat) (name uint32) {
	texture, pixels := must(w.Texture(id)), must(w.Pixels(nil, id, format))
	stored, channel := int32(gl.SRGB8_ALPHA8), uint32(gl.UNSIGNED_BYTE)
	if format == play.Linear16 {
		stored, channel = gl.RGBA16, gl.UNSIGNED_SHORT
	}
	gl.GenTextures(1, &name)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, stored, int32(texture.Width), int32(texture.Height), 0, gl.RGBA, channel, gl.Ptr(pixels))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 4)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	wraps := []int32{play.Repeat: gl.REPEAT, play.Clamp: gl.CLAMP_TO_EDGE, play.Mirror: gl.MIRRORED_REPEAT}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[texture.WrapU])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[texture.WrapV])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	if texture.Nearest {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	return name
}

func uniform(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func setBlend(blend play.Blend) {
	gl.BlendEquation(gl.FUNC_ADD)
	switch blend {
	case play.Multiply:
		gl.BlendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	case play.Subtract:
		gl.BlendEquation(gl.FUNC_REVERSE_SUBTRACT)
		gl.BlendFunc(gl.ONE, gl.ONE)
	default:
		gl.BlendFunc(gl.ONE, []uint32{gl.ZERO, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA, gl.ONE}[blend])
	}
}

// draw returns linear, premultiplied RGBA, top row first. It culls back faces, so a triangle that is wound wrongly is missed.
func (h *host) draw(w *play.World, list *play.DrawList, worldToClip mgl32.Mat4, camera *play.Camera) []float32 {
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.framebuffer)
	gl.Viewport(0, 0, samples*width, samples*height)
	gl.BindVertexArray(h.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, h.buffers[0])
	if len(list.Indices) > 0 {
		gl.BufferData(gl.ARRAY_BUFFER, len(list.Vertices)*int(unsafe.Sizeof(play.Vertex{})), gl.Ptr(list.Vertices), gl.STREAM_DRAW)
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 4*len(list.Indices), gl.Ptr(list.Indices), gl.STREAM_DRAW)
	}
	gl.DepthMask(true)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	if list.Options.NoDepthBuffer {
		gl.Disable(gl.DEPTH_TEST)
	} else {
		gl.Enable(gl.DEPTH_TEST)
	}
	gl.DepthFunc(gl.LEQUAL)

	textures, shading := map[play.ID]uint32{}, newShading(w, list, h.buffers[2], worldToClip, camera)
	defer shading.close()
	for _, batch := range list.Batches {
		program := h.program
		if batch.Material != 0 {
			program = shading.use(batch)
		}
		gl.UseProgram(program)
		gl.UniformMatrix4fv(uniform(program, "worldToClip"), 1, false, &worldToClip[0])
		if textures[batch.Texture] == 0 {
			textures[batch.Texture] = upload(w, batch.Texture, play.SRGB8)
		}
		gl.BindTexture(gl.TEXTURE_2D, textures[batch.Texture])
		gl.DepthMask(batch.Blend <= play.CutOut)
		setBlend(batch.Blend)
		gl.Uniform1i(uniform(program, "cutOut"), map[play.Blend]int32{play.CutOut: 1}[batch.Blend])
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(batch.IndexCount), gl.UNSIGNED_INT, uintptr(4*batch.FirstIndex))
	}
	for _, name := range textures {
		gl.DeleteTextures(1, &name)
	}

	fine, light := make([]float32, 4*samples*samples*width*height), make([]float32, 4*width*height)
	gl.ReadPixels(0, 0, samples*width, samples*height, gl.RGBA, gl.FLOAT, gl.Ptr(fine))
	for i, value := range fine {
		x, y := i/4%(samples*width)/samples, height-1-i/4/(samples*width)/samples
		light[4*(y*width+x)+i%4] += max(value, 0) / (samples * samples)
	}
	return light
}
