package webpage

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// parameter describes one of the page's controls.
type parameter struct {
	Name  string    `json:"name"`
	Label string    `json:"label"`
	Kind  string    `json:"kind"`
	Value []float64 `json:"value"`
	Min   float64   `json:"min"`
	Max   float64   `json:"max"`
	Keyed bool      `json:"keyed"`
}

// parametersOf lists those that the file declares, and that can change while it plays.
func parametersOf(s Source) []parameter {
	list := []parameter{}
	for _, p := range s.Playable.Parameters {
		written, declared := s.Document.Parameters[p.Name]
		if !declared || p.Structure != "" {
			continue
		}
		shown := parameter{Name: p.Name, Label: Label(p.Name), Kind: "number", Value: p.Value[:p.Width], Keyed: p.Keyed}
		switch {
		case p.Width == 3:
			shown.Kind = "vector"
		case p.Width == 4:
			shown.Kind = "color"
		case schema.ParameterOverTime(written)(0).Kind == effect.Bool:
			shown.Kind = "switch"
		}
		shown.Min, shown.Max = sliderRange(shown.Value, p.Min, p.Max)
		list = append(list, shown)
	}
	return list
}

// sliderRange makes up the bounds that the artist left out, with room to double the value.
func sliderRange(value []float64, low, high float64) (float64, float64) {
	least, most := slices.Min(value), slices.Max(value)
	reach := 2 * max(-least, most)
	if reach == 0 {
		reach = 1
	}
	if math.IsInf(low, 0) {
		low = 0
		if least < 0 || high <= 0 || len(value) == 3 {
			low = -reach
		}
	}
	if math.IsInf(high, 0) {
		high = reach
	}
	return low, high
}

// Label turns a name such as magic_portal into "Magic portal".
func Label(name string) string {
	letters := []rune(strings.TrimSpace(strings.ReplaceAll(name, "_", " ")))
	if len(letters) == 0 {
		return name
	}
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}
