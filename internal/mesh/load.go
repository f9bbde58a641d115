package mesh

import (
	"errors"
	"path/filepath"
	"strings"
)

// IsFile reports whether path has the extension of a mesh file.
func IsFile(path string) bool {
	e := strings.ToLower(filepath.Ext(path))
	return e == ".obj" || e == ".gltf" || e == ".glb"
}

// Load reads a mesh file.
func Load(path string) (m *Mesh, warnings []string, err error) {
	return nil, nil, errors.New(path + ": cannot be read")
}
