package script

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

var (
	percentField = regexp.MustCompile(`%(\([^)]*\))?(.?)`)
	bracedField  = regexp.MustCompile(`\{\{|\}\}|\{([^{}]*)\}`)
)

// printed returns the texts that a formatting verb, such as %s, may make of some values.
func (f *flow) printed(values valueSet, verb byte) (texts []Pattern) {
	for v := range values {
		switch {
		case v.kind == aScalar && (verb == 'd' || verb == 'i') && !v.text.Exact():
			texts = append(texts, anyInteger)
		case v.kind == aScalar && strings.IndexByte("dis", verb) >= 0, v.kind == aText && verb == 's':
			texts = append(texts, v.text)
		case v.kind == aScalar && strings.IndexByte("efgr", verb) >= 0:
			texts = append(texts, anyScalar)
		case verb == 'd' || verb == 'i', v.container == f.observer:
			// Neither adds a text: %d of anything but a number is an error, and a printed vector names no file.
		default:
			texts = append(texts, AnyText)
		}
	}
	return texts
}

// expand puts what field gives in the place of each match in a format.
func (f *flow) expand(format Pattern, fields *regexp.Regexp, field func(parts []string) []Pattern) valueSet {
	if !format.Bounded() {
		return one(someText)
	}
	texts, done := []Pattern{""}, 0
	for _, at := range fields.FindAllStringIndex(string(format), -1) {
		texts = f.joined(texts, []Pattern{format[done:at[0]]}).texts()
		texts = f.joined(texts, field(fields.FindStringSubmatch(string(format[at[0]:at[1]])))).texts()
		done = at[1]
	}
	return f.joined(texts, []Pattern{format[done:]})
}

// percent is the operator % on text.
func (f *flow) percent(formats []Pattern, given valueSet) valueSet {
	result, alone := valueSet{}, union(given)
	maps.DeleteFunc(alone, func(v value, _ bool) bool { return v.kind == aContainer && v.container.isTuple })
	for _, format := range formats {
		next := 0
		f.gather(result, f.expand(format, percentField, func(parts []string) []Pattern {
			key, verb := strings.Trim(parts[1], "()"), parts[2]
			if verb == "%" || verb == "" {
				return []Pattern{"%"}
			}
			if key != "" {
				return f.printed(f.lookUp(given, one(value{kind: aText, text: Pattern(key)})), verb[0])
			}
			next++
			return f.printed(union(alone, f.itemAt(given, next-1)), verb[0])
		}))
	}
	return result
}

func (f *flow) format(format Pattern, given callArguments) valueSet {
	next := 0
	return f.expand(format, bracedField, func(parts []string) []Pattern {
		name := parts[1]
		position, err := strconv.Atoi(name)
		switch {
		case parts[0] == "{{" || parts[0] == "}}":
			return []Pattern{Pattern(parts[0][:1])}
		case name == "":
			next++
			return f.printed(given.at(next-1), 's')
		case strings.ContainsAny(name, "!:-+"):
			return []Pattern{AnyText}
		case err == nil:
			return f.printed(given.at(position), 's')
		}
		return f.printed(union(given.named[name], given.spread), 's')
	})
}

// join gives exact texts only for a list whose items are still in the order that it was made with.
func (f *flow) join(separator Pattern, lists valueSet) valueSet {
	result := valueSet{}
	for _, list := range lists.containers() {
		unplaced := func(key value) bool { return !key.text.Exact() }
		if list.isDict || list.shuffled || slices.ContainsFunc(slices.Collect(maps.Keys(list.entries)), unplaced) {
			return one(someText)
		}
		texts := []Pattern{""}
		for i := range len(list.entries) {
			if i > 0 {
				texts = f.joined(texts, []Pattern{separator}).texts()
			}
			texts = f.joined(texts, f.itemAt(list.asSet(), i).texts()).texts()
		}
		f.gather(result, f.joined(texts, []Pattern{""}))
	}
	return result
}

func (f *flow) textMethod(node syntax.Node, text Pattern, name string, given callArguments) valueSet {
	switch {
	case name == "format":
		return f.format(text, given)
	case name == "join":
		return f.join(text, given.at(0))
	case strings.HasPrefix(name, "is"), strings.HasSuffix(name, "with"), strings.HasSuffix(name, "find"),
		strings.HasSuffix(name, "index"), name == "count":
		return one(someScalar)
	}
	switch made := callKnown(text, name, given).(type) {
	case starlark.String:
		return one(value{kind: aText, text: Pattern(made)})
	case starlark.Indexable:
		pieces := make([]valueSet, made.Len())
		for i := range pieces {
			piece, _ := starlark.AsString(made.Index(i))
			pieces[i] = one(value{kind: aText, text: Pattern(piece)})
		}
		return f.tuple(node, pieces...)
	}
	return union(one(someText), f.list(node, valueSet{someText: true, someScalar: true}))
}

// callKnown runs a method such as lower or split on a known text with known texts. Otherwise it returns nil.
func callKnown(text Pattern, name string, given callArguments) starlark.Value {
	const longest = 1024 // which bounds what replace makes
	method, _ := starlark.String(text).Attr(name)
	if method == nil || !text.Exact() || len(text) > longest ||
		len(given.named)+len(given.spread) > 0 || strings.Contains(name, "ords") {
		return nil
	}
	var texts starlark.Tuple
	for _, argument := range given.positional {
		known := argument.texts()
		if len(argument) != 1 || len(known) != 1 || !known[0].Exact() || len(known[0]) > longest {
			return nil
		}
		texts = append(texts, starlark.String(known[0]))
	}
	made, _ := starlark.Call(&starlark.Thread{}, method, texts, nil)
	return made
}
