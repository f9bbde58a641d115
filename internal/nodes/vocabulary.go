package nodes

import (
	"strings"

	"mote/internal/compile/schema"
)

// Term is a name that formulas know, with its meaning.
type Term struct{ Name, Doc string }

// Attributes returns the attributes that any particle can be asked for, and then what is derived from them.
func Attributes() []Term {
	var terms []Term
	for _, a := range schema.BuiltInAttributes {
		doc := a.Doc
		if a.ReadOnly {
			doc += " It cannot be set."
		}
		terms = append(terms, Term{a.Name, doc})
	}
	for _, derived := range schema.DerivedNames {
		terms = append(terms, Term{derived[0], derived[1] + " It is worked out when read."})
	}
	return terms
}

// Functions returns what formulas can call, each with its arguments.
func Functions() []Term {
	terms := make([]Term, len(functions))
	for i, f := range functions {
		terms[i] = Term{f.name + "(" + strings.Join(f.args, ", ") + ")", f.doc}
	}
	return terms
}
