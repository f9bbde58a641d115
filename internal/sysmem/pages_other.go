//go:build !linux

package sysmem

// PreferLargePages does nothing here.
func PreferLargePages([]byte) {}

// Populate does nothing here.
func Populate([]byte) {}
