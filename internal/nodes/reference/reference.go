// Package reference describes the node types for people and programs, from their declarations.
package reference

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"mote/internal/compile/schema"
	"mote/internal/effect"
)

// Text writes the types for a terminal.
func Text(w io.Writer, types []*schema.Type) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, t := range types {
		fmt.Fprintf(table, "%s\n  %s\n", t.Name, t.Doc)
		for _, in := range t.Inputs {
			fmt.Fprintf(table, "    %s\t%s\t%s\t%s\n", in.Name, kindText(in), defaultText(in), in.Help)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func kindText(in *schema.Input) string {
	text := string(in.Kind)
	switch {
	case in.List:
		return text + "s"
	case in.Kind == schema.Choice && len(in.Choices) > 12:
		return "a function's name"
	case in.Kind == schema.Choice:
		return strings.Join(in.Choices, ", ")
	case !math.IsInf(in.Max, 0):
		text += fmt.Sprintf(" from %v to %v", in.Min, in.Max)
	case !math.IsInf(in.Min, 0):
		text += fmt.Sprintf(" ≥ %v", in.Min)
	}
	if in.Unit != "" {
		text += " (" + in.Unit + ")"
	}
	return text
}

func defaultText(in *schema.Input) string {
	if in.Default.Kind == effect.Null {
		return in.Unset
	}
	return in.Default.String()
}

type jsonType struct {
	Type     string       `json:"type"`
	Title    string       `json:"title"`
	Category string       `json:"family"`
	Doc      string       `json:"doc"`
	Inputs   []jsonInput  `json:"inputs"`
	Outputs  []jsonOutput `json:"outputs"`
}

type jsonInput struct {
	Name    string          `json:"name"`
	Kind    schema.Kind     `json:"kind"`
	List    bool            `json:"list,omitempty"`
	Default json.RawMessage `json:"default"`
	Unset   string          `json:"unset,omitempty"`
	Unit    string          `json:"unit,omitempty"`
	Min     *float64        `json:"min,omitempty"`
	Max     *float64        `json:"max,omitempty"`
	Choices []string        `json:"choices,omitempty"`
	Doc     string          `json:"doc"`
}

type jsonOutput struct {
	Name string      `json:"name"`
	Kind schema.Kind `json:"kind"`
}

// JSON writes the types as a list of objects.
func JSON(w io.Writer, types []*schema.Type) error {
	bound := func(n float64) *float64 {
		if math.IsInf(n, 0) {
			return nil
		}
		return &n
	}
	list := make([]jsonType, len(types))
	for i, t := range types {
		list[i] = jsonType{t.Name, t.Title, t.Category, t.Doc, []jsonInput{}, []jsonOutput{}}
		for _, in := range t.Inputs {
			described := jsonInput{
				Name: in.Name, Kind: in.Kind, List: in.List, Default: json.RawMessage(in.Default.String()),
				Unset: in.Unset, Unit: in.Unit, Min: bound(in.Min), Max: bound(in.Max), Doc: in.Help,
			}
			if in.Kind == schema.Choice {
				described.Choices = in.Choices
			}
			list[i].Inputs = append(list[i].Inputs, described)
		}
		for _, out := range t.Outputs {
			list[i].Outputs = append(list[i].Outputs, jsonOutput(out))
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(list)
}
