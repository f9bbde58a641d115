package script

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"

	"mote/internal/effect"
)

// Choice is a text that a script may give to an input, under some parameters.
type Choice struct {
	Key, Text Pattern
	Literal   bool // the text is one string in the source
}

// MaySet reports whether the choice may be for one of some inputs, of any node.
func (c Choice) MaySet(inputs []string) bool {
	name := c.Key[strings.LastIndexByte(string(c.Key), '.')+1:]
	// An AnyText wildcard may itself hold a dot, so what comes before the last one need not be part of the input's name.
	name = name[max(strings.LastIndex(string(name), string(AnyText)), 0):]
	return len(name.Matches(inputs)) > 0
}

// recentChoices spares the editor an analysis after each edit that leaves a script alone.
var recentChoices struct {
	sync.Mutex
	bySource map[string][]Choice
}

// Choices lists every text that a script may return, whatever the parameters, and perhaps some that it never does.
// A script with a syntax error has none. The list must not be changed.
func Choices(source string) []Choice {
	const mostKept = 32
	recentChoices.Lock()
	defer recentChoices.Unlock()
	choices, known := recentChoices.bySource[source]
	if !known {
		if len(recentChoices.bySource)%mostKept == 0 {
			recentChoices.bySource = map[string][]Choice{}
		}
		choices = choicesOf(source)
		recentChoices.bySource[source] = choices
	}
	return choices
}

func choicesOf(source string) []Choice {
	if len(source) > longestSource {
		return nil
	}
	file, err := dialect.Parse(fileName, source, 0)
	predeclared := func(string) bool { return true }
	if err != nil || resolve.File(file, predeclared, predeclared) != nil {
		return nil
	}
	f := newFlow()
	choices := f.choicesIn(f.analyse(file))
	if inexact := func(c Choice) bool { return !c.Text.Exact() }; !f.readsParameters && slices.ContainsFunc(choices, inexact) {
		choices = append(slices.DeleteFunc(choices, inexact), chosenAlways(source)...)
	}
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Text, b.Text)) })
	return choices
}

// chosenAlways runs a script that reads no parameter. One frame is enough, since a text must be the same on every frame.
func chosenAlways(source string) (choices []Choice) {
	tracks, _ := run(Job{Source: source, FPS: 1, Frames: 1})
	for _, track := range tracks {
		if value := track.Changes[0].Value(); value.Kind == effect.Text {
			choices = append(choices, Choice{Key: Pattern(track.Key), Text: Pattern(value.Text)})
		}
	}
	return choices
}

// choicesIn reads the dicts that update may return.
func (f *flow) choicesIn(returned valueSet) (choices []Choice) {
	if f.exhausted() {
		f.readsParameters = true
		return []Choice{{Key: AnyText, Text: AnyText}}
	}
	for _, dict := range returned.containers() {
		for key, values := range dict.entries {
			for value := range values {
				if key.kind == aText && value.kind == aText {
					choices = append(choices, Choice{key.text, value.text, value.literal})
				}
			}
		}
	}
	return choices
}
