package effect

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These bound the stack and the memory that a file can claim.
const (
	maxDepth  = 64
	maxValues = 4_000_000
)

// parser reads JSON with comments and trailing commas. The standard decoder keeps neither lines nor comments.
type parser struct {
	text     string
	at, line int
	path     []string // the keys that lead to the value being read; "" for a list
	comments []string // read, and not yet given to a value
}

// ParseValue reads one JSON value.
func ParseValue(text string) (Value, error) {
	value, problem := parseJSON(text)
	if problem != nil {
		if !strings.Contains(text, "\n") {
			problem.Line = 0
		}
		return Value{}, Problems{*problem}
	}
	return value, nil
}

func parseJSON(text string) (Value, *Problem) {
	if problem := checkValueCount(text); problem != nil {
		return Value{}, problem
	}
	p := parser{text: text, line: 1}
	if problem := p.skipSpace(); problem != nil {
		return Value{}, problem
	}
	head := p.takeComments()
	value, problem := p.value()
	if problem != nil {
		return Value{}, problem
	}
	if problem := p.skipSpace(); problem != nil {
		return Value{}, problem
	}
	if p.at < len(p.text) {
		return Value{}, p.expected("nothing more")
	}
	value.Comment = joinComments(head, value.Comment, p.takeComments())
	return value, nil
}

func (p *parser) fail(format string, args ...any) *Problem {
	return &Problem{Line: p.line, Cause: fmt.Sprintf(format, args...)}
}

// broken reports bad syntax at an offset on the current line. Columns count characters, from 1.
func (p *parser) broken(at int, format string, args ...any) *Problem {
	before := p.text[:at]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return p.fail("broken JSON at column %d: %s", column, fmt.Sprintf(format, args...))
}

func (p *parser) expected(what string) *Problem {
	found := "the end of the text"
	if word := p.word(); word != "" {
		found = TextOf(word).Brief()
	} else if p.at < len(p.text) {
		r, _ := utf8.DecodeRuneInString(p.text[p.at:])
		found = strconv.QuoteRune(r)
	}
	return p.broken(p.at, "expected %s, found %s", what, found)
}

// word returns the run of letters, digits and signs at the cursor.
func (p *parser) word() string {
	rest := p.text[p.at:]
	end := strings.IndexFunc(rest, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+-._", r)
	})
	if end < 0 {
		return rest
	}
	return rest[:end]
}

func (p *parser) next(c byte) bool { return p.at < len(p.text) && p.text[p.at] == c }

func (p *parser) accept(c byte) bool {
	if !p.next(c) {
		return false
	}
	p.at++
	return true
}

// skipSpace passes white space and collects the comments in it.
func (p *parser) skipSpace() *Problem {
	for {
		if problem := p.skipWithinLine(); problem != nil {
			return problem
		}
		if !p.accept('\n') {
			return nil
		}
		p.line++
	}
}

func (p *parser) skipWithinLine() *Problem {
	for {
		switch rest := p.text[p.at:]; {
		case p.accept(' ') || p.accept('\t') || p.accept('\r'):
		case strings.HasPrefix(rest, "//"):
			body, _, _ := strings.Cut(rest[2:], "\n")
			p.comments = append(p.comments, strings.TrimRight(body, " \t\r"))
			p.at += 2 + len(body)
		case strings.HasPrefix(rest, "/*"):
			body, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				return p.broken(p.at, "this /* comment is never closed")
			}
			for line := range strings.Lines(strings.TrimSpace(body)) {
				p.comments = append(p.comments, strings.TrimRight(" "+strings.TrimSpace(line), " "))
			}
			p.line += strings.Count(body, "\n")
			p.at += 4 + len(body)
		default:
			return nil
		}
	}
}

func (p *parser) takeComments() string {
	text := strings.Join(p.comments, "\n")
	p.comments = p.comments[:0]
	return text
}

func joinComments(comments ...string) string {
	var kept []string
	for _, comment := range comments {
		if comment != "" {
			kept = append(kept, comment)
		}
	}
	return strings.Join(kept, "\n")
}

func (p *parser) value() (Value, *Problem) {
	if len(p.path) >= maxDepth && (p.next('{') || p.next('[')) {
		return Value{}, p.fail("lists and objects are nested more than %d deep", maxDepth)
	}
	switch {
	case p.accept('{'):
		return p.object()
	case p.accept('['):
		return p.list()
	case p.next('"'):
		text, problem := p.quoted()
		return Value{Kind: Text, Text: text, Line: p.line}, problem
	}
	return p.scalar()
}

