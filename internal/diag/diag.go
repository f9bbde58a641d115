package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Problem is a fault in an effect, with as much of its place as is known.
type Problem struct { //nolint:errname // a warning is a Problem too, and no error
	File     string
	Line     int
	Node     string
	Input    string
	TextLine int // the line within the input's text, from 1; 0 if unknown
	Cause    string
	Warning  bool // the effect still runs
}

func (p Problem) Error() string {
	var parts []string
	switch {
	case p.File != "" && p.Line > 0:
		parts = append(parts, fmt.Sprintf("%s:%d", p.File, p.Line))
	case p.File != "":
		parts = append(parts, p.File)
	case p.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", p.Line))
	}
	if p.Warning {
		parts = append(parts, "warning")
	}
	switch {
	case p.Node != "" && p.Input != "":
		parts = append(parts, fmt.Sprintf("node %q, input %q", p.Node, p.Input))
	case p.Node != "":
		parts = append(parts, fmt.Sprintf("node %q", p.Node))
	}
	if p.TextLine > 0 {
		parts = append(parts, fmt.Sprintf("line %d", p.TextLine))
	}
	return strings.Join(append(parts, p.Cause), ": ")
}

// Problems is every fault found in one pass. As an error it reads one to a line.
type Problems []Problem //nolint:errname // it may hold only warnings

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Fatal reports whether any is more than a warning.
func (ps Problems) Fatal() bool {
	return slices.ContainsFunc(ps, func(p Problem) bool { return !p.Warning })
}
