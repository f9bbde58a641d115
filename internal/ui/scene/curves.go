package scene

import "strconv"

// Curves is the place of the curve editor's plot.
const Curves = "curves"

// Tangent names the place of a tangent handle in the curve editor, counted from the left.
func Tangent(i int) string { return "tangent " + strconv.Itoa(i) }
