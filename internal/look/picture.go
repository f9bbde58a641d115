package look

import "mote/internal/asset/texture"

// ToneMap is how light beyond white is brought into range.
type ToneMap uint8

// The tone maps, in the order of the node's choices.
const (
	Clip ToneMap = iota
	Filmic
	Shoulder
)

// Grade indexes the numbers of a Picture.
type Grade uint8

// The grades. A vector or a colour takes three.
const (
	Exposure Grade = iota // in stops
	Bloom
	BloomThreshold
	BloomSpread
	Distance   // beyond it nothing is drawn; 0 for no limit
	ToLight    // a direction in the world
	Light      = ToLight + 3
	Ambient    = Light + 3
	GradeCount = Ambient + 3
)

// Picture is what applies to a whole frame.
type Picture struct {
	ToneMap           ToneMap
	Grades            [GradeCount]float32
	Backplate         *texture.Sheet
	BackplateExported bool
	Aliased           bool // each pixel is wholly inside an edge or outside it
}

// PlainPicture is that of an effect which says nothing of it.
var PlainPicture = Picture{Grades: [GradeCount]float32{
	BloomThreshold: 1, BloomSpread: 0.65, ToLight: 0.45, 0.75, 0.5, Light: 0.9, 0.86, 0.8, Ambient: 0.24, 0.27, 0.33,
}}

// Role is what a prop does in an exported picture. The viewport shows them all.
type Role uint8

// The roles, in the order of the node's choices.
const (
	LeftOut Role = iota
	Holdout      // it hides what is behind it, and is not seen
	Seen
)

// Prop is a model that is no particle, in one frame.
type Prop struct {
	Role     Role
	Material Material
	Record   Record
}
