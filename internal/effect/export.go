package effect

import (
	"fmt"
	"maps"
	"slices"
)

// Export is how the effect was last exported. Package export gives the options their meaning.
type Export struct {
	Format  string             // the one last used
	Options map[string][]Field // by format
}

// SetExport makes a format the last one used, and replaces its options.
func SetExport(format string, options []Field) Edit {
	return Edit{"Export Settings", func(d *Document) {
		d.Export = Export{Format: format, Options: cloneMap(d.Export.Options)}
		d.Export.Options[format] = options
	}}
}

func (e Export) equal(other Export) bool {
	return e.Format == other.Format && maps.EqualFunc(e.Options, other.Options, equalFields)
}

func (r *reader) export(value Value) Export {
	export := Export{Options: map[string][]Field{}}
	for _, field := range r.members(value, `"export"`) {
		if key := fmt.Sprintf(`the %q of "export"`, field.Name); field.Name == "format" {
			export.Format = r.text(field.Value, key)
		} else {
			export.Options[field.Name] = r.members(field.Value, key)
		}
	}
	return export
}

func (e Export) entry() entry {
	all := entry{name: "export"}
	if e.Format != "" {
		all.members = append(all.members, entry{name: "format", line: TextOf(e.Format).String()})
	}
	for _, format := range slices.Sorted(maps.Keys(e.Options)) {
		all.members = append(all.members, entry{name: format, line: Value{Kind: Object, Fields: e.Options[format]}.String()})
	}
	return all
}
