package formula

import (
	"errors"
	"fmt"
	"strings"
)

// Longest is the most characters that a formula may have.
const Longest = 1 << 14

// How tightly operators bind, loosest first.
const (
	choiceLevel = iota + 1
	orLevel
	andLevel
	notLevel // the word: `not a > b` negates the comparison
	equalLevel
	orderLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

var levels = map[string]int{
	"?": choiceLevel, "||": orLevel, "&&": andLevel, "==": equalLevel, "!=": equalLevel,
	"<": orderLevel, "<=": orderLevel, ">": orderLevel, ">=": orderLevel, "+": sumLevel, "-": sumLevel,
	"*": productLevel, "/": productLevel, "//": productLevel, "%": productLevel, "^": powerLevel,
}

// Parse returns a formula's tree, or an error that gives the column of its first fault.
func Parse(text string) (*Node, error) {
	if len(text) > Longest {
		return nil, fmt.Errorf("a formula may be at most %d characters long", Longest)
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the formula is empty")
	}
	p := parser{text: text}
	p.take()
	tree := p.expression(choiceLevel)
	if p.next.kind != endToken {
		p.reject(p.next)
	}
	if p.err != nil {
		return nil, p.err
	}
	return tree, nil
}

// parser builds a formula's tree. After a fault it acts as if the text had ended, so every loop stops by itself.
type parser struct {
	text   string
	next   token
	offset int // after next
	err    error
}

func (p *parser) take() token {
	t := p.next
	p.next, p.offset = scan(p.text, p.offset)
	return t
}

func (p *parser) accept(sign string) bool {
	if p.next.kind != signToken || p.next.text != sign {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(sign string) {
	if !p.accept(sign) {
		p.reject(p.next)
	}
}

func (p *parser) fail(at token, cause string) {
	if p.err == nil {
		p.err = ErrorAt(p.text, at.offset, cause)
	}
	p.offset = len(p.text)
	p.take()
}

func (p *parser) reject(t token) {
	switch {
	case t.kind == endToken:
		p.fail(t, "the formula ends too soon")
	case t.text == `"` || t.text == "'":
		p.fail(t, "this has no meaning in a formula")
	default:
		p.fail(t, fmt.Sprintf("unexpected %q", t.text))
	}
}

// expression reads operators of the given level and tighter.
func (p *parser) expression(least int) *Node {
	left := p.operand()
	var compared *Node // the right side of a comparison that has just been read
	for levels[p.next.text] >= least {
		operator := p.take()
		level := levels[operator.text]
		n := &Node{Kind: Binary, Offset: operator.offset, Text: operator.text, Args: []*Node{left}}
		switch level {
		case choiceLevel:
			n.Kind, n.Args = Choice, append(n.Args, p.expression(choiceLevel))
			p.expect(":")
			n.Args = append(n.Args, p.expression(choiceLevel))
		case powerLevel:
			n.Args = append(n.Args, p.expression(powerLevel))
		default:
			n.Args = append(n.Args, p.expression(level+1))
		}
		right := n.Args[1]
		if level == orderLevel && compared != nil {
			// a < b < c means a < b && b < c.
			n.Args[0] = compared
			n = &Node{Kind: Binary, Offset: operator.offset, Text: "&&", Args: []*Node{left, n}}
		}
		left, compared = n, nil
		if level == orderLevel {
			compared = right
		}
	}
	return left
}

// operand reads a value with its signs before it and its components after it.
func (p *parser) operand() *Node {
	t := p.take()
	n := &Node{Offset: t.offset, Text: t.text}
	switch {
	case t.kind == numberToken:
		number, err := numberOf(t.text)
		if err != nil {
			p.fail(t, t.text+" is not a number that can be held")
		}
		n.Number = number
	case t.kind == nameToken && p.accept("("):
		n.Kind, n.Args = Call, p.list(")")
	case t.kind == nameToken:
		n.Kind = Name
	case t.text == "[":
		n.Kind, n.Text, n.Args = Call, "vec", p.list("]")
	case t.text == "(":
		n = p.expression(choiceLevel)
		p.expect(")")
	case t.text == "+":
		return p.expression(signLevel)
	case t.text == "-" || t.text == "!":
		n.Kind, n.Args = Unary, []*Node{p.expression(signLevel)}
	case t.text == "not":
		n.Kind, n.Text, n.Args = Unary, "!", []*Node{p.expression(notLevel)}
	default:
		p.reject(t)
	}
	for p.accept(".") {
		name := p.take()
		if name.kind != nameToken {
			p.reject(name)
		}
		n = &Node{Kind: Component, Offset: name.offset, Text: name.text, Args: []*Node{n}}
	}
	return n
}

func (p *parser) list(closing string) (items []*Node) {
	for !p.accept(closing) {
		items = append(items, p.expression(choiceLevel))
		if !p.accept(",") {
			p.expect(closing)
			break
		}
	}
	return items
}
