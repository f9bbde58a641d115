//nolint:revive // OpenGL documents these calls
package gl

import "unsafe"

//go:wasmimport gl ActiveTexture
func ActiveTexture(texture uint32)

//go:wasmimport gl AttachShader
func AttachShader(program, shader uint32)

//go:wasmimport gl BindBuffer
func BindBuffer(target, buffer uint32)

//go:wasmimport gl BindBufferBase
func BindBufferBase(target, index, buffer uint32)

//go:wasmimport gl BindFramebuffer
func BindFramebuffer(target, framebuffer uint32)

//go:wasmimport gl BindRenderbuffer
func BindRenderbuffer(target, renderbuffer uint32)

//go:wasmimport gl BindTexture
func BindTexture(target, texture uint32)

//go:wasmimport gl BindVertexArray
func BindVertexArray(array uint32)

//go:wasmimport gl BlendColor
func BlendColor(red, green, blue, alpha float32)

//go:wasmimport gl BlendEquation
func BlendEquation(mode uint32)

//go:wasmimport gl BlendFunc
func BlendFunc(source, destination uint32)

//go:wasmimport gl BlitFramebuffer
func BlitFramebuffer(fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1 int32, mask, filter uint32)

//go:wasmimport gl BufferData
//go:noescape
func bufferData(target uint32, size int32, data unsafe.Pointer, usage uint32)

//go:wasmimport gl CheckFramebufferStatus
func CheckFramebufferStatus(target uint32) uint32

//go:wasmimport gl Clear
func Clear(mask uint32)

//go:wasmimport gl ClearColor
func ClearColor(red, green, blue, alpha float32)

//go:wasmimport gl ClearDepth
func ClearDepth(depth float64)

//go:wasmimport gl ClipControl
func ClipControl(origin, depth uint32)

//go:wasmimport gl ColorMask
func ColorMask(red, green, blue, alpha bool)

//go:wasmimport gl CompileShader
func CompileShader(shader uint32)

//go:wasmimport gl CreateProgram
func CreateProgram() uint32

//go:wasmimport gl CreateShader
func CreateShader(kind uint32) uint32

//go:wasmimport gl DeleteBuffers
//go:noescape
func DeleteBuffers(count int32, names *uint32)

//go:wasmimport gl DeleteFramebuffers
//go:noescape
func DeleteFramebuffers(count int32, names *uint32)

//go:wasmimport gl DeleteProgram
func DeleteProgram(program uint32)

//go:wasmimport gl DeleteRenderbuffers
//go:noescape
func DeleteRenderbuffers(count int32, names *uint32)

//go:wasmimport gl DeleteShader
func DeleteShader(shader uint32)

//go:wasmimport gl DeleteTextures
//go:noescape
func DeleteTextures(count int32, names *uint32)

//go:wasmimport gl DeleteVertexArrays
//go:noescape
func DeleteVertexArrays(count int32, names *uint32)

//go:wasmimport gl CullFace
func CullFace(side uint32)

//go:wasmimport gl DepthFunc
func DepthFunc(test uint32)

//go:wasmimport gl DepthMask
func DepthMask(writes bool)

//go:wasmimport gl Disable
func Disable(capability uint32)

//go:wasmimport gl DrawArrays
func DrawArrays(mode uint32, first, count int32)

//go:wasmimport gl DrawArraysInstanced
func DrawArraysInstanced(mode uint32, first, count, instances int32)

//go:wasmimport gl DrawBuffer
func DrawBuffer(buffer uint32)

//go:wasmimport gl DrawBuffers
//go:noescape
func DrawBuffers(count int32, buffers *uint32)

//go:wasmimport gl Enable
func Enable(capability uint32)

//go:wasmimport gl EnableVertexAttribArray
func EnableVertexAttribArray(index uint32)

//go:wasmimport gl FramebufferRenderbuffer
func FramebufferRenderbuffer(target, attachment, kind, renderbuffer uint32)

//go:wasmimport gl FramebufferTexture2D
func FramebufferTexture2D(target, attachment, kind, texture uint32, level int32)

//go:wasmimport gl GenBuffers
//go:noescape
func GenBuffers(count int32, names *uint32)

