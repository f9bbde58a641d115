//go:build !wasm

package gl

import "github.com/go-gl/gl/all-core/gl"

// WebGL says whether the calls go to a browser.
const WebGL = false

// The calls, as go-gl has them.
var (
	ActiveTexture                  = gl.ActiveTexture
	AttachShader                   = gl.AttachShader
	BeginConditionalRender         = gl.BeginConditionalRender
	BeginQuery                     = gl.BeginQuery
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
	BufferSubData                  = gl.BufferSubData
	CheckFramebufferStatus         = gl.CheckFramebufferStatus
	Clear                          = gl.Clear
	ClearColor                     = gl.ClearColor
	ClearDepth                     = gl.ClearDepth
	ClipControl                    = gl.ClipControl
	ColorMask                      = gl.ColorMask
	CompileShader                  = gl.CompileShader
	CreateProgram                  = gl.CreateProgram
	CreateShader                   = gl.CreateShader
	DeleteBuffers                  = gl.DeleteBuffers
	DeleteFramebuffers             = gl.DeleteFramebuffers
	DeleteProgram                  = gl.DeleteProgram
	DeleteQueries                  = gl.DeleteQueries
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
	EndConditionalRender           = gl.EndConditionalRender
	EndQuery                       = gl.EndQuery
	FramebufferRenderbuffer        = gl.FramebufferRenderbuffer
	FramebufferTexture2D           = gl.FramebufferTexture2D
	GenBuffers                     = gl.GenBuffers
	GenFramebuffers                = gl.GenFramebuffers
	GenQueries                     = gl.GenQueries
	GenRenderbuffers               = gl.GenRenderbuffers
	GenTextures                    = gl.GenTextures
	GenVertexArrays                = gl.GenVertexArrays
	GenerateMipmap                 = gl.GenerateMipmap
	GetError                       = gl.GetError
	GetGraphicsResetStatus         = gl.GetGraphicsResetStatus
	GetGraphicsResetStatusARB      = gl.GetGraphicsResetStatusARB
	GetIntegerv                    = gl.GetIntegerv
	GetMultisamplefv               = gl.GetMultisamplefv
	GetProgramInfoLog              = gl.GetProgramInfoLog
	GetProgramiv                   = gl.GetProgramiv
	GetShaderInfoLog               = gl.GetShaderInfoLog
	GetShaderiv                    = gl.GetShaderiv
	GetString                      = gl.GetString
	GetStringi                     = gl.GetStringi
	GetUniformBlockIndex           = gl.GetUniformBlockIndex
	GetUniformLocation             = gl.GetUniformLocation
	GoStr                          = gl.GoStr
	LinkProgram                    = gl.LinkProgram
	MapBufferRange                 = gl.MapBufferRange
	PolygonMode                    = gl.PolygonMode
	PolygonOffset                  = gl.PolygonOffset
	Ptr                            = gl.Ptr
	ReadBuffer                     = gl.ReadBuffer
	ReadPixels                     = gl.ReadPixels
	RenderbufferStorageMultisample = gl.RenderbufferStorageMultisample
	ShaderSource                   = gl.ShaderSource
	Str                            = gl.Str
	Strs                           = gl.Strs
	TexBuffer                      = gl.TexBuffer
	TexImage2D                     = gl.TexImage2D
	TexImage2DMultisample          = gl.TexImage2DMultisample
	TexImage3D                     = gl.TexImage3D
	TexParameteri                  = gl.TexParameteri
	TexSubImage3D                  = gl.TexSubImage3D
	Uniform1f                      = gl.Uniform1f
	Uniform1i                      = gl.Uniform1i
	Uniform1ui                     = gl.Uniform1ui
	Uniform2f                      = gl.Uniform2f
	Uniform2fv                     = gl.Uniform2fv
	Uniform3i                      = gl.Uniform3i
	Uniform4f                      = gl.Uniform4f
	UniformBlockBinding            = gl.UniformBlockBinding
	UnmapBuffer                    = gl.UnmapBuffer
	UseProgram                     = gl.UseProgram
	VertexAttribDivisor            = gl.VertexAttribDivisor
	VertexAttribPointerWithOffset  = gl.VertexAttribPointerWithOffset
	Viewport                       = gl.Viewport
)