func (p *parser) scalar() (Value, *Problem) {
	value, word := Value{Line: p.line}, p.word()
	switch {
	case word == "null":
	case word == "true" || word == "false":
		value.Kind, value.Bool = Bool, word == "true"
	case json.Valid([]byte(word)): // no other word but a number is
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return Value{}, p.fail("the number %s is too large", TextOf(word).Brief())
		}
		value.Kind, value.Number = Number, number
		if math.Abs(number) >= 1<<53 && !strings.ContainsAny(word, ".eE") {
			value.digits = word
		}
	default:
		return Value{}, p.expected("a value")
	}
	p.at += len(word)
	return value, nil
}

func (p *parser) quoted() (string, *Problem) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		switch p.text[p.at] {
		case '\\':
			escaped = true
			p.at++
		case '"':
			p.at++
			if !escaped {
				return p.text[start+1 : p.at-1], nil
			}
			var text string
			if err := json.Unmarshal([]byte(p.text[start:p.at]), &text); err != nil {
				return "", p.broken(start, `a bad escape in this string; a backslash is written \\`)
			}
			return text, nil
		}
	}
	return "", p.broken(start, "this string has no closing quote")
}

func (p *parser) list() (Value, *Problem) {
	list := Value{Kind: List, Line: p.line}
	p.path = append(p.path, "")
	for more := true; ; {
		if problem := p.skipSpace(); problem != nil {
			return Value{}, problem
		}
		if p.accept(']') {
			p.path = p.path[:len(p.path)-1]
			return list, nil
		}
		if !more {
			if more = p.accept(','); more {
				continue
			}
			return Value{}, p.expected(fmt.Sprintf("',' or the ']' that ends the list from line %d", list.Line))
		}
		item, problem := p.value()
		if problem != nil {
			return Value{}, problem
		}
		list.Items, more = append(list.Items, item), false
	}
}

func (p *parser) object() (Value, *Problem) {
	object := Value{Kind: Object, Line: p.line}
	seen := map[string]int{}
	for more := true; ; {
		if problem := p.skipSpace(); problem != nil {
			return Value{}, problem
		}
		if p.accept('}') {
			object.Comment = p.takeComments()
			return asLink(object), nil
		}
		if !more {
			if more = p.accept(','); more {
				continue
			}
			return Value{}, p.expected(fmt.Sprintf("',' or the '}' that ends the object from line %d", object.Line))
		}
		before := p.takeComments()
		field, problem := p.field(seen)
		if problem != nil {
			return Value{}, problem
		}
		// A comment at the end of a line is about the member on that line, not the next.
		more = p.accept(',')
		if problem := p.skipWithinLine(); problem != nil {
			return Value{}, problem
		}
		field.Value.Comment = joinComments(before, field.Value.Comment, p.takeComments())
		object.Fields = append(object.Fields, field)
	}
}

// field reads `"name": value`. seen holds the line of each earlier name.
func (p *parser) field(seen map[string]int) (Field, *Problem) {
	if !p.next('"') {
		return Field{}, p.expected("a name in double quotes, or '}'")
	}
	name, problem := p.quoted()
	if problem != nil {
		return Field{}, problem
	}
	if first, twice := seen[name]; twice {
		what := "key"
		if p.amongNodes() {
			what = "node id"
		}
		return Field{}, p.fail("duplicate %s %s; the first is on line %d", what, TextOf(name).Brief(), first)
	}
	if seen[name] = p.line; len(seen) > MaxNodes && p.amongNodes() {
		return Field{}, p.fail("an effect may have at most %d nodes", MaxNodes)
	}
	if problem := p.skipSpace(); problem != nil {
		return Field{}, problem
	}
	if !p.accept(':') {
		return Field{}, p.expected("':' after " + TextOf(name).Brief())
	}
	if problem := p.skipSpace(); problem != nil {
		return Field{}, problem
	}
	p.path = append(p.path, name)
	value, problem := p.value()
	if problem != nil {
		return Field{}, problem
	}
	p.path = p.path[:len(p.path)-1]
	return Field{Name: name, Value: value}, nil
}

// amongNodes reports whether the keys being read are the ids of nodes.
func (p *parser) amongNodes() bool {
	depth := len(p.path)
	return (depth == 1 || depth == 3 && p.path[0] == "groups") && p.path[depth-1] == "nodes"
}

// asLink turns {"link": "target"} into a Link, and leaves any other object as it is.
func asLink(object Value) Value {
	if len(object.Fields) != 1 || object.Fields[0].Name != "link" || object.Fields[0].Value.Kind != Text {
		return object
	}
	target := object.Fields[0].Value
	return Value{Kind: Link, Text: target.Text, Line: object.Line, Comment: joinComments(target.Comment, object.Comment)}
}