//go:wasmimport gl GenFramebuffers
//go:noescape
func GenFramebuffers(count int32, names *uint32)

//go:wasmimport gl GenRenderbuffers
//go:noescape
func GenRenderbuffers(count int32, names *uint32)

//go:wasmimport gl GenTextures
//go:noescape
func GenTextures(count int32, names *uint32)

//go:wasmimport gl GenVertexArrays
//go:noescape
func GenVertexArrays(count int32, names *uint32)

//go:wasmimport gl GenerateMipmap
func GenerateMipmap(target uint32)

//go:wasmimport gl GetError
func GetError() uint32

//go:wasmimport gl GetIntegerv
//go:noescape
func GetIntegerv(name uint32, values *int32)

//go:wasmimport gl GetProgramInfoLog
//go:noescape
func GetProgramInfoLog(program uint32, room int32, length *int32, log *uint8)

//go:wasmimport gl GetProgramiv
//go:noescape
func GetProgramiv(program, name uint32, value *int32)

//go:wasmimport gl GetShaderInfoLog
//go:noescape
func GetShaderInfoLog(shader uint32, room int32, length *int32, log *uint8)

//go:wasmimport gl GetShaderiv
//go:noescape
func GetShaderiv(shader, name uint32, value *int32)

//go:wasmimport gl GetUniformBlockIndex
//go:noescape
func GetUniformBlockIndex(program uint32, name *uint8) uint32

//go:wasmimport gl GetUniformLocation
//go:noescape
func GetUniformLocation(program uint32, name *uint8) int32

//go:wasmimport gl LinkProgram
func LinkProgram(program uint32)

//go:wasmimport gl PolygonOffset
func PolygonOffset(factor, units float32)

//go:wasmimport gl ReadBuffer
func ReadBuffer(buffer uint32)

//go:wasmimport gl ReadPixels
//go:noescape
func ReadPixels(x, y, width, height int32, layout, kind uint32, pixels unsafe.Pointer)

//go:wasmimport gl RenderbufferStorageMultisample
func RenderbufferStorageMultisample(target uint32, samples int32, format uint32, width, height int32)

//go:wasmimport gl Scissor
func Scissor(x, y, width, height int32)

//go:wasmimport gl ShaderSource
//go:noescape
func shaderSource(shader uint32, source *uint8)

//go:wasmimport gl TexImage2D
//go:noescape
func TexImage2D(target uint32, level, format, width, height, border int32, layout, kind uint32, pixels unsafe.Pointer)

//go:wasmimport gl TexImage3D
//go:noescape
func TexImage3D(target uint32, level, format, width, height, depth, border int32, layout, kind uint32, pixels unsafe.Pointer)

//go:wasmimport gl TexParameteri
func TexParameteri(target, name uint32, value int32)

//go:wasmimport gl TexSubImage2D
//go:noescape
func TexSubImage2D(target uint32, level, x, y, width, height int32, layout, kind uint32, pixels unsafe.Pointer)

//go:wasmimport gl TexSubImage3D
//go:noescape
func TexSubImage3D(target uint32, level, x, y, z, width, height, depth int32, layout, kind uint32, pixels unsafe.Pointer)

//go:wasmimport gl Uniform1f
func Uniform1f(location int32, x float32)

//go:wasmimport gl Uniform1i
func Uniform1i(location, x int32)

//go:wasmimport gl Uniform1ui
func Uniform1ui(location int32, x uint32)

//go:wasmimport gl Uniform2f
func Uniform2f(location int32, x, y float32)

//go:wasmimport gl Uniform3i
func Uniform3i(location, x, y, z int32)

//go:wasmimport gl Uniform4f
func Uniform4f(location int32, x, y, z, w float32)

//go:wasmimport gl UniformBlockBinding
func UniformBlockBinding(program, block, binding uint32)

//go:wasmimport gl UseProgram
func UseProgram(program uint32)

//go:wasmimport gl VertexAttribDivisor
func VertexAttribDivisor(index, divisor uint32)

//go:wasmimport gl VertexAttribPointerWithOffset
func VertexAttribPointerWithOffset(index uint32, size int32, kind uint32, normalized bool, stride int32, offset uintptr)

//go:wasmimport gl Viewport
func Viewport(x, y, width, height int32)
