package script

import (
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// This file reads and changes lists and dicts. One that is changed in only one branch has gaps: items that may be absent.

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

func (t *tracer) hasGaps(container starlark.Value) bool {
	items := held(container)
	t.work(len(items) / 64)
	return slices.ContainsFunc(items, func(item starlark.Value) bool { return t.presence(item) != t.always })
}

func (t *tracer) newList(items []starlark.Value) starlark.Value {
	return t.result(starlark.NewList(items), nil)
}

// itemsWithGaps returns what a loop over a value is given.
func (t *tracer) itemsWithGaps(v starlark.Value) (items starlark.Tuple) {
	iterable, ok := v.(starlark.Iterable)
	if _, live := v.(*liveText); live {
		t.refuseLive("a text that is read")
	} else if !ok {
		t.fail(t.always, "a value of type "+v.Type()+" has no items")
		return nil
	}
	dict, isDict := v.(*starlark.Dict)
	for item := range starlark.Elements(iterable) {
		t.work(1)
		if isDict {
			value, _, _ := dict.Get(item)
			item = t.choose(t.presence(value), item, absent{})
		}
		items = append(items, item)
	}
	return items
}

// items is for a use that must know how many there are.
func (t *tracer) items(v starlark.Value) starlark.Tuple {
	all := t.each(v, func(v starlark.Value) starlark.Value { return t.ifAlive(t.itemsWithGaps(v)) })
	items, known := all.(starlark.Tuple)
	if all != nil && (!known || t.hasGaps(items)) {
		t.refuseLive("the number of items here")
	}
	return items
}

// eachItem visits each under the condition that it is there.
func (t *tracer) eachItem(v starlark.Value, visit func(item starlark.Value)) {
	t.each(v, func(v starlark.Value) starlark.Value {
		for _, item := range t.itemsWithGaps(v) {
			t.under(t.presence(item), func() { visit(t.present(item)) })
		}
		return nil
	})
}

func (t *tracer) length(v starlark.Value) starlark.Value {
	if !t.hasGaps(v) {
		return starlark.MakeInt(starlark.Len(v))
	}
	count := t.never
	for _, item := range held(v) {
		count = t.code.Do(tape.Add, count, t.presence(item))
	}
	return t.value(count, anInt)
}

// entryOf returns a dict's value for a key, which may be absent.
func (t *tracer) entryOf(dict *starlark.Dict, key starlark.Value) starlark.Value {
	if !isLive(key) {
		v, found, err := dict.Get(key)
		if !found {
			v = absent{}
		}
		return t.result(v, err)
	}
	found := starlark.Value(absent{})
	for known, v := range dict.Entries() {
		found = t.choose(t.equal(known, key), v, found)
	}
	return found
}

func (t *tracer) index(owner, key starlark.Value) starlark.Value {
	if dict, ok := owner.(*starlark.Dict); ok {
		entry := t.entryOf(dict, key)
		t.fail(t.not(t.presence(entry)), fmt.Sprintf("key %s is not in the dict", key))
		return t.present(entry)
	}
	list, place := t.locate(owner, key)
	if list == nil {
		return nil
	}
	if i, known := t.code.Constant(place); known {
		return list.Index(int(i))
	}
	return t.lookUp(t.items(owner), place)
}

// locate returns a place in a list, counted from its start, or no list after an error.
func (t *tracer) locate(owner, key starlark.Value) (starlark.Indexable, tape.Ref) {
	list, isList := owner.(starlark.Indexable)
	i, isNumber := t.asNumber(key)
	if _, live := owner.(*liveText); live {
		t.refuseLive("a text that is read")
	} else if !isList || !isNumber || i.kind != anInt {
		t.fail(t.always, fmt.Sprintf("a value of type %s has no item %s", owner.Type(), key))
		return nil, 0
	}
	if changed, ok := owner.(*starlark.List); ok && t.hasGaps(changed) {
		t.refuseLive("the length of a list that is indexed")
	}
	length := t.code.Const(float64(list.Len()))
	place := t.pick(t.code.Do(tape.Less, i.ref, t.never), t.code.Do(tape.Add, i.ref, length), i.ref)
	t.fail(t.or(t.code.Do(tape.Less, place, t.never), t.not(t.code.Do(tape.Less, place, length))), "the index is out of range")
	if t.when == t.never {
		return nil, 0
	}
	return list, place
}

// lookUp returns the item at a live place.
func (t *tracer) lookUp(items starlark.Tuple, place tape.Ref) (found starlark.Value) {
	table, kind := make([]float64, 0, len(items)), anInt
	for _, item := range items {
		if x, plain := starlark.AsFloat(item); plain {
			n, _ := t.asNumber(item)
			table, kind = append(table, x), max(kind, n.kind)
		}
	}
	if len(table) > 0 && len(table) == len(items) {
		return t.value(t.code.Lookup(table, place), kind)
	}
	for i, item := range items {
		found = t.choose(t.code.Do(tape.Equal, place, t.code.Const(float64(i))), item, found)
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
func (t *tracer) slice(args starlark.Tuple) starlark.Value {
	if _, isText := args[0].(*liveText); isText {
		return &liveText{from: registersIn(args)}
	}
	if isLive(args[1:]) || t.hasGaps(args[0]) {
		t.refuseLive("the length of a slice")
	}
	return t.result(starlark.Call(t.thread, slicer(), args, nil))
}

// sinceBirth is the condition under which a change to a container happens, given that the container exists.
func (t *tracer) sinceBirth(container starlark.Value) tape.Ref {
	if when, known := t.born[container]; known && when == t.when {
		return t.always
	}
	return t.when
}

// store is owner[key] = v. The value may have gaps, in which the old one stays.
func (t *tracer) store(owner, key, v starlark.Value) {
	if v == nil {
		return
	}
	if dict, ok := owner.(*starlark.Dict); ok {
		if isLive(key) {
			t.refuseLive("a key that is stored")
		}
		when := t.and(t.sinceBirth(dict), t.presence(v))
		if old := t.entryOf(dict, key); old != nil {
			t.result(v, dict.SetKey(key, t.choose(when, t.present(v), old)))
		}
		return
	}
	list, ok := owner.(*starlark.List)
	if !ok {
		t.fail(t.always, "the items of a value of type "+owner.Type()+" cannot be set")
		return
	}
	_, place := t.locate(list, key)
	first, last := 0, list.Len()-1
	if i, known := t.code.Constant(place); known {
		first, last = int(i), int(i)
	}
	for i := first; i <= last && t.when != t.never; i++ {
		when := t.and(t.sinceBirth(list), t.code.Do(tape.Equal, place, t.code.Const(float64(i))))
		t.result(v, list.SetIndex(i, t.choose(when, v, list.Index(i))))
	}
}

func (t *tracer) appendTo(list *starlark.List, item starlark.Value) {
	if item != nil {
		t.result(item, list.Append(t.choose(t.sinceBirth(list), item, absent{})))
	}
}

// listMethod runs those methods that work in any branch, and reports whether this is one.
func (t *tracer) listMethod(list *starlark.List, name string, args starlark.Tuple) bool {
	switch {
	case name == "append" && len(args) == 1:
		t.appendTo(list, args[0])
	case name == "extend" && len(args) == 1:
		t.eachItem(args[0], func(item starlark.Value) { t.appendTo(list, item) })
	default:
		return false
	}
	return true
}

// dictMethod runs those methods that work in any branch, and reports whether this is one.
func (t *tracer) dictMethod(
	dict *starlark.Dict, name string, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, bool) {
	switch {
	case name == "update" && len(args) <= 1:
		t.update(dict, args, named)
		return t.ifAlive(starlark.None), true
	case (name == "get" || name == "setdefault") && len(args) >= 1 && len(args) <= 2:
		fallback := append(slices.Clone(args), starlark.None)[1]
		return t.each(args[0], func(key starlark.Value) starlark.Value {
			entry := t.entryOf(dict, key)
			v := t.ifAlive(t.choose(t.presence(entry), t.present(entry), fallback))
			if name == "setdefault" {
				t.store(dict, key, v)
			}
			return v
		}), true
	case (name == "keys" || name == "values" || name == "items") && len(args) == 0:
		var items starlark.Tuple
		for key, v := range dict.Entries() {
			forms := map[string]starlark.Value{"keys": key, "values": t.present(v), "items": starlark.Tuple{key, t.present(v)}}
			items = append(items, t.choose(t.presence(v), forms[name], absent{}))
		}
		return t.newList(items), true
	}
	return nil, false
}

func (t *tracer) update(dict *starlark.Dict, sources starlark.Tuple, named []starlark.Tuple) {
	storePair := func(pair starlark.Value) {
		both := t.items(pair)
		if len(both) != 2 {
			t.fail(t.always, "a dict is made of pairs")
			return
		}
		t.each(both[0], func(key starlark.Value) starlark.Value { t.store(dict, key, both[1]); return nil })
	}
	for _, source := range sources {
		t.each(source, func(source starlark.Value) starlark.Value {
			if other, ok := source.(*starlark.Dict); ok {
				source, _ = t.dictMethod(other, "items", nil, nil)
			}
			t.eachItem(source, storePair)
			return nil
		})
	}
	for _, pair := range named {
		storePair(pair)
	}
}
