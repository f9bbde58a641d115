package asset

import (
	"crypto/sha256"
	byteorder "encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"mote/internal/asset/mesh"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/sweep"
	"mote/internal/sysmem"
)

// Mesh is a mesh with what nodes make of it, each made when first needed.
type Mesh struct {
	Mesh      *mesh.Mesh
	Warnings  []string
	Digest    func() [sha256.Size]byte // of its shape alone
	Hierarchy func() *sweep.Hierarchy
	Surface   func() kernel.Rows
	Outline   func() []look.Line
	Models    [ForChecking + 1]*preparedModel

	// These say if there is memory for the hierarchy and for the surface.
	HierarchyFits, SurfaceFits func() error
}

func newMeshAsset(m *mesh.Mesh, warnings []string) *Mesh {
	asset := &Mesh{
		Mesh:      m,
		Warnings:  warnings,
		Digest:    sync.OnceValue(func() [sha256.Size]byte { return digestOfMesh(m) }),
		Hierarchy: sync.OnceValue(func() *sweep.Hierarchy { return sweep.New(m.Positions, m.Triangles) }),
		Surface:   sync.OnceValue(func() kernel.Rows { return surfaceOf(m) }),
		Outline:   sync.OnceValue(func() []look.Line { return look.MeshOutline(m.Positions, m.Triangles) }),

		HierarchyFits: roomFor(m, hierarchyTriangleSize),
		SurfaceFits:   roomFor(m, surfaceTriangleSize),
	}
	for purpose := range asset.Models {
		asset.Models[purpose] = newPreparedModel(m, Purpose(purpose))
	}
	return asset
}

// The bytes that a triangle takes while each is made.
const hierarchyTriangleSize, surfaceTriangleSize = 140, 60

func roomFor(m *mesh.Mesh, triangleSize int64) func() error {
	return untilSuccess(func() error {
		if err := sysmem.Check(int64(len(m.Triangles)) * triangleSize); err != nil {
			return fmt.Errorf("its %d triangles will not fit: %w", len(m.Triangles), err)
		}
		return nil
	})
}

var meshFiles = FileCache[*Mesh]{Read: func(path string) (*Mesh, []string, error) {
	m, warnings, err := mesh.Load(path)
	if err != nil {
		return nil, nil, err
	}
	files := m.Files
	for _, t := range m.Textures() {
		if t.Path != "" {
			files = append(slices.Clip(files), t.Path)
		}
	}
	if strings.Contains(strings.Join(warnings, "\n"), syscall.ENOENT.Error()) {
		files = append(slices.Clip(files), filepath.Dir(path)) // what it lacks may yet be put beside it
	}
	return newMeshAsset(m, warnings), files, nil
}}

var builtInMeshes = sync.OnceValue(func() map[string]*Mesh {
	assets := map[string]*Mesh{}
	for _, name := range mesh.BuiltInNames() {
		assets[name] = newMeshAsset(mesh.BuiltIn(name), nil)
	}
	return assets
})

// BuiltInMesh returns a built-in shape, or nil.
func BuiltInMesh(name string) *Mesh { return builtInMeshes()[name] }

// PlaceholderMesh is the cube that stands in for a model that cannot be read.
var PlaceholderMesh = sync.OnceValue(func() *Mesh { return newMeshAsset(mesh.BuiltIn("cube"), nil) })

// LoadMesh returns the built-in shape or the file that a name means when it is written in another file.
func LoadMesh(writtenIn, name string) (*Mesh, error) {
	if asset := BuiltInMesh(name); asset != nil {
		return asset, nil
	}
	asset, _, err := meshFiles.Find(writtenIn, name)
	return asset, err
}

// surfaceOf returns a row for each triangle: the share of the area before it, a corner, the two edges from
// there, and the normal.
func surfaceOf(m *mesh.Mesh) kernel.Rows {
	const width = 13
	rows := kernel.Rows{Width: width, Table: &kernel.Table{Words: make([]float32, 0, width*len(m.Triangles))}}
	before := make([]float64, 0, len(m.Triangles))
	total := 0.0
	for _, t := range m.Triangles {
		a, b, c := m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]
		if normal, area := sweep.Normal(a, b, c); area > 0 {
			before, total = append(before, total), total+area
			rows.Table.Words = append(rows.Table.Words, 0, a[0], a[1], a[2],
				b[0]-a[0], b[1]-a[1], b[2]-a[2], c[0]-a[0], c[1]-a[1], c[2]-a[2], normal[0], normal[1], normal[2])
		}
	}
	for i, area := range before {
		rows.Table.Words[i*rows.Width] = float32(area / total)
	}
	return rows
}

// MeshFiles reads a mesh, unless that has been done, and lists the files that it is made and drawn from.
func MeshFiles(path string) ([]string, error) {
	if _, err := meshFiles.Load(path); err != nil {
		return nil, err
	}
	return CompanionsOf(path), nil
}

// CompanionsOf returns the files that a mesh was read from. One that could not be read may be waiting for any file beside it.
func CompanionsOf(path string) (files []string) {
	meshFiles.mutex.Lock()
	defer meshFiles.mutex.Unlock()
	for _, entry := range meshFiles.entries {
		if entry.stamps[0].path == path {
			for _, s := range entry.stamps {
				files = append(files, s.path)
			}
			return files
		}
	}
	return []string{filepath.Dir(path), strings.TrimSuffix(path, filepath.Ext(path)) + ".bin"}
}

func digestOfMesh(m *mesh.Mesh) [sha256.Size]byte {
	h, data := sha256.New(), []byte(nil)
	for triangles := range slices.Chunk(m.Triangles, 1<<10) {
		data = data[:0]
		for _, corners := range triangles {
			for _, corner := range corners {
				for _, x := range m.Positions[corner] {
					data = byteorder.LittleEndian.AppendUint32(data, math.Float32bits(x))
				}
			}
		}
		h.Write(data)
	}
	return [sha256.Size]byte(h.Sum(nil))
}
