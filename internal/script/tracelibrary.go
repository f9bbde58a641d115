package script

import (
	"math"
	"slices"
	"sort"
	"strings"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// This file has the language's functions and methods, for arguments that are live.

// blind lists those that Starlark can run on live values, because they move items about without looking at them.
var blind = []string{"clear", "enumerate", "insert", "list", "pop", "popitem", "reversed", "tuple", "zip"}

// changing lists the methods that change their owner, other than those which work in any branch.
var changing = []string{"add", "clear", "discard", "insert", "pop", "popitem", "remove", "update"}

// textual lists those that make a text of their arguments.
var textual = []string{"format", "join", "repr", "str"}

var mathFunctions = map[string]tape.Op{
	"acos": tape.Acos, "acosh": tape.Acosh, "asin": tape.Asin, "asinh": tape.Asinh, "atan": tape.Atan, "atan2": tape.Atan2,
	"atanh": tape.Atanh, "copysign": tape.Copysign, "cos": tape.Cos, "cosh": tape.Cosh, "exp": tape.Exp, "fabs": tape.Abs,
	"gamma": tape.Gamma, "hypot": tape.Hypot, "mod": tape.Mod, "pow": tape.Pow, "remainder": tape.Remainder, "round": tape.Round,
	"sin": tape.Sin, "sinh": tape.Sinh, "sqrt": tape.Sqrt, "tan": tape.Tan, "tanh": tape.Tanh,
}

var toInteger = map[string]tape.Op{"ceil": tape.Ceil, "floor": tape.Floor, "int": tape.Trunc}

func (t *tracer) callBuiltIn(f *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	if result, done := t.callRewriters(f.Name(), args); done {
		return result
	}
	switch owner := f.Receiver().(type) {
	case *starlark.List:
		if t.listMethod(owner, f.Name(), args) {
			return t.ifAlive(starlark.None)
		}
	case *starlark.Dict:
		if result, done := t.dictMethod(owner, f.Name(), args, named); done {
			return result
		}
	}
	all := slices.Clone(args)
	for _, pair := range named {
		all = append(all, pair[1])
	}
	return t.eachOf(all, func(all starlark.Tuple) starlark.Value {
		chosen := make([]starlark.Tuple, len(named))
		for i, pair := range named {
			chosen[i] = starlark.Tuple{pair[0], all[len(args)+i]}
		}
		if result, done := t.callOverItems(f, all[:len(args)], chosen); done {
			return result
		}
		return t.callPlain(f, all, len(args), chosen)
	})
}

// callRewriters runs the functions that the rewriter adds, and reports whether this is one.
func (t *tracer) callRewriters(name string, args starlark.Tuple) (starlark.Value, bool) {
	if !strings.HasPrefix(name, "$") {
		return nil, false
	}
	for _, op := range operators {
		if name == operatorName(op) {
			return t.operate(op, args[0], args[1]), true
		}
	}
	// The others only pay for their last argument.
	last := args[len(args)-1]
	if name != methodName {
		t.work(max(starlark.Len(last), 0))
	}
	return last, true
}

// callOverItems runs the functions that take functions or allow gaps, and reports whether this is one.
func (t *tracer) callOverItems(f *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, bool) {
	keyed := slices.ContainsFunc(named, func(pair starlark.Tuple) bool { return pair[0] == starlark.String("key") })
	switch name := f.Name(); {
	case f.Receiver() != nil:
	case name == "print":
		return starlark.None, true
	case name == "dict" && len(args) <= 1:
		made := t.result(starlark.NewDict(0), nil)
		t.update(made.(*starlark.Dict), args, named)
		return t.ifAlive(made), true
	case len(args) == 0 || !keyed && !isLive(args):
	case name == "min" || name == "max":
		return t.extreme(name == "max", args, named), true
	case name == "sorted":
		return t.sorted(args, named), true
	case name == "bool":
		return t.value(t.truth(args[0]), aTruth), true
	case name == "len" && starlark.Len(args[0]) >= 0:
		return t.length(args[0]), true
	case name == "any" || name == "all":
		result := t.constant(name == "all")
		for _, item := range t.itemsWithGaps(args[0]) {
			holds := t.truth(t.present(item))
			both := map[string]tape.Ref{"any": t.or(result, holds), "all": t.and(result, holds)}
			result = t.pick(t.presence(item), both[name], result)
		}
		return t.ifAlive(t.value(result, aTruth)), true
	}
	return nil, false
}

// callPlain is given all the arguments' values, with the positional ones first.
func (t *tracer) callPlain(f *starlark.Builtin, all starlark.Tuple, positional int, named []starlark.Tuple) starlark.Value {
	name, owner, args := f.Name(), f.Receiver(), all[:positional]
	if owner != nil {
		all = append(slices.Clone(all), owner)
		if slices.Contains(changing, name) && t.sinceBirth(owner) != t.always {
			t.refuseLive("whether " + name + " is called")
		}
	}
	isNumber := func(v starlark.Value) bool { _, is := v.(number); return is }
	switch {
	case !isLive(all):
	case slices.Contains(textual, name) || isText(owner) && isTextMethod(name):
		return &liveText{from: registersIn(all)}
	case name == "fail":
	case owner == nil && len(named) == 0 && slices.ContainsFunc(args, isNumber):
		return t.callMath(name, args)
	case !slices.Contains(blind, name) || slices.ContainsFunc(all, t.hasGaps) || owner != nil && isLive(args[:min(len(args), 1)]):
		t.refuseLive("what " + name + " is given")
	}
	return t.result(starlark.Call(t.thread, t.method(f), args, named))
}

// isTextMethod reports whether a method of a text gives another.
func isTextMethod(name string) bool {
	return strings.HasSuffix(name, "strip") || slices.Contains([]string{"lower", "upper", "replace", "title", "capitalize"}, name)
}

func (t *tracer) callMath(name string, args starlark.Tuple) starlark.Value {
	var refs []tape.Ref
	for _, v := range args {
		n, ok := t.asNumber(v)
		if !ok || n.kind == aTruth && name != "int" && name != "float" {
			t.refuseLive("what " + name + " is given")
		}
		refs = append(refs, n.ref)
	}
	do, constant, x := t.code.Do, t.code.Const, refs[0]
	if op, ok := mathFunctions[name]; ok && op.Arity() == len(refs) {
		return t.value(do(op, refs...), aFloat)
	}
	op, whole := toInteger[name]
	switch {
	case name == "log" && len(refs) <= 2:
		base := append(refs, constant(math.E))[1]
		t.fail(do(tape.Equal, base, t.always), "division by zero")
		return t.ifAlive(t.value(do(tape.Div, do(tape.Log, x), do(tape.Log, base)), aFloat))
	case len(refs) > 1:
	case whole:
		t.expectExact(do(op, x))
		return t.value(do(op, x), anInt)
	case name == "abs":
		return t.value(do(tape.Abs, x), args[0].(number).kind)
	case name == "float":
		return t.value(x, aFloat)
	case name == "degrees":
		return t.value(do(tape.Div, do(tape.Mul, constant(360), x), constant(2*math.Pi)), aFloat)
	case name == "radians":
		return t.value(do(tape.Div, do(tape.Mul, constant(2*math.Pi), x), constant(360)), aFloat)
	}
	if name == "range" {
		t.refuseLive("the most times that a loop runs")
	}
	t.refuseLive("what " + name + " is given")
	return nil
}

// argument returns a named one, or nil.
func argument(named []starlark.Tuple, name starlark.String) starlark.Value {
	for _, pair := range named {
		if pair[0] == name {
			return pair[1]
		}
	}
	return nil
}

func (t *tracer) keyOf(item, key starlark.Value) starlark.Value {
	if key == nil || key == starlark.None {
		return item
	}
	return t.call(key, starlark.Tuple{item}, nil)
}

// extreme is min or max. Of equal items, the first wins.
func (t *tracer) extreme(largest bool, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	items := args
	if len(args) == 1 {
		items = t.itemsWithGaps(args[0])
	}
	var best, bestKey starlark.Value
	found := t.never
	for _, item := range items {
		there, item := t.presence(item), t.present(item)
		key := t.branch(there, func() starlark.Value { return t.keyOf(item, argument(named, "key")) }, nothing)
		better := t.less(key, bestKey)
		if largest {
			better = t.less(bestKey, key)
		}
		better, found = t.and(there, t.or(t.not(found), better)), t.or(found, there)
		best, bestKey = t.choose(better, item, best), t.choose(better, key, bestKey)
	}
	t.fail(t.not(found), "there are no items to choose from")
	return t.ifAlive(best)
}

// sorted is stable, as Starlark's is.
func (t *tracer) sorted(args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	items, reverse := t.items(args[0]), t.truth(argument(named, "reverse"))
	keys := make(starlark.Tuple, len(items))
	for i, item := range items {
		keys[i] = t.keyOf(item, argument(named, "key"))
	}
	swaps := func(i, j int) tape.Ref { return t.pick(reverse, t.less(keys[i], keys[j]), t.less(keys[j], keys[i])) }
	if t.when != t.never && !isLive(keys) && (reverse == t.always || reverse == t.never) {
		order := make([]int, len(items))
		for i := range order {
			order[i] = i
		}
		sort.SliceStable(order, func(a, b int) bool { return swaps(order[b], order[a]) == t.always })
		for i, from := range order {
			keys[i] = items[from]
		}
		return t.ifAlive(t.newList(keys))
	}
	for end := range items {
		for i := end; i > 0; i-- {
			swap := swaps(i-1, i)
			for _, list := range []starlark.Tuple{items, keys} {
				list[i-1], list[i] = t.choose(swap, list[i], list[i-1]), t.choose(swap, list[i-1], list[i])
			}
		}
	}
	return t.ifAlive(t.newList(items))
}
