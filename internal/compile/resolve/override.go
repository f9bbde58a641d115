package resolve

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Override returns the document with a parameter, or a "node.input", set from a command line's text.
// A value, or a list of keys, replaces a parameter's keys.
func Override(library schema.Library, doc *effect.Document, name, text string) (*effect.Document, error) {
	if parameter, declared := doc.Parameters[name]; declared || name == schema.ObserverParameter {
		v := parseOverride(text)
		check := parameter.Check
		edit := effect.Together("", effect.SetParameter(name, v), effect.SetParameterKeys(name, effect.Value{}, ""))
		if len(v.Items) > 0 && v.Items[0].Kind == effect.List {
			check = parameter.CheckKeys
			edit = effect.SetParameterKeys(name, v, parameter.Interpolation)
		}
		if err := check(v); err != nil {
			return nil, fmt.Errorf("parameter %q: %w", name, err)
		}
		return edit.Apply(doc), nil
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return nil, fmt.Errorf("there is no parameter %q%s", name, schema.Suggestion(name, (&Graph{Doc: doc}).ParameterNames()))
	}
	id, input := name[:dot], name[dot+1:]
	if doc.Nodes[id] == nil {
		return nil, fmt.Errorf("there is no node %q%s", id, schema.Suggestion(id, slices.Sorted(maps.Keys(doc.Nodes))))
	}
	v := parseOverride(text)
	if t := Describe(library, doc, id, Settings{}); t != nil && len(v.Links()) == 0 && v.Kind != effect.Null {
		in := t.Input(input)
		if in == nil && t.Name != schema.GroupType {
			return nil, fmt.Errorf("%s has no input %q%s", t.Name, input, schema.Suggestion(input, t.InputNames()))
		}
		if in != nil && in.Kind.IsText() {
			v = effect.TextOf(text)
		}
		if in != nil && (!in.List || v.Kind != effect.List || len(v.Items) > 0) {
			if cause := schema.CheckWritten(in, v); cause != "" {
				return nil, errors.New(cause)
			}
		}
	}
	return effect.SetInput(id, input, v).Apply(doc), nil
}

// parseOverride reads JSON, a vector without its brackets, or else plain text.
func parseOverride(text string) effect.Value {
	if v, err := effect.ParseValue(text); err == nil {
		return withoutLines(v)
	}
	var numbers []float64
	for part := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return effect.TextOf(text)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) == 1 {
		return effect.NumberOf(numbers[0])
	}
	return effect.NumbersOf(numbers...)
}

// withoutLines keeps a problem from blaming the file's first line for a value from the command line.
func withoutLines(v effect.Value) effect.Value {
	v.Line = 0
	for i, item := range v.Items {
		v.Items[i] = withoutLines(item)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = withoutLines(field.Value)
	}
	return v
}
