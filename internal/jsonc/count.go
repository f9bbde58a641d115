package jsonc

// LineOfValue returns the line on which a text's nth value starts, counting from 1 and at every depth.
// It returns 0 if the text ends or breaks first. It builds nothing, so it is a cheap check of a text's size.
func LineOfValue(text string, n int) int {
	if len(text) < 2*n-1 { // each takes a character, and a separator or a closing bracket
		return 0
	}
	r := Reader{text: text, Line: 1, lineEnds: "\n", skims: true}
	for r.Next() {
		if r.Kind != Name && r.Kind != End {
			n--
		}
		if n == 0 {
			return r.Line
		}
	}
	return 0
}
