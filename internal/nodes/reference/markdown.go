package reference

import (
	"fmt"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/nodes"
)

//go:generate go test . -run TestTheManualIsCurrent -update

// Markdown returns docs/nodes.md.
func Markdown() string {
	var page strings.Builder
	page.WriteString("# Nodes\n\nThis page is written by `make generate`, from the nodes' declarations. " +
		"[Values](values.md) explains attributes, formulas and instances, and [Groups](groups.md) explains groups.\n")
	shared, category := nodes.Lookup("emitter.point").Inputs, ""
	for _, t := range nodes.Types() {
		if t.Category != category {
			category = t.Category
			fmt.Fprintf(&page, "\n## %s\n", category)
			if slices.Contains(t.Inputs, shared[0]) {
				page.WriteString("\nEvery emitter has these inputs, which are evaluated at each birth's time.\n")
				inputTable(&page, shared)
			}
		}
		fmt.Fprintf(&page, "\n### `%s`\n\n%s\n", t.Name, t.Doc)
		if len(t.Outputs) > 1 {
			var names []string
			for _, out := range t.Outputs {
				names = append(names, "`"+out.Name+"`")
			}
			fmt.Fprintf(&page, "\nOutputs: %s.\n", strings.Join(names, ", "))
		}
		inputTable(&page, slices.DeleteFunc(slices.Clone(t.Inputs), func(in *schema.Input) bool { return slices.Contains(shared, in) }))
	}
	termTable(&page, "Built-in attributes", nodes.Attributes())
	termTable(&page, "Functions", nodes.Functions())
	return page.String()
}

func inputTable(page *strings.Builder, inputs []*schema.Input) {
	if len(inputs) > 0 {
		page.WriteString("\n| Input | Kind | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, in := range inputs {
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", in.Name, kindText(in), defaultText(in), cell(in.Help))
	}
}

func termTable(page *strings.Builder, heading string, terms []nodes.Term) {
	fmt.Fprintf(page, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", heading)
	for _, term := range terms {
		fmt.Fprintf(page, "| `%s` | %s |\n", term.Name, cell(term.Doc))
	}
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }
