package typeface

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// pastCyrillic ends the alphabets that the font has.
const pastCyrillic = 0x530

var advances = sync.OnceValue(func() *[pastCyrillic]float32 {
	var table [pastCyrillic]float32
	var buffer sfnt.Buffer
	size := fixed.I(1000)
	outlines, _ := sfnt.Parse(Regular) // it is built in, and has metrics
	metrics, _ := outlines.Metrics(&buffer, size, font.HintingNone)
	for char := range table {
		glyph, _ := outlines.GlyphIndex(&buffer, rune(char))
		advance, _ := outlines.GlyphAdvance(&buffer, glyph, size, font.HintingNone)
		table[char] = float32(advance) / float32(metrics.Ascent+metrics.Descent)
	}
	return &table
})

// Advance returns the width of a character of Regular, as a share of the text's size, for laying out text with no window.
// Any character beyond the font's alphabets counts as an ideograph, which few are wider than.
func Advance(char rune) float32 {
	const ideograph = 0.85
	if char >= pastCyrillic {
		return ideograph
	}
	return advances()[char]
}
