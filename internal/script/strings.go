package script

import (
	"regexp"

	"go.starlark.net/syntax"
)

// token matches a script's comments and strings, so that a quote within either starts nothing.
var token = regexp.MustCompile(`#.*|r?(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')|` +
	`r?"(?:\\.|[^"\\\n])*"|r?'(?:\\.|[^'\\\n])*'`)

// ReplaceStrings returns a source with new strings in the place of some, and all else as it was.
func ReplaceStrings(source string, replacements map[string]string) string {
	return token.ReplaceAllStringFunc(source, func(written string) string {
		parsed, _ := dialect.ParseExpr(fileName, written, 0)
		literal, isLiteral := parsed.(*syntax.Literal)
		if !isLiteral {
			return written
		}
		text, _ := literal.Value.(string)
		if next, found := replacements[text]; found {
			return syntax.Quote(next, false)
		}
		return written
	})
}
