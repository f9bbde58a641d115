package flipbook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
)

// Names are those that the text formats mention. Files have no folder, since all lie side by side.
type Names struct {
	Animation, Sheet, Motion string
}

type extent struct {
	W int `json:"w"`
	H int `json:"h"`
}

type box struct {
	X int `json:"x"`
	Y int `json:"y"`
	extent
}

type atlasFrame struct {
	Frame            box     `json:"frame"`
	Rotated          bool    `json:"rotated"`
	Trimmed          bool    `json:"trimmed"`
	SpriteSourceSize box     `json:"spriteSourceSize"`
	SourceSize       extent  `json:"sourceSize"`
	Duration         float64 `json:"duration"` // milliseconds
}

// atlasFrames is an object whose keys are the frames' numbers, in order. Phaser makes animations of no other names.
type atlasFrames []atlasFrame

func (frames atlasFrames) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for i, frame := range frames {
		value, err := json.Marshal(frame)
		if err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, `"%d":%s`, i, value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

type frameTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
}

type motionMeta struct {
	Image string  `json:"image"`
	Scale float64 `json:"scale"`
	Green string  `json:"green"` // the direction in which more green points
}

type atlasMeta struct {
	App           string      `json:"app"`
	Image         string      `json:"image"`
	Format        string      `json:"format"`
	Size          extent      `json:"size"`
	Scale         string      `json:"scale"`
	FrameTags     []frameTag  `json:"frameTags"`
	Columns       int         `json:"columns"`
	Rows          int         `json:"rows"`
	Padding       int         `json:"padding"`
	FPS           float64     `json:"fps"`
	Loop          bool        `json:"loop"`
	Alpha         string      `json:"alpha"`
	MotionVectors *motionMeta `json:"motionVectors,omitempty"`
}

type atlas struct {
	Frames     atlasFrames         `json:"frames"`
	Animations map[string][]string `json:"animations"`
	Meta       atlasMeta           `json:"meta"`
}

// WriteAtlas writes a JSON hash atlas, as PixiJS and Phaser read it.
func (b *Book) WriteAtlas(w io.Writer, names Names) error {
	a := atlas{Animations: map[string][]string{}, Meta: atlasMeta{
		App: "Mote", Image: names.Sheet, Format: "RGBA8888", Size: extent{b.Size.X, b.Size.Y}, Scale: "1",
		FrameTags: []frameTag{{names.Animation, 0, b.Count - 1, "forward"}},
		Columns:   b.Grid.X, Rows: b.Grid.Y, Padding: b.Padding, FPS: b.Rate(), Loop: b.Loop, Alpha: AlphaNames[b.Alpha],
	}}
	if b.MotionSheet != nil {
		a.Meta.MotionVectors = &motionMeta{names.Motion, b.MotionScale, "down"}
		if b.GreenUp {
			a.Meta.MotionVectors.Green = "up"
		}
	}
	size := extent{b.Frame.X, b.Frame.Y}
	for i := range b.Count {
		at := b.Region(i).Min
		a.Frames = append(a.Frames, atlasFrame{Frame: box{at.X, at.Y, size}, SpriteSourceSize: box{extent: size},
			SourceSize: size, Duration: 1000 / b.Rate()})
		a.Animations[names.Animation] = append(a.Animations[names.Animation], strconv.Itoa(i))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(a)
}
