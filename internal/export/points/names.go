package points

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// namer gives out names that every reader takes: ASCII letters, digits and underscores, and unique in any case.
type namer struct {
	longest int
	taken   map[string]bool
}

func newNamer(longest int, reserved string) namer {
	n := namer{longest, map[string]bool{}}
	for name := range strings.FieldsSeq(strings.ToLower(reserved)) {
		n.taken[name] = true
	}
	return n
}

// name returns one like wanted, which is free both alone and with each of the suffixes.
func (n namer) name(wanted string, suffixes ...string) string {
	stem := cmp.Or(strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, wanted), "_")
	if stem[0] <= '9' {
		stem = "_" + stem
	}
	stem = strings.ReplaceAll(stem, "end_header", "endheader") // some readers search the whole header for it
	suffixes = append(slices.Clip(suffixes), "")
	for number, ending := 2, ""; ; number, ending = number+1, "_"+strconv.Itoa(number) {
		name := stem[:min(len(stem), n.longest-len(ending))] + ending
		if slices.ContainsFunc(suffixes, func(suffix string) bool { return n.taken[strings.ToLower(name+suffix)] }) {
			continue
		}
		for _, suffix := range suffixes {
			n.taken[strings.ToLower(name+suffix)] = true
		}
		return name
	}
}
