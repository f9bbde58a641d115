package widget

import (
	"github.com/go-gl/gl/all-core/gl"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/glutil"
	"mote/internal/ui/theme"
)

const vertexSource = `#version 330 core
uniform vec2 screen;
uniform float stretch;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 tint;
out vec2 fragmentUV;
out vec4 fragmentTint;
void main() {
	fragmentUV = uv * vec2(1, stretch);
	fragmentTint = tint;
	gl_Position = vec4(position / screen * vec2(2, -2) + vec2(-1, 1), 0, 1);
}`

const fragmentSource = `#version 330 core
uniform sampler2D picture;
in vec2 fragmentUV;
in vec4 fragmentTint;
out vec4 color;
void main() { color = fragmentTint * texture(picture, fragmentUV); }`

// glyphTexture stands for the glyphs in imgui's commands, whichever context holds them.
const glyphTexture = imgui.TextureID(1<<32 - 1)

// PictureTexture stands for one of the viewport's pictures, whose texture is not known until the interface is drawn.
func PictureTexture(slot int) imgui.TextureID { return glyphTexture - 1 - imgui.TextureID(slot) }

// Triangles draws imgui's triangles with OpenGL 3.3.
type Triangles struct {
	program, array, vertices, indices, glyphs uint32
	screen, stretch                           int32
	uploaded                                  bool
}

// NewTriangles makes its program and buffers in the current GL context.
func NewTriangles(io imgui.IO) (*Triangles, error) {
	program, err := glutil.Program("interface", glutil.Vertex(vertexSource), glutil.Fragment(fragmentSource))
	if err != nil {
		return nil, err
	}
	t := &Triangles{program: program, screen: gl.GetUniformLocation(program, gl.Str("screen\x00"))}
	t.stretch = gl.GetUniformLocation(program, gl.Str("stretch\x00"))
	// Indices are 16 bits, so a large graph is drawn in parts, each from its own first vertex.
	io.SetBackendFlags(imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)

	gl.GenVertexArrays(1, &t.array)
	gl.GenBuffers(1, &t.vertices)
	gl.GenBuffers(1, &t.indices)
	gl.BindVertexArray(t.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, t.vertices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, t.indices)
	stride, position, uv, tint := imgui.VertexBufferLayout()
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, int32(stride), uintptr(position))
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, int32(stride), uintptr(uv))
	gl.VertexAttribPointerWithOffset(2, 4, gl.UNSIGNED_BYTE, true, int32(stride), uintptr(tint))
	for attribute := range uint32(3) {
		gl.EnableVertexAttribArray(attribute)
	}
	gl.BindVertexArray(0)

	gl.GenTextures(1, &t.glyphs)
	gl.BindTexture(gl.TEXTURE_2D, t.glyphs)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteriv(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_RGBA, &(&[4]int32{gl.ONE, gl.ONE, gl.ONE, gl.RED})[0])
	return t, nil
}

// upload makes the glyphs' texture current with their sheet.
func (t *Triangles) upload(sheet *glyphSheet) {
	if sheet.changed || !t.uploaded {
		gl.BindTexture(gl.TEXTURE_2D, t.glyphs)
		gl.TexImage2D(
			gl.TEXTURE_2D,
			0,
			gl.R8,
			int32(sheet.Stride),
			int32(sheet.Rect.Dy()),
			0,
			gl.RED,
			gl.UNSIGNED_BYTE,
			gl.Ptr(sheet.Pix),
		)
		sheet.changed, t.uploaded = false, true
	}
}

// Draw fills a framebuffer of width by height pixels with the last frame of the interface.
// pictures are the textures that PictureTexture stands for. One that is 0 is left out.
func (t *Triangles) Draw(ui *Context, width, height int, pictures []uint32) {
	data, sheet, size := imgui.RenderedDrawData(), &ui.Fonts.sheet, ui.Size
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.ClearColor(theme.Canvas.Channels())
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.Enable(gl.SCISSOR_TEST)
	gl.UseProgram(t.program)
	gl.Uniform2f(t.screen, size.X, size.Y)
	gl.ActiveTexture(gl.TEXTURE0)
	t.upload(sheet)
	gl.BindVertexArray(t.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, t.vertices)

	scaleX, scaleY := float32(width)/size.X, float32(height)/size.Y
	for _, list := range data.CommandLists() {
		vertices, vertexBytes := list.VertexBuffer()
		gl.BufferData(gl.ARRAY_BUFFER, vertexBytes, vertices, gl.STREAM_DRAW)
		indices, indexBytes := list.IndexBuffer()
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, indexBytes, indices, gl.STREAM_DRAW)
		for _, command := range list.Commands() {
			clip := command.ClipRect()
			if clip.Z <= clip.X || clip.W <= clip.Y || command.ElementCount() == 0 {
				continue
			}
			left, right := int32(clip.X*scaleX+0.5), int32(clip.Z*scaleX+0.5)
			top, bottom := int32(clip.Y*scaleY+0.5), int32(clip.W*scaleY+0.5)
			gl.Scissor(left, int32(height)-bottom, right-left, bottom-top)
			texture, stretch := uint32(command.TextureID()), float32(1)
			if command.TextureID() == glyphTexture {
				texture, stretch = t.glyphs, float32(sheet.baked)/float32(sheet.Rect.Dy())
			}
			if slot := uint64(PictureTexture(0) - command.TextureID()); slot < uint64(len(pictures)) {
				texture = pictures[slot]
				if texture == 0 {
					continue
				}
			}
			gl.BindTexture(gl.TEXTURE_2D, texture)
			gl.Uniform1f(t.stretch, stretch)
			gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, int32(command.ElementCount()), gl.UNSIGNED_SHORT,
				uintptr(command.IndexOffset()*imgui.IndexBufferLayout()), int32(command.VertexOffset()))
		}
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.BindVertexArray(0)
}

// Close frees what it holds in the GL context.
func (t *Triangles) Close() {
	gl.DeleteProgram(t.program)
	gl.DeleteVertexArrays(1, &t.array)
	gl.DeleteBuffers(1, &t.vertices)
	gl.DeleteBuffers(1, &t.indices)
	gl.DeleteTextures(1, &t.glyphs)
}
