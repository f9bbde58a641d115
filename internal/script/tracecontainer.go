package script

import (
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// containers reads and changes lists and dicts. One that is changed in only one branch has gaps: items that may be absent.
type containers struct {
	code  *logic
	meter *meter
	paths *paths
	equal func(x, y starlark.Value) tape.Ref // compares keys
	// born has the condition under which each list, dict or set was made. A change under any other may or may not happen.
	born map[starlark.Value]tape.Ref
}

// result takes that of one of Starlark's own operations.
func (cs *containers) result(v starlark.Value, err error) starlark.Value {
	if err != nil {
		return cs.paths.fail(cs.code.always, err.Error())
	}
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if _, known := cs.born[v]; !known {
			cs.born[v] = cs.paths.when
		}
	}
	return v
}

func itemsOf(list starlark.Indexable) starlark.Tuple {
	items := make(starlark.Tuple, list.Len())
	for i := range items {
		items[i] = list.Index(i)
	}
	return items
}

// held returns the items of a list or a tuple, or a dict's values.
func held(container starlark.Value) (items starlark.Tuple) {
	if list, ok := sequence(container); ok {
		return itemsOf(list)
	}
	if dict, ok := container.(*starlark.Dict); ok {
		for _, v := range dict.Entries() {
			items = append(items, v)
		}
	}
	return items
}

func (cs *containers) newList(items []starlark.Value) starlark.Value {
	return cs.result(starlark.NewList(items), nil)
}

// itemsWithGaps returns what a loop over a value is given.
func (cs *containers) itemsWithGaps(v starlark.Value) (items starlark.Tuple) {
	iterable, ok := v.(starlark.Iterable)
	if _, live := v.(*liveText); live {
		cs.paths.refuseLive("a text that is read")
	} else if !ok {
		cs.paths.fail(cs.code.always, "a value of type "+v.Type()+" has no items")
		return nil
	}
	dict, isDict := v.(*starlark.Dict)
	for item := range starlark.Elements(iterable) {
		cs.paths.work(1)
		if isDict {
			value, _, _ := dict.Get(item)
			item = cs.paths.choose(cs.paths.presence(value), item, absent{})
		}
		items = append(items, item)
	}
	return items
}

// items is for a use that must know how many there are.
func (cs *containers) items(v starlark.Value) starlark.Tuple {
	all := cs.paths.each(v, func(v starlark.Value) starlark.Value { return cs.paths.ifAlive(cs.itemsWithGaps(v)) })
	items, known := all.(starlark.Tuple)
	if all != nil && (!known || cs.paths.hasGaps(items)) {
		cs.paths.refuseLive("the number of items here")
	}
	return items
}

// eachItem visits each under the condition that it is there.
func (cs *containers) eachItem(v starlark.Value, visit func(item starlark.Value)) {
	cs.paths.each(v, func(v starlark.Value) starlark.Value {
		for _, item := range cs.itemsWithGaps(v) {
			cs.paths.under(cs.paths.presence(item), func() { visit(cs.paths.present(item)) })
		}
		return nil
	})
}

// entryOf returns a dict's value for a key, which may be absent.
func (cs *containers) entryOf(dict *starlark.Dict, key starlark.Value) starlark.Value {
	if !isLive(key) {
		v, found, err := dict.Get(key)
		if !found {
			v = absent{}
		}
		return cs.result(v, err)
	}
	found := starlark.Value(absent{})
	for known, v := range dict.Entries() {
		found = cs.paths.choose(cs.equal(known, key), v, found)
	}
	return found
}

func (cs *containers) index(owner, key starlark.Value) starlark.Value {
	if dict, ok := owner.(*starlark.Dict); ok {
		entry := cs.entryOf(dict, key)
		cs.paths.fail(cs.code.not(cs.paths.presence(entry)), fmt.Sprintf("key %s is not in the dict", key))
		return cs.paths.present(entry)
	}
	list, place := cs.locate(owner, key)
	if list == nil {
		return nil
	}
	if i, known := cs.code.Constant(place); known {
		return list.Index(int(i))
	}
	return cs.lookUp(cs.items(owner), place)
}

// locate returns a place in a list, counted from its start, or no list after an error.
func (cs *containers) locate(owner, key starlark.Value) (starlark.Indexable, tape.Ref) {
	list, isList := owner.(starlark.Indexable)
	i, isNumber := cs.code.asNumber(key)
	if _, live := owner.(*liveText); live {
		cs.paths.refuseLive("a text that is read")
	} else if !isList || !isNumber || i.kind != anInt {
		cs.paths.fail(cs.code.always, fmt.Sprintf("a value of type %s has no item %s", owner.Type(), key))
		return nil, 0
	}
	if changed, ok := owner.(*starlark.List); ok && cs.paths.hasGaps(changed) {
		cs.paths.refuseLive("the length of a list that is indexed")
	}
	length := cs.code.Const(float64(list.Len()))
	place := cs.code.pick(cs.code.Do(tape.Less, i.ref, cs.code.never), cs.code.Do(tape.Add, i.ref, length), i.ref)
	outside := cs.code.or(cs.code.Do(tape.Less, place, cs.code.never), cs.code.not(cs.code.Do(tape.Less, place, length)))
	cs.paths.fail(outside, "the index is out of range")
	if cs.paths.when == cs.code.never {
		return nil, 0
	}
	return list, place
}

