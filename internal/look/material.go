package look

import "mote/internal/asset/texture"

// Kind is what a layer draws for each record, and says what the record's Shape holds.
type Kind uint8

// The kinds of layer.
const (
	Billboard Kind = iota // the vector of its Facing, and the roll in turns
	Mesh                  // a unit quaternion
	Ribbon                // the texture's u; then, as integers, the step between joined ids and a word that they must share
	Tube                  // as Ribbon
	Faces                 // for each axis of the grid, as an integer, its cell and 65,536 times its count
	Metaball              // nothing
	KindCount
)

// Linked reports whether the kind joins particles, which it finds by their ids.
func (k Kind) Linked() bool { return k == Ribbon || k == Tube || k == Faces }

// Strand reports whether the kind draws a line through particles.
func (k Kind) Strand() bool { return k == Ribbon || k == Tube }

// Facing is how a billboard is turned.
type Facing uint8

// The facings, in the order of the node's choices.
const (
	ToCamera      Facing = iota
	AlongVelocity        // lengthened by the vector
	AboutAxis            // upright along the vector, and otherwise towards the camera
	Flat                 // the vector is its normal
)

// Setting indexes the numbers that are the same for all of a layer's particles.
type Setting uint8

// The settings. A vector takes one for each component.
const (
	Lighting    Setting = iota // 0 for unlit, 1 for lit
	Gloss                      // 0 to 1
	Softness                   // the metres over which it fades before a solid
	ErosionEdge                // the range of alpha over which erosion fades
	PivotX                     // in sides
	PivotY
	Distortion // metres
	Longest    // metres; a longer link is not drawn
	ScaleX
	ScaleY
	ScaleZ
	Reach   // how far a metaball's field extends, in radii
	CenterX // the point of a model that is put at the particle
	CenterY
	CenterZ
	SettingCount
)

// Material is what a layer's records have in common, in one frame.
type Material struct {
	Kind     Kind
	Facing   Facing
	Distorts bool // it bends what is behind it, and shows no colour
	Erodes   bool
	Texture  *texture.Sheet // nil for a model's own
	Model    *Model
	Settings [SettingCount]float32
	Count    int // of its records
}

// TubeSides is the number of faces around a tube.
const TubeSides = 8

// Overlaps reports whether a record can hide parts of itself.
func (m *Material) Overlaps() bool { return m.Kind == Mesh && m.Model.Overlaps }

// BlendedPieces is Pieces for a transparent record. One that overlaps itself is drawn twice, first for its depth alone.
func (m *Material) BlendedPieces() int {
	if m.Overlaps() {
		return 2 * m.Pieces()
	}
	return m.Pieces()
}

// Pieces is how many quads one record makes, or for a mesh how many triangles.
func (m *Material) Pieces() int {
	switch m.Kind {
	case Mesh:
		return len(m.Model.Vertices) / 3
	case Tube:
		const capQuads = TubeSides/2 - 1
		return TubeSides + 2*capQuads
	case Faces:
		return 3 // one across each axis
	default:
		return 1
	}
}
