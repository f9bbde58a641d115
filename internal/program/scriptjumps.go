package program

import "math"

// Change is the difference in a script's value from one frame to the next. It is zero unless both frames give a value.
type Change [4]float32

// A script is known only on frames. A change is taken for a jump if it is this many times those before and after it.
const jumpRatio = 4

// ScriptSlope returns the slope of a script's value through the middle one of five changes in a row. Up to a jump, or
// to a frame that gives no value, the earlier slope goes on.
func ScriptSlope(changes *[5]Change, arrivesAtValue bool, earlier Change) Change {
	change := changes[2]
	around := max(pace(changes[1], change, changes[0]), pace(changes[3], change, changes[4]))
	switch {
	case arrivesAtValue && !(change.length() > jumpRatio*around):
		return change
	case changes[1].length() > 0:
		return earlier
	}
	return changes[1]
}

// pace is how fast the value changes on one side of a change, which is next. If next turns back, and beyond is much
// smaller, then both are jumps, one out and one back, and beyond is the pace.
func pace(next, change, beyond Change) float64 {
	agreement := 0.0
	for c := range change {
		agreement += float64(next[c]) * float64(change[c])
	}
	if agreement < 0 {
		return min(next.length(), beyond.length())
	}
	return next.length()
}

func (c Change) length() (length float64) {
	for _, x := range c {
		length = math.Hypot(length, float64(x))
	}
	return length
}
