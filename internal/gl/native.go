//go:build !wasm

package gl

import "github.com/go-gl/gl/all-core/gl"

// WebGL says whether the calls go to a browser.
const WebGL = false

// The calls, as go-gl has them.
var (
	ActiveTexture                  = gl.ActiveTexture
	AttachShader                   = gl.AttachShader
	BindBuffer                     = gl.BindBuffer
	BindBufferBase                 = gl.BindBufferBase
	BindFramebuffer                = gl.BindFramebuffer
	BindRenderbuffer               = gl.BindRenderbuffer
	BindTexture                    = gl.BindTexture
	BindVertexArray                = gl.BindVertexArray
	BlendColor                     = gl.BlendColor
	BlendEquation                  = gl.BlendEquation
	BlendFunc                      = gl.BlendFunc
	BlitFramebuffer                = gl.BlitFramebuffer
	BufferData                     = gl.BufferData
	CheckFramebufferStatus         = gl.CheckFramebufferStatus
	Clear                          = gl.Clear
	ClearColor                     = gl.ClearColor
	ClearDepth                     = gl.ClearDepth
	ClipControl                    = gl.ClipControl
	ColorMask                      = gl.ColorMask
	CompileShader                  = gl.CompileShader
	CreateProgram                  = gl.CreateProgram
	CreateShader                   = gl.CreateShader
	CullFace                       = gl.CullFace
	DeleteBuffers                  = gl.DeleteBuffers
	DeleteFramebuffers             = gl.DeleteFramebuffers
	DeleteProgram                  = gl.DeleteProgram
	DeleteRenderbuffers            = gl.DeleteRenderbuffers
	DeleteShader                   = gl.DeleteShader
	DeleteTextures                 = gl.DeleteTextures
	DeleteVertexArrays             = gl.DeleteVertexArrays
	DepthFunc                      = gl.DepthFunc
	DepthMask                      = gl.DepthMask
	Disable                        = gl.Disable
	DrawArrays                     = gl.DrawArrays
	DrawArraysInstanced            = gl.DrawArraysInstanced
	DrawBuffer                     = gl.DrawBuffer
	DrawBuffers                    = gl.DrawBuffers
	Enable                         = gl.Enable
	EnableVertexAttribArray        = gl.EnableVertexAttribArray
	FramebufferRenderbuffer        = gl.FramebufferRenderbuffer
	FramebufferTexture2D           = gl.FramebufferTexture2D
	GenBuffers                     = gl.GenBuffers
	GenFramebuffers                = gl.GenFramebuffers
	GenRenderbuffers               = gl.GenRenderbuffers
	GenTextures                    = gl.GenTextures
	GenVertexArrays                = gl.GenVertexArrays
	GenerateMipmap                 = gl.GenerateMipmap
	GetError                       = gl.GetError
	GetIntegerv                    = gl.GetIntegerv
	GetProgramInfoLog              = gl.GetProgramInfoLog
	GetProgramiv                   = gl.GetProgramiv
	GetShaderInfoLog               = gl.GetShaderInfoLog
	GetShaderiv                    = gl.GetShaderiv
	GetUniformBlockIndex           = gl.GetUniformBlockIndex
	GetUniformLocation             = gl.GetUniformLocation
	LinkProgram                    = gl.LinkProgram
	PolygonMode                    = gl.PolygonMode
	PolygonOffset                  = gl.PolygonOffset
	Ptr                            = gl.Ptr
	ReadBuffer                     = gl.ReadBuffer
	ReadPixels                     = gl.ReadPixels
	RenderbufferStorageMultisample = gl.RenderbufferStorageMultisample
	Scissor                        = gl.Scissor
	ShaderSource                   = gl.ShaderSource
	Str                            = gl.Str
	Strs                           = gl.Strs
	TexImage2D                     = gl.TexImage2D
	TexImage3D                     = gl.TexImage3D
	TexParameteri                  = gl.TexParameteri
	TexSubImage3D                  = gl.TexSubImage3D
	Uniform1f                      = gl.Uniform1f
	Uniform1i                      = gl.Uniform1i
	Uniform1ui                     = gl.Uniform1ui
	Uniform2f                      = gl.Uniform2f
	Uniform3i                      = gl.Uniform3i
	Uniform4f                      = gl.Uniform4f
	UniformBlockBinding            = gl.UniformBlockBinding
	UseProgram                     = gl.UseProgram
	VertexAttribDivisor            = gl.VertexAttribDivisor
	VertexAttribPointerWithOffset  = gl.VertexAttribPointerWithOffset
	Viewport                       = gl.Viewport
)
