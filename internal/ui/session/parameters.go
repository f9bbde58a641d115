package session

import (
	"regexp"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

const parameterNode = "value.parameter"

var (
	// A name after a dot is a member, and one before a bracket is a function.
	formulaName = regexp.MustCompile(`(\.\s*)?[\pL\pN_$]+(\s*\()?`)
	// A script may call its arguments what it likes.
	updateHead = regexp.MustCompile(`def\s+update\s*\(\s*\w+\s*,\s*(\w+)\s*,\s*(\w+)`)
	comments   = regexp.MustCompile(`(?m)#.*$`)
)

// ChangeParameter replaces a parameter. If it has a new name, the nodes, formulas and scripts that read it follow.
func ChangeParameter(old, name string, parameter effect.Parameter) effect.Edit {
	return effect.Together("Change "+name, effect.ReplaceParameter(old, name, parameter),
		effect.RewriteTexts(func(node *effect.Node, input, text string) string { return renamed(node, input, text, old, name) }))
}

func inputKind(node *effect.Node, name string) schema.Kind {
	if t := nodes.Lookup(node.Type); t != nil && t.Input(name) != nil {
		return t.Input(name).Kind
	}
	return ""
}

func renamed(node *effect.Node, input, text, old, name string) string {
	switch kind := inputKind(node, input); {
	case node.Type == parameterNode && text == old:
		return name
	case kind == schema.Formula:
		return formulaName.ReplaceAllStringFunc(text, func(found string) string {
			if found == old {
				return name
			}
			return found
		})
	case kind == schema.ScriptText:
		if head := updateHead.FindStringSubmatch(text); head != nil {
			lookup := regexp.MustCompile(`(\b` + head[2] + `\s*(?:\[|\.get\()\s*["'])` + regexp.QuoteMeta(old) + `(["'])`)
			return lookup.ReplaceAllString(text, "${1}"+strings.ReplaceAll(name, "$", "$$")+"${2}")
		}
	}
	return text
}

// readsObserver reports whether a document gives the observer a place, or any of its own nodes reads it.
func readsObserver(doc *effect.Document) bool {
	_, reads := doc.Parameters[Observer]
	reads = reads || anyReadsObserver(doc.Nodes)
	for _, group := range doc.Groups {
		reads = reads || anyReadsObserver(group.Nodes)
	}
	return reads
}

func anyReadsObserver(all map[string]*effect.Node) bool {
	for _, node := range all {
		if _, named := node.Inputs["name"]; node.Type == parameterNode && !named {
			return true // it is the default
		}
		for input, value := range node.Inputs {
			if renamed(node, input, value.Text, Observer, "") != value.Text ||
				inputKind(node, input) == schema.ScriptText && scriptReadsObserver(value.Text) {
				return true
			}
		}
	}
	return false
}

func scriptReadsObserver(source string) bool {
	source = comments.ReplaceAllString(source, "")
	head := updateHead.FindStringSubmatch(source)
	return head != nil && len(regexp.MustCompile(`\b`+head[1]+`\b`).FindAllString(source, 2)) == 2
}
