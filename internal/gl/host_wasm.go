//nolint:revive // OpenGL documents these calls
package gl

//go:wasmimport gl BindSampler
func BindSampler(unit, sampler uint32)

//go:wasmimport gl CopyTexSubImage2D
func CopyTexSubImage2D(target uint32, level, toX, toY, x, y, width, height int32)

//go:wasmimport gl DeleteSamplers
//go:noescape
func DeleteSamplers(count int32, names *uint32)

//go:wasmimport gl GenSamplers
//go:noescape
func GenSamplers(count int32, names *uint32)

//go:wasmimport gl GetFramebufferAttachmentParameteriv
//go:noescape
func GetFramebufferAttachmentParameteriv(target, attachment, name uint32, value *int32)

//go:wasmimport gl SamplerParameteri
func SamplerParameteri(sampler, name uint32, value int32)
