//go:build !linux

package sysmem

// unmapped has no bound here: only Linux holds mappings to resource limits.
func unmapped() int64 { return unlimited }
