package effect

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"mote/internal/atomicfile"
)

// Save writes the document to path atomically.
func Save(doc *Document, path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(doc.Marshal())
		return err
	})
}

// entry is one member of a file being written: a value on one line, or an object with a line for each member.
type entry struct {
	name, comment string
	line          string
	members       []entry
	items         []entry // of a list with a line for each
}

// Marshal returns the document as a file. Names are sorted and each setting and input has a line of its own,
// so that changing one value changes one line.
func (d *Document) Marshal() []byte {
	entries := []entry{
		{name: "format", line: strconv.Itoa(Format)},
		{name: "fps", line: NumberOf(d.FPS).String()},
		{name: "duration", line: NumberOf(d.Duration).String()},
		{name: "seed", line: strconv.FormatInt(d.Seed, 10)},
	}
	if d.Prewarm != 0 || d.Comments["prewarm"] != "" {
		entries = append(entries, entry{name: "prewarm", line: NumberOf(d.Prewarm).String()})
	}
	if d.Cache != DefaultCache || d.Comments["cache"] != "" {
		fields := []Field{{"tolerance", NumberOf(d.Cache.Tolerance)}, {"max_gap", NumberOf(float64(d.Cache.MaxGap))}}
		entries = append(entries, entry{name: "cache", line: Value{Kind: Object, Fields: fields}.String()})
	}
	if len(d.Parameters) > 0 || d.Comments["parameters"] != "" {
		parameters := entry{name: "parameters"}
		for _, name := range slices.Sorted(maps.Keys(d.Parameters)) {
			parameters.members = append(parameters.members, d.Parameters[name].entry(name))
		}
		entries = append(entries, parameters)
	}
	if d.Camera != nil {
		entries = append(entries, d.Camera.entry())
	}
	if len(d.Frames) > 0 || d.Comments["frames"] != "" {
		entries = append(entries, framesEntry(d.Frames))
	}
	if d.Export.Format != "" || len(d.Export.Options) > 0 || d.Comments["export"] != "" {
		entries = append(entries, d.Export.entry())
	}
	entries = append(entries, fieldEntries(d.Extra)...)
	if len(d.Groups) > 0 || d.Comments["groups"] != "" {
		groups := entry{name: "groups"}
		for _, name := range slices.Sorted(maps.Keys(d.Groups)) {
			groups.members = append(groups.members, d.Groups[name].entry(name))
		}
		entries = append(entries, groups)
	}
	entries = append(entries, nodesEntry(d.Nodes))
	for i, e := range entries {
		if e.name != "" {
			entries[i].comment = joinComments(d.Comments[e.name], e.comment)
		}
	}
	out := appendComment(nil, d.Comments[""], "")
	return append(appendMembers(out, entries, ""), '\n')
}

func nodesEntry(nodes map[string]*Node) entry {
	all := entry{name: "nodes"}
	for _, id := range slices.Sorted(maps.Keys(nodes)) {
		all.members = append(all.members, nodes[id].entry(id))
	}
	return all
}

func appendBounds(fields []Field, low, high *float64) []Field {
	if low != nil {
		fields = append(fields, Field{"min", NumberOf(*low)})
	}
	if high != nil {
		fields = append(fields, Field{"max", NumberOf(*high)})
	}
	return fields
}

func (p Parameter) entry(name string) entry {
	fields := appendBounds([]Field{{"value", p.Value}}, p.Min, p.Max)
	if p.IsKeyed() {
		fields = append(fields, Field{"keys", p.Keys})
	}
	if p.Interpolation != "" {
		fields = append(fields, Field{"interpolation", TextOf(p.Interpolation)})
	}
	return entry{name: name, comment: p.Comment, line: Value{Kind: Object, Fields: append(fields, p.Extra...)}.String()}
}

