package look

// Sprite is one billboard in the instance stream that every billboard look writes.
type Sprite struct {
	Position [3]float32
	Size     float32    // the quad's side, in metres
	Color    [4]float32 // linear, straight alpha
	Roll     float32    // degrees, anticlockwise on screen
	Style    Style
	ID       [2]uint32 // the particle's id, low word first; it breaks ties in depth
}

// Style is a sprite's Texture in the low 16 bits, and flags above.
type Style uint32

// Additive marks a sprite that adds its light and hides nothing.
const Additive Style = 1 << 16

// Texture is a layer of the renderer's texture array.
type Texture uint16

// The built-in textures.
const (
	Soft Texture = iota
	Square
)

// Line is a guide drawn in the viewport, such as a collider's outline.
type Line struct {
	From, To [3]float32
	Color    [4]float32
}

// DeviceSprites is a stream of sprites that is in the GPU's memory, and never visits the CPU.
//
// The buffer starts with DeviceHeaderWords words, of which the first counts the sprites that follow.
// They come in no order. So that looks of one particle still sort, a Style holds its look's index from
// LookShift up.
type DeviceSprites struct {
	Buffer uint32 // 0 for none
	Most   int    // the count is no more than this
}

// The layout of DeviceSprites.
const (
	DeviceHeaderWords = 4
	SpriteWords       = 12
	LookShift         = 17
)
