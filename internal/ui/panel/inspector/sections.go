package inspector

import (
	"slices"

	"mote/internal/compile/schema"
)

// sectionsOf divides a type's inputs as it declares. Those that no section names come first, under no heading:
// an instance's original, faulty inputs, and all those of a type that has few.
func sectionsOf(t *schema.Type) []inputSection {
	rest := slices.Clone(t.Inputs)
	var sections []inputSection
	for _, declared := range t.Sections {
		section := inputSection{Title: declared.Title}
		for _, name := range declared.Inputs {
			if i := slices.IndexFunc(rest, func(in *schema.Input) bool { return in.Name == name }); i >= 0 {
				section.Inputs = append(section.Inputs, rest[i])
				rest = slices.Delete(rest, i, i+1)
			}
		}
		sections = append(sections, section)
	}
	if len(rest) > 0 || len(sections) == 0 {
		sections = slices.Insert(sections, 0, inputSection{Inputs: rest})
	}
	return sections
}
