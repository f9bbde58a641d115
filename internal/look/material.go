package look

import "mote/internal/asset/texture"

// Kind is what a layer draws for each record, and says what the record's Shape holds.
type Kind uint8

// The kinds of layer.
const (
	Billboard Kind = iota // the vector of its Facing, and the roll in turns
	Mesh                  // a unit quaternion; its Aspect is how far it is through its model's Poses
	Ribbon                // the texture's u; then, as integers, the step between joined ids and a word that they must share
	Tube                  // as Ribbon
	Faces                 // for each axis of the grid, as an integer, its cell and 65,536 times its count
	Metaball              // nothing
	Lamp                  // nothing; it draws nothing itself, its Size is its reach, and its Color the light at one metre
	Decal                 // a unit quaternion; its Aspect is its depth over its side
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

// Blend is how a layer's colour meets what is behind it.
type Blend uint8

// The blends.
const (
	Over     Blend = iota // it is added, and its alpha covers what is behind
	Multiply              // as far as its alpha covers, what is behind is multiplied by it
	Subtract              // it is taken away
)

// Sides says which faces of a surface are drawn.
type Sides uint8

// The sides, in the order of the node's choices.
const (
	Outside Sides = iota // the front of what is closed, and both of anything else
	Both
	Front
	Back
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
	Cutoff  // less alpha than this is left out, and any more is solid; 0 for none
	MotionX // how far right and down a whole move of the MotionMap goes, as a share of a frame
	MotionY
	BumpX // factors for the NormalMap's red and green
	BumpY
	EmissionR // the light of a whole alpha in SixWayNegative
	EmissionG
	EmissionB
	SettingCount
)

// Material is what a layer's records have in common, in one frame.
type Material struct {
	Kind     Kind
	Facing   Facing
	Distorts bool // it bends what is behind it, and shows no colour
	Erodes   bool
	OnlyAdds bool // its Layer's, in a Content
	Blend    Blend
	Sides    Sides
	Strand   Strand
	Nearest  bool           // its texture's pixels stay sharp
	Texture  *texture.Sheet // nil for a model's own
	Maps     Maps
	Model    *Model
	Settings [SettingCount]float32
	Shader   *Shader  // nil if nothing differs over its surface
	Shared   []uint32 // the Shader's words; they are replaced, and never changed
	Node     string   // the renderer's id, for messages
	Count    int      // of its particles
}

// TubeSides is the number of faces around a tube.
const TubeSides = 8

// Overlaps reports whether a record can hide parts of itself.
func (m *Material) Overlaps() bool {
	return m.Kind == Mesh && m.Model.Overlaps && m.Sides == Outside && m.Blend == Over
}

// BackFirst reports whether a transparent record is drawn twice, for its back faces and then for its front.
func (m *Material) BackFirst() bool { return m.Kind == Mesh && m.Sides == Both }

// BlendedPieces is Pieces for a transparent record. One that overlaps itself is drawn twice, first for its depth alone.
func (m *Material) BlendedPieces() int {
	if m.Overlaps() || m.BackFirst() {
		return 2 * m.Pieces()
	}
	return m.Pieces()
}

// Pieces is how many quads one record makes, or for a mesh how many triangles.
func (m *Material) Pieces() int {
	switch m.Kind {
	case Mesh:
		return len(m.Model.Vertices) / 3
	case Ribbon, Tube:
		return m.strandPieces()
	case Faces:
		return 3 // one across each axis
	default:
		return 1
	}
}

// DisplacedRadius guesses at the bounds of a record whose vertices a Shader moves, and whose Radius is therefore Unbounded.
func (m *Material) DisplacedRadius(r *Record) float64 {
	reach := max(1, float64(r.Aspect))
	if m.Model != nil {
		scale := m.Settings[ScaleX:]
		reach = m.Model.Radius * float64(max(scale[0], -scale[0], scale[1], -scale[1], scale[2], -scale[2]))
	}
	return 2 * reach * float64(r.Size)
}