func (n *Node) entry(id string) entry {
	members := []entry{{name: "type", line: TextOf(n.Type).String()}}
	if n.At != nil {
		members = append(members, entry{name: "at", line: NumbersOf(n.At[:]...).String()})
	}
	if n.Stream != "" {
		members = append(members, entry{name: "stream", line: TextOf(n.Stream).String()})
	}
	if n.Muted {
		members = append(members, entry{name: "muted", line: "true"})
	}
	if n.Solo {
		members = append(members, entry{name: "solo", line: "true"})
	}
	if len(n.Attributes) > 0 {
		members = append(members, entry{name: "attributes", members: sortedEntries(n.Attributes)})
	}
	members = append(members, fieldEntries(n.Extra)...)
	// The inputs are always there and always last, so that no other key gains or loses a comma.
	return entry{name: id, comment: n.Comment, members: append(members, entry{name: "inputs", members: sortedEntries(n.Inputs)})}
}

func sortedEntries(values map[string]Value) []entry {
	var fields []Field
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fields = append(fields, Field{name, values[name]})
	}
	return fieldEntries(fields)
}

func fieldEntries(fields []Field) []entry {
	entries := make([]entry, len(fields))
	for i, field := range fields {
		entries[i] = entry{name: field.Name, comment: allComments(field.Value), line: field.Value.String()}
	}
	return entries
}

// allComments gathers the comments inside a value too, since it is written on one line.
func allComments(v Value) string {
	var comments []string
	var gather func(Value)
	gather = func(v Value) {
		if v.Comment != "" {
			comments = append(comments, v.Comment)
		}
		for _, item := range v.Items {
			gather(item)
		}
		for _, field := range v.Fields {
			gather(field.Value)
		}
	}
	gather(v)
	return strings.Join(comments, "\n")
}

func appendComment(out []byte, comment, indent string) []byte {
	if comment == "" {
		return out
	}
	for line := range strings.SplitSeq(comment, "\n") {
		out = append(out, indent+"//"+line+"\n"...)
	}
	return out
}

// appendMembers gives each brace a line even in an empty object, so that adding the first member changes no other line.
func appendMembers(out []byte, entries []entry, indent string) []byte {
	out = append(out, "{\n"...)
	inner := indent + "  "
	for i, e := range entries {
		out = append(appendComment(out, e.comment, inner), inner...)
		out = append(appendQuoted(out, e.name), ": "...)
		switch {
		case len(e.items) > 0:
			out = appendItems(out, e.items, inner)
		case e.line != "":
			out = append(out, e.line...)
		default:
			out = appendMembers(out, e.members, inner)
		}
		if i < len(entries)-1 {
			out = append(out, ',')
		}
		out = append(out, '\n')
	}
	return append(out, indent+"}"...)
}

func appendValue(out []byte, v Value) []byte {
	switch v.Kind {
	case Number:
		return appendNumber(out, v)
	case Bool:
		return strconv.AppendBool(out, v.Bool)
	case Text:
		return appendQuoted(out, v.Text)
	case Link:
		return append(appendQuoted(append(out, `{"link": `...), v.Text), '}')
	case List:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendValue(out, item)
		}
		return append(out, ']')
	case Object:
		out = append(out, '{')
		for i, field := range v.Fields {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendValue(append(appendQuoted(out, field.Name), ": "...), field.Value)
		}
		return append(out, '}')
	default:
		return append(out, "null"...)
	}
}

func appendNumber(out []byte, v Value) []byte {
	switch size := math.Abs(v.Number); {
	case v.digits != "":
		return append(out, v.digits...)
	case math.IsNaN(size) || math.IsInf(size, 0):
		return append(out, "null"...) // JSON has no such number, and the file must stay readable
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.AppendFloat(out, v.Number, 'e', -1, 64)
	default:
		return strconv.AppendFloat(out, v.Number, 'f', -1, 64)
	}
}

// appendQuoted escapes only what JSON requires, so that formulas and text in any alphabet stay readable.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r == '\t':
			out = append(out, `\t`...)
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
