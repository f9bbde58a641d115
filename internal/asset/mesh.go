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
	"mote/internal/asset/vfs"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/sweep"
	"mote/internal/sysmem"
)

// Mesh is a mesh with what nodes make of it, each made when first needed.
type Mesh struct {
	Mesh       *mesh.Mesh
	Warnings   []string
	Digest     func() [sha256.Size]byte // of its shape alone
	Hierarchy  func() *sweep.Hierarchy
	Shaped     func(Shaping) *sweep.Hierarchy
	Surface    func() kernel.Rows
	RigCorners func() *kernel.Table // each triangle's three vertices
	Outline    func() []look.Line
	Edges      func() [][2]uint32 // those of the Outline
	Models     [ForChecking + 1]*preparedModel

	// These say if there is memory for the hierarchy and for the surface.
	HierarchyFits, SurfaceFits func() error

	bakes bakes
}

func newMeshAsset(m *mesh.Mesh, warnings []string) *Mesh {
	asset := &Mesh{
		Mesh:       m,
		Warnings:   warnings,
		Digest:     sync.OnceValue(func() [sha256.Size]byte { return digestOfMesh(m) }),
		Hierarchy:  sync.OnceValue(func() *sweep.Hierarchy { return sweep.New(m.Positions, m.Triangles) }),
		Shaped:     (&shapings{mesh: m}).hierarchy,
		Surface:    sync.OnceValue(func() kernel.Rows { return surfaceOf(m) }),
		RigCorners: sync.OnceValue(func() *kernel.Table { return cornersOf(m) }),
		Outline:    sync.OnceValue(func() []look.Line { return look.MeshOutline(m.Positions, m.Triangles) }),
		Edges:      sync.OnceValue(func() [][2]uint32 { return look.MeshEdges(m.Positions, m.Triangles) }),

		HierarchyFits: roomFor(m, hierarchyTriangleSize),
		SurfaceFits:   roomFor(m, surfaceTriangleSize),
	}
	for purpose := range asset.Models {
		asset.Models[purpose] = newPreparedModel(m, Purpose(purpose))
	}
	return asset
}

// The bytes that a triangle takes while each is made.
const hierarchyTriangleSize, surfaceTriangleSize = 140, 64

func roomFor(m *mesh.Mesh, triangleSize int64) func() error {
	return untilSuccess(func() error {
		if err := sysmem.Check(int64(len(m.Triangles)) * triangleSize); err != nil {
			return fmt.Errorf("its %d triangles will not fit: %w", len(m.Triangles), err)
		}
		return nil
	})
}

var meshFiles = FileCache[*Mesh]{Read: func(file vfs.File) (*Mesh, []vfs.File, error) {
	m, warnings, err := mesh.Load(file)
	if err != nil {
		return nil, nil, err
	}
	files := m.Files
	for _, t := range m.Textures() {
		if !t.File.IsZero() {
			files = append(slices.Clip(files), t.File)
		}
	}
	if strings.Contains(strings.Join(warnings, "\n"), syscall.ENOENT.Error()) {
		files = append(slices.Clip(files), file.Folder()) // what it lacks may yet be put beside it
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
func LoadMesh(writtenIn vfs.File, name string) (*Mesh, error) {
	if asset := BuiltInMesh(name); asset != nil {
		return asset, nil
	}
	asset, _, err := meshFiles.Find(writtenIn, name)
	return asset, err
}

// TriangleBits are the bits of a surface's last column that hold the triangle's index. A float could not count so far.
const TriangleBits = 1<<25 - 1

// triangleWord sets a high bit too, since a processor may take the smallest floats for 0.
func triangleWord(index int) float32 { return math.Float32frombits(1<<30 | uint32(index)) }

// surfaceOf returns a row for each triangle: the share of the area before it, a corner, the two edges from
// there, the normal, and the triangle's index.
func surfaceOf(m *mesh.Mesh) kernel.Rows {
	const width = 14
	rows := kernel.Rows{Width: width, Table: &kernel.Table{Words: make([]float32, 0, width*len(m.Triangles))}}
	before := make([]float64, 0, len(m.Triangles))
	total := 0.0
	for i, t := range m.Triangles {
		a, b, c := m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]
		if normal, area := sweep.Normal(a, b, c); area > 0 {
			before, total = append(before, total), total+area
			rows.Table.Words = append(rows.Table.Words, 0, a[0], a[1], a[2],
				b[0]-a[0], b[1]-a[1], b[2]-a[2], c[0]-a[0], c[1]-a[1], c[2]-a[2], normal[0], normal[1], normal[2],
				triangleWord(i))
		}
	}
	for i, area := range before {
		rows.Table.Words[i*rows.Width] = float32(area / total)
	}
	return rows
}

// MeshFiles reads a mesh, unless that has been done, and lists the files that it is made and drawn from.
func MeshFiles(file vfs.File) ([]vfs.File, error) {
	if _, err := meshFiles.Load(file); err != nil {
		return nil, err
	}
	return CompanionsOf(file), nil
}

// CompanionsOf returns the files that a mesh was read from. For a mesh that could not be read, it returns those whose
// change may mend it: its folder, and the usual name of a glTF buffer.
func CompanionsOf(file vfs.File) []vfs.File {
	if files := meshFiles.filesOf(file); files != nil {
		return files
	}
	path := file.String()
	return []vfs.File{file.Folder(), vfs.At(strings.TrimSuffix(path, filepath.Ext(path)) + ".bin")}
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
