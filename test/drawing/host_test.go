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
		out vec2 at;
		out vec4 tint;
		void main() { gl_Position = worldToClip * vec4(position, 1.0); at = uv; tint = color; }`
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
	buffers                     [2]uint32
}

func newHost() *host {
	h := &host{program: must(glutil.Program("host", glutil.Vertex(vertexShader), glutil.Fragment(fragmentShader)))}
	gl.GenVertexArrays(1, &h.array)
	gl.GenBuffers(2, &h.buffers[0])
	gl.BindVertexArray(h.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, h.buffers[0])
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, h.buffers[1])
	var v play.Vertex
	for i, offset := range []uintptr{unsafe.Offsetof(v.Position), unsafe.Offsetof(v.UV), unsafe.Offsetof(v.Color)} {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), []int32{3, 2, 4}[i], gl.FLOAT, false, int32(unsafe.Sizeof(v)), offset)
	}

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

func upload(w *play.World, id play.ID) (name uint32) {
	texture, pixels := must(w.Texture(id)), must(w.Pixels(nil, id, play.SRGB8))
	gl.GenTextures(1, &name)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, int32(texture.Width), int32(texture.Height), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels))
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

// draw returns linear, premultiplied RGBA, top row first. It culls back faces, so a triangle that is wound wrongly is missed.
func (h *host) draw(w *play.World, list *play.DrawList, worldToClip mgl32.Mat4) []float32 {
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.framebuffer)
	gl.Viewport(0, 0, samples*width, samples*height)
	gl.UseProgram(h.program)
	gl.UniformMatrix4fv(gl.GetUniformLocation(h.program, gl.Str("worldToClip\x00")), 1, false, &worldToClip[0])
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

	textures := map[play.ID]uint32{}
	for _, batch := range list.Batches {
		if textures[batch.Texture] == 0 {
			textures[batch.Texture] = upload(w, batch.Texture)
		}
		gl.BindTexture(gl.TEXTURE_2D, textures[batch.Texture])
		gl.DepthMask(batch.Blend <= play.CutOut)
		gl.BlendFunc(gl.ONE, []uint32{gl.ZERO, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA, gl.ONE}[batch.Blend])
		gl.Uniform1i(gl.GetUniformLocation(h.program, gl.Str("cutOut\x00")), map[play.Blend]int32{play.CutOut: 1}[batch.Blend])
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(batch.IndexCount), gl.UNSIGNED_INT, uintptr(4*batch.FirstIndex))
	}
	for _, name := range textures {
		gl.DeleteTextures(1, &name)
	}

	fine, light := make([]float32, 4*samples*samples*width*height), make([]float32, 4*width*height)
	gl.ReadPixels(0, 0, samples*width, samples*height, gl.RGBA, gl.FLOAT, gl.Ptr(fine))
	for i, value := range fine {
		x, y := i/4%(samples*width)/samples, height-1-i/4/(samples*width)/samples
		light[4*(y*width+x)+i%4] += value / (samples * samples)
	}
	return light
}
