package mesh

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset/vfs"
)

// maxWarnings keeps a file with thousands of broken materials from burying everything else.
const maxWarnings = 20

var errTooManyTriangles = errors.New("more than 20 million triangles, which is the limit")

// parser reads one format.
type parser func(from *source, data []byte) (*Mesh, error)

// parserFor returns nil for a file that is not a mesh.
func parserFor(path string) parser {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".obj":
		return parseOBJ
	case ".gltf", ".glb":
		return parseGLTF
	}
	return nil
}

// IsFile reports whether path ends in .obj, .gltf or .glb, in any case.
func IsFile(path string) bool { return parserFor(path) != nil }

// Load reads a mesh with at least one triangle. Errors and warnings start with the path.
func Load(file vfs.File) (m *Mesh, warnings []string, err error) {
	parse := parserFor(file.String())
	if parse == nil {
		return nil, nil, fmt.Errorf("%s: unsupported mesh format; use .obj, .gltf or .glb", file)
	}
	from := &source{file: file, locate: locate}
	data, err := from.read(file)
	if err != nil {
		return nil, nil, err
	}
	m, err = from.build(parse, data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	return m, from.warnings, nil
}

// source is one reading of a mesh file: where it is, and what has been met along the way.
type source struct {
	file     vfs.File
	locate   func(namedIn vfs.File, name string) (vfs.File, error)
	files    []vfs.File
	contents map[vfs.File][]byte
	warnings []string
}

func (s *source) build(parse parser, data []byte) (*Mesh, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	m, err := parse(s, data)
	if err != nil {
		return nil, err
	}
	if len(m.Triangles) == 0 {
		return nil, errors.New("the file has no triangles")
	}
	if err := m.fillMissingNormals(); err != nil {
		return nil, err
	}
	m.bindMissingNormals()
	m.Files = s.files
	return m, nil
}

func (s *source) warn(message string) {
	if len(s.warnings) > maxWarnings {
		return
	}
	message = s.file.String() + ": " + message
	if slices.Contains(s.warnings, message) {
		return
	}
	if len(s.warnings) == maxWarnings {
		message = s.file.String() + ": further warnings are left out"
	}
	s.warnings = append(s.warnings, message)
}
