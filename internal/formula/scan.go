package formula

import (
	"regexp"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	signToken
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

var (
	// Spaces include those that word processors and web pages put in.
	blank = regexp.MustCompile(`^(?:[\s\pZ\x{feff}]|/\*(?s:.*?)\*/)*`)
	// The expression's groups are in the order of tokenKind.
	word = regexp.MustCompile(`^(?:(0[xX][\da-fA-F_]+|0[bB][01_]+|0[oO][0-7_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?)` +
		`|([\pL_$][\pL\p{Nd}_$]*)|(\*\*|//|&&|\|\||[<>=!]=|(?s:.)))`)

	spellings = map[string]string{"**": "^", "and": "&&", "or": "||", "not": "not"}
)

// scan returns the first token at or after an offset, and the offset after it.
func scan(text string, offset int) (token, int) {
	offset += len(blank.FindString(text[offset:]))
	groups := word.FindStringSubmatch(text[offset:])
	if groups == nil {
		return token{endToken, "", offset}, offset
	}
	t := token{numberToken, groups[0], offset}
	for groups[t.kind] == "" {
		t.kind++
	}
	if sign, ok := spellings[t.text]; ok {
		t.kind, t.text = signToken, sign
	}
	return t, offset + len(groups[0])
}

// numberOf reads a number token. Leading zeros do not make it octal.
func numberOf(text string) (float64, error) {
	text = strings.ReplaceAll(text, "_", "")
	if strings.ContainsAny(text, "xXbBoO") {
		whole, err := strconv.ParseUint(text, 0, 64)
		return float64(whole), err
	}
	return strconv.ParseFloat(text, 64)
}
