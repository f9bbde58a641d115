package timeaxis

import (
	"math"
	"strconv"

	"mote/internal/effect/edit/ramp"
)

// Mark is a line on the ruler.
type Mark struct {
	Frame float64
	Label string // "" for a minor one
}

// FrameMarks returns marks on whole frames, with labels at least room pixels apart.
func (a Axis) FrameMarks(room float32) []Mark {
	major := max(ramp.NiceCeiling(a.PerPixel()*float64(room)), 1)
	return a.marks(major, min(divisions(major), int(major)), 1, func(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) })
}

// SecondMarks returns marks on round numbers of seconds, with labels at least room pixels apart.
func (a Axis) SecondMarks(room float32, fps float64) []Mark {
	major := ramp.NiceCeiling(a.PerPixel() * float64(room) / fps)
	return a.marks(major, divisions(major), fps, func(n float64) string {
		return strconv.FormatFloat(ramp.Round(n, major), 'f', -1, 64) + " s"
	})
}

// divisions splits 1, 2 or 5 times a power of ten into round parts.
func divisions(major float64) int {
	if strconv.FormatFloat(major, 'e', 0, 64)[0] == '2' {
		return 4
	}
	return 5
}

// marks lays out the ruler. major is the distance between labels, counted in units that are each some frames long.
func (a Axis) marks(major float64, parts int, unit float64, label func(float64) string) (marks []Mark) {
	const slack = 1e-6
	minor := major / float64(parts)
	// It starts on the label before the edge, which may reach into view.
	for i := int(math.Floor(a.From/unit/major+slack)) * parts; float64(i) <= a.To/unit/minor+slack; i++ {
		mark := Mark{Frame: float64(i) * minor * unit}
		if i%parts == 0 {
			mark.Label = label(float64(i) * minor)
		}
		marks = append(marks, mark)
	}
	return marks
}
