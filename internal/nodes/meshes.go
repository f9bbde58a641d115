package nodes

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/mesh"
	"mote/internal/mesh/sweep"
	"mote/internal/sysmem"
)

var _ = declare("emitter.mesh", "Mesh emitter", "Emits from a mesh's surface, uniformly by area. The normal is the triangle's.", func(n *definition) {
	file, scale := n.mesh(""), n.float("scale", 1, "Enlarges the mesh about its origin.", atLeast(0), slider(0, 5))
	n.emits(emitterShape{place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		m := file.withRoom(p, func(m *meshAsset) error { return m.surfaceFits() })
		if m != nil && len(m.surface().Table.Words) == 0 {
			p.fail(file.Input, "the mesh has no area to emit from")
			m = nil
		}
		if m == nil {
			return p.b.Vec(0, 0, 0), p.b.Vec(0, 1, 0)
		}
		row := m.surface().Find(p.node.id+".mesh", p.Random(shapeDraws))
		corner, first, second := kernel.Vec3(row[1:4]), kernel.Vec3(row[4:7]), kernel.Vec3(row[7:10])
		// The square root spreads the points evenly from the corner to the far side.
		point := corner.Add(first.Lerp(second, p.Random(shapeDraws+1)).Scale(p.Random(shapeDraws + 2).Sqrt()))
		return point.Scale(scale.At(p)), kernel.Vec3(row[10:13])
	}})
})

var _ = declare("shape.mesh", "Mesh", "The surface of an OBJ or glTF file. It need not be closed.", func(n *definition) {
	file := n.mesh("")
	position := n.vector("position", xyz{}, "Where its origin is.", unit("m"))
	rotation := n.vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	scale := n.float("scale", 1, "Enlarges it about its origin.", atLeast(1e-9), slider(0.01, 5))
	n.shapes(shape{
		frame: turned(position.At, rotation.At, func(p *particle) kernel.Vec3 { return scale.At(p).Splat() }),
		sweep: func(p *particle, w path) contact {
			m, b := file.withRoom(p, func(m *meshAsset) error { return m.hierarchyFits() }), p.b
			if m == nil {
				return hitPlane(w, b.Vec(0, 1, 0), b.Const(0), b.Const(0)).screenedBy(b.Bool(false))
			}
			// A large triangle rounds as its far corners do, if less than a far particle.
			enlarged := scale.At(p)
			skin, behind := w.skinAround(b.Param(p.node.id+".mesh#size", m.hierarchy().Magnitude/8).Mul(enlarged))
			behind = w.keepingSide(behind, skin.MulConst(sweep.Sunk))
			args := value(slices.Concat(w.from[:], w.move[:], w.bend[:], []kernel.Float{w.radius, skin, behind}))
			hit := b.Call(m.hierarchy(), args.each(enlarged.Inverse().Mul)...)
			return contact{
				when: hit[0], may: hit[0].LessEq(b.Const(1)), normal: kernel.Vec3(hit[1:4]),
				gap: hit[4].Mul(enlarged), touches: hit[5].Above(0), curvature: b.Const(0), skin: skin, side: hit[6],
			}
		},
		outline: func(p *particle) ([]look.Line, kernel.Mat3) {
			linear := kernel.Euler(rotation.At(p))
			for i := range linear {
				linear[i] = linear[i].Scale(scale.At(p))
			}
			if m := file.At(p); m != nil {
				return m.outline(), linear
			}
			return nil, linear
		},
	})
})

type meshInput struct{ socket }

func (n *definition) mesh(fallback string) meshInput {
	help := "A built-in shape, or an .obj, .gltf or .glb file relative to the effect's own."
	return meshInput{n.input("mesh", MeshPath, effect.TextOf(fallback), help, []option{suggesting(mesh.BuiltInNames()...)})}
}

// At returns the mesh, or nil after reporting that there is none.
func (in meshInput) At(p *particle) *meshAsset {
	if bound := p.node.inputs[in.Input]; bound != nil && bound.mesh != nil {
		return bound.mesh
	}
	if in.Default.Text != "" {
		return builtInMesh(in.Default.Text)
	}
	p.fail(in.Input, "no mesh file is given")
	return nil
}

// withRoom is At for a use that takes much memory. It returns nil too after reporting that there is too little.
func (in meshInput) withRoom(p *particle, fits func(*meshAsset) error) *meshAsset {
	m := in.At(p)
	if m == nil {
		return nil
	}
	if err := fits(m); err != nil {
		p.fail(in.Input, p.node.inputs[in.Input].literal.Text+": "+err.Error())
		return nil
	}
	return m
}

// meshAsset is a mesh with what nodes make of it, each made when first needed.
type meshAsset struct {
	mesh      *mesh.Mesh
	warnings  []string
	digest    func() Digest // of its shape alone
	hierarchy func() *sweep.Hierarchy
	surface   func() kernel.Rows
	outline   func() []look.Line
	models    [ForChecking + 1]*preparedModel

	// These say if there is memory for the hierarchy and for the surface.
	hierarchyFits, surfaceFits func() error
}

func newMeshAsset(m *mesh.Mesh, warnings []string) *meshAsset {
	asset := &meshAsset{
		mesh:      m,
		warnings:  warnings,
		digest:    sync.OnceValue(func() Digest { return digestOfMesh(m) }),
		hierarchy: sync.OnceValue(func() *sweep.Hierarchy { return sweep.New(m.Positions, m.Triangles) }),
		surface:   sync.OnceValue(func() kernel.Rows { return surfaceOf(m) }),
		outline:   sync.OnceValue(func() []look.Line { return look.MeshOutline(m.Positions, m.Triangles) }),

		hierarchyFits: roomFor(m, hierarchyTriangleSize),
		surfaceFits:   roomFor(m, surfaceTriangleSize),
	}
	for purpose := range asset.models {
		asset.models[purpose] = newPreparedModel(m, Purpose(purpose))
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

var meshFiles = fileCache[*meshAsset]{read: func(path string) (*meshAsset, []string, error) {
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

var builtInMeshes = sync.OnceValue(func() map[string]*meshAsset {
	assets := map[string]*meshAsset{}
	for _, name := range mesh.BuiltInNames() {
		assets[name] = newMeshAsset(mesh.BuiltIn(name), nil)
	}
	return assets
})

func builtInMesh(name string) *meshAsset { return builtInMeshes()[name] }

var placeholderMesh = sync.OnceValue(func() *meshAsset { return newMeshAsset(mesh.BuiltIn("cube"), nil) })

func loadMesh(writtenIn, name string) (*meshAsset, error) {
	if asset := builtInMesh(name); asset != nil {
		return asset, nil
	}
	asset, _, err := meshFiles.find(writtenIn, name)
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
