package jsonc

// Standardize returns a copy of the text with spaces for its comments and trailing commas, so that lines keep their numbers.
// It refuses deep nesting, and a repeated key, of which encoding/json would silently take the last.
// Bad syntax is copied as it is, for encoding/json to report.
//
// If respell is not nil, it chooses how each number is written.
func Standardize(text string, respell func(number string) string) ([]byte, error) {
	r := Reader{text: text, Line: 1, lineEnds: "\r\n", separator: -1, skims: true}
	out := make([]byte, 0, len(text))
	copied := 0
	var keyLines []map[string]int // for each open list and object
	for r.Next() {
		out = r.appendGap(out, copied, r.Kind != End)
		copied = r.at
		token := r.Raw
		switch r.Kind {
		case BeginList:
			keyLines = append(keyLines, nil)
		case BeginObject:
			keyLines = append(keyLines, map[string]int{})
		case End:
			keyLines = keyLines[:len(keyLines)-1]
		case Name:
			lines := keyLines[len(keyLines)-1]
			if first, twice := lines[token]; twice {
				r.Fail("duplicate key %.60s; the first is on line %d", token, first)
			}
			lines[token] = r.Line
		case Number:
			if respell != nil {
				token = respell(token)
			}
		default:
		}
		out = append(out, token...)
	}
	if r.err != nil && !r.err.Syntax {
		return nil, r.err
	}
	return append(r.appendGap(out, copied, true), text[r.Start:]...), nil
}

// appendGap copies what lies between an offset and the current token as spaces and line ends, with its comma or colon if asked.
func (r *Reader) appendGap(out []byte, from int, withSeparator bool) []byte {
	for at := from; at < r.Start; at++ {
		c := r.text[at]
		if c != '\n' && (at != r.separator || !withSeparator) {
			c = ' '
		}
		out = append(out, c)
	}
	return out
}
