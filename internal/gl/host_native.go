//go:build !wasm

package gl

import "github.com/go-gl/gl/all-core/gl"

// The calls that only drawing for a host makes.
var (
	BindSampler                         = gl.BindSampler
	CopyTexSubImage2D                   = gl.CopyTexSubImage2D
	DeleteSamplers                      = gl.DeleteSamplers
	GenSamplers                         = gl.GenSamplers
	GetFramebufferAttachmentParameteriv = gl.GetFramebufferAttachmentParameteriv
	SamplerParameteri                   = gl.SamplerParameteri
)
