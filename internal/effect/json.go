package effect

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"mote/internal/diag"
	"mote/internal/jsonc"
)

// maxValues bounds the memory that a file can claim.
const maxValues = 4_000_000

// parser builds Values from tokens, and gives each the comments that are about it.
// After an error the tokens end, and what has been built is thrown away.
type parser struct {
	*jsonc.Reader
	path []string // the keys that lead to the value being read; "" for a list
}

// ParseValue reads one JSON value.
func ParseValue(text string) (Value, error) {
	value, problem := parseJSON(text)
	if problem != nil {
		if !strings.Contains(text, "\n") {
			problem.Line = 0
		}
		return Value{}, diag.Problems{*problem}
	}
	return value, nil
}

func parseJSON(text string) (Value, *diag.Problem) {
	if problem := checkValueCount(text); problem != nil {
		return Value{}, problem
	}
	p := parser{Reader: jsonc.NewReader(text)}
	var value Value
	if p.Next() {
		head := p.TakeComments()
		value = p.value()
		p.Next() // checks that only comments follow
		value.Comment = joinComments(head, value.Comment, p.TakeComments())
	}
	if err := p.Err(); err != nil {
		return Value{}, &diag.Problem{Line: err.Line, Cause: err.Cause}
	}
	return value, nil
}

// checkValueCount refuses a text of more than maxValues before any is built, which would take seconds and gigabytes.
func checkValueCount(text string) *diag.Problem {
	if line := jsonc.LineOfValue(text, maxValues+1); line > 0 {
		return &diag.Problem{Line: line, Cause: fmt.Sprintf("more than %d values; this is too large for an effect", maxValues)}
	}
	return nil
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

// value reads the value that starts at the current token.
func (p *parser) value() Value {
	switch p.Kind {
	case jsonc.BeginObject:
		return p.object()
	case jsonc.BeginList:
		return p.list()
	case jsonc.String:
		return Value{Kind: Text, Text: p.Text(), Line: p.Line}
	case jsonc.Number:
		return p.number()
	case jsonc.Bool:
		return Value{Kind: Bool, Bool: p.Raw == "true", Line: p.Line}
	default:
		return Value{Line: p.Line}
	}
}

func (p *parser) number() Value {
	number, err := strconv.ParseFloat(p.Raw, 64)
	if err != nil {
		p.Fail("the number %s is too large", TextOf(p.Raw).Brief())
	}
	value := Value{Kind: Number, Number: number, Line: p.Line}
	if math.Abs(number) >= 1<<53 && !strings.ContainsAny(p.Raw, ".eE") {
		value.digits = p.Raw
	}
	return value
}

func (p *parser) list() Value {
	list := Value{Kind: List, Line: p.Line}
	p.path = append(p.path, "")
	for p.Next() && p.Kind != jsonc.End {
		list.Items = append(list.Items, p.value())
	}
	p.path = p.path[:len(p.path)-1]
	return list
}

func (p *parser) object() Value {
	object := Value{Kind: Object, Line: p.Line}
	nameLines := map[string]int{}
	for p.Next() && p.Kind != jsonc.End {
		before, name := p.TakeComments(), p.Text()
		p.noteName(name, nameLines)
		if !p.Next() {
			break
		}
		p.path = append(p.path, name)
		value := p.value()
		p.path = p.path[:len(p.path)-1]
		p.FinishLine()
		value.Comment = joinComments(before, value.Comment, p.TakeComments())
		object.Fields = append(object.Fields, Field{Name: name, Value: value})
	}
	object.Comment = p.TakeComments()
	return asLink(object)
}

// noteName adds a member's name to the lines of its object's names. It refuses a repeated one, and one node too many.
func (p *parser) noteName(name string, lines map[string]int) {
	if first, twice := lines[name]; twice {
		what := "key"
		if p.amongNodes() {
			what = "node id"
		}
		p.Fail("duplicate %s %s; the first is on line %d", what, TextOf(name).Brief(), first)
	}
	lines[name] = p.Line
	if len(lines) > MaxNodes && p.amongNodes() {
		p.Fail("an effect may have at most %d nodes", MaxNodes)
	}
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