// lookUp returns the item at a live place.
func (cs *containers) lookUp(items starlark.Tuple, place tape.Ref) (found starlark.Value) {
	table, kind := make([]float64, 0, len(items)), anInt
	for _, item := range items {
		if x, plain := starlark.AsFloat(item); plain {
			n, _ := cs.code.asNumber(item)
			table, kind = append(table, x), max(kind, n.kind)
		}
	}
	if len(table) > 0 && len(table) == len(items) {
		return cs.code.value(cs.code.Lookup(table, place), kind)
	}
	for i, item := range items {
		found = cs.paths.choose(cs.code.Do(tape.Equal, place, cs.code.Const(float64(i))), item, found)
	}
	return found
}

// slicer is Starlark's own slicing, which its package does not export.
var slicer = sync.OnceValue(func() starlark.Value {
	f, _ := starlark.EvalOptions(&dialect, &starlark.Thread{}, "", "lambda x, a, b, c: x[a:b:c]", nil) // it is sound
	f.Freeze()
	return f
})

// slice takes the owner, the start, the end and the stride.
func (cs *containers) slice(args starlark.Tuple) starlark.Value {
	if _, isText := args[0].(*liveText); isText {
		return &liveText{from: registersIn(args)}
	}
	if isLive(args[1:]) || cs.paths.hasGaps(args[0]) {
		cs.paths.refuseLive("the length of a slice")
	}
	return cs.result(starlark.Call(cs.meter.thread, slicer(), args, nil))
}

// sinceBirth is the condition under which a change to a container happens, given that the container exists.
func (cs *containers) sinceBirth(container starlark.Value) tape.Ref {
	if when, known := cs.born[container]; known && when == cs.paths.when {
		return cs.code.always
	}
	return cs.paths.when
}

// store is owner[key] = v. The value may have gaps, in which the old one stays.
func (cs *containers) store(owner, key, v starlark.Value) {
	if v == nil {
		return
	}
	if dict, ok := owner.(*starlark.Dict); ok {
		if isLive(key) {
			cs.paths.refuseLive("a key that is stored")
		}
		when := cs.code.and(cs.sinceBirth(dict), cs.paths.presence(v))
		if old := cs.entryOf(dict, key); old != nil {
			cs.result(v, dict.SetKey(key, cs.paths.choose(when, cs.paths.present(v), old)))
		}
		return
	}
	list, ok := owner.(*starlark.List)
	if !ok {
		cs.paths.fail(cs.code.always, "the items of a value of type "+owner.Type()+" cannot be set")
		return
	}
	_, place := cs.locate(list, key)
	first, last := 0, list.Len()-1
	if i, known := cs.code.Constant(place); known {
		first, last = int(i), int(i)
	}
	for i := first; i <= last && cs.paths.when != cs.code.never; i++ {
		when := cs.code.and(cs.sinceBirth(list), cs.code.Do(tape.Equal, place, cs.code.Const(float64(i))))
		cs.result(v, list.SetIndex(i, cs.paths.choose(when, v, list.Index(i))))
	}
}

func (cs *containers) appendTo(list *starlark.List, item starlark.Value) {
	if item != nil {
		cs.result(item, list.Append(cs.paths.choose(cs.sinceBirth(list), item, absent{})))
	}
}

// listMethod runs those methods that work in any branch, and reports whether this is one.
func (cs *containers) listMethod(list *starlark.List, name string, args starlark.Tuple) bool {
	switch {
	case name == "append" && len(args) == 1:
		cs.appendTo(list, args[0])
	case name == "extend" && len(args) == 1:
		cs.eachItem(args[0], func(item starlark.Value) { cs.appendTo(list, item) })
	default:
		return false
	}
	return true
}

// dictMethod runs those methods that work in any branch, and reports whether this is one.
func (cs *containers) dictMethod(
	dict *starlark.Dict, name string, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, bool) {
	switch {
	case name == "update" && len(args) <= 1:
		cs.update(dict, args, named)
		return cs.paths.ifAlive(starlark.None), true
	case (name == "get" || name == "setdefault") && len(args) >= 1 && len(args) <= 2:
		fallback := append(slices.Clone(args), starlark.None)[1]
		return cs.paths.each(args[0], func(key starlark.Value) starlark.Value {
			entry := cs.entryOf(dict, key)
			v := cs.paths.ifAlive(cs.paths.choose(cs.paths.presence(entry), cs.paths.present(entry), fallback))
			if name == "setdefault" {
				cs.store(dict, key, v)
			}
			return v
		}), true
	case (name == "keys" || name == "values" || name == "items") && len(args) == 0:
		var items starlark.Tuple
		for key, v := range dict.Entries() {
			forms := map[string]starlark.Value{
				"keys": key, "values": cs.paths.present(v), "items": starlark.Tuple{key, cs.paths.present(v)},
			}
			items = append(items, cs.paths.choose(cs.paths.presence(v), forms[name], absent{}))
		}
		return cs.newList(items), true
	}
	return nil, false
}

func (cs *containers) update(dict *starlark.Dict, sources starlark.Tuple, named []starlark.Tuple) {
	storePair := func(pair starlark.Value) {
		both := cs.items(pair)
		if len(both) != 2 {
			cs.paths.fail(cs.code.always, "a dict is made of pairs")
			return
		}
		cs.paths.each(both[0], func(key starlark.Value) starlark.Value { cs.store(dict, key, both[1]); return nil })
	}
	for _, source := range sources {
		cs.paths.each(source, func(source starlark.Value) starlark.Value {
			if other, ok := source.(*starlark.Dict); ok {
				source, _ = cs.dictMethod(other, "items", nil, nil)
			}
			cs.eachItem(source, storePair)
			return nil
		})
	}
	for _, pair := range named {
		storePair(pair)
	}
}
