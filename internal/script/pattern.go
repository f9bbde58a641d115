package script

import (
	"regexp"
	"strings"
)

// Pattern is a text that a script may make, with wildcards for the parts that are not known before it runs.
type Pattern string

// The wildcards are control characters, which no path and no id needs.
const (
	anyInteger Pattern = "\x01"
	anyScalar  Pattern = "\x02" // a number, True, False or None
	// AnyText is a text of which nothing is known.
	AnyText Pattern = "\x03"

	wildcards = string(anyInteger + anyScalar + AnyText)
)

var wildcardExpressions = strings.NewReplacer(
	string(anyInteger), `(0|-?[1-9]\d*)`,
	string(anyScalar), `(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]\d+)?|True|False|None)`,
	string(AnyText), `(.*)`)

// Exact reports whether the pattern is one text.
func (p Pattern) Exact() bool { return !strings.ContainsAny(string(p), wildcards) }

// Bounded reports whether only numbers are unknown, so that the pattern says what folder and what kind of file it means.
func (p Pattern) Bounded() bool { return !strings.Contains(string(p), string(AnyText)) }

// Anchored reports whether the pattern starts with something known, and so cannot be just any file.
func (p Pattern) Anchored() bool { return !strings.HasPrefix(string(p), string(AnyText)) }

// Matches finds the names that fit the pattern, in any letter case, and returns each as the script would spell it.
func (p Pattern) Matches(names []string) (texts []string) {
	expression, err := regexp.Compile("(?is)^" + wildcardExpressions.Replace(regexp.QuoteMeta(string(p))) + "$")
	if err != nil {
		return nil // it is not UTF-8
	}
	for _, name := range names {
		if parts := expression.FindStringSubmatch(name); parts != nil {
			texts = append(texts, p.fill(func(i int) string { return parts[i+1] }))
		}
	}
	return texts
}

// String has a star for each wildcard.
func (p Pattern) String() string { return p.fill(func(int) string { return "*" }) }

func (p Pattern) fill(part func(wildcard int) string) string {
	var text strings.Builder
	rest := string(p)
	for i := 0; ; i++ {
		at := strings.IndexAny(rest, wildcards)
		if at < 0 {
			return text.String() + rest
		}
		text.WriteString(rest[:at] + part(i))
		rest = rest[at+1:]
	}
}
