package script

import (
	"math"
	"slices"
	"sort"
	"strings"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// builtIns runs the language's functions and methods, for arguments that are live.
type builtIns struct {
	code       *logic
	meter      *meter
	paths      *paths
	containers *containers
	calculator *calculator
	// call runs a function that is given as an argument, such as the key of a sort.
	call func(callee starlark.Value, args starlark.Tuple, named []starlark.Tuple) starlark.Value
}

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

func (lib *builtIns) callBuiltIn(f *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	if result, done := lib.callRewriters(f.Name(), args); done {
		return result
	}
	switch owner := f.Receiver().(type) {
	case *starlark.List:
		if lib.containers.listMethod(owner, f.Name(), args) {
			return lib.paths.ifAlive(starlark.None)
		}
	case *starlark.Dict:
		if result, done := lib.containers.dictMethod(owner, f.Name(), args, named); done {
			return result
		}
	}
	all := slices.Clone(args)
	for _, pair := range named {
		all = append(all, pair[1])
	}
	return lib.paths.eachOf(all, func(all starlark.Tuple) starlark.Value {
		chosen := make([]starlark.Tuple, len(named))
		for i, pair := range named {
			chosen[i] = starlark.Tuple{pair[0], all[len(args)+i]}
		}
		if result, done := lib.callOverItems(f, all[:len(args)], chosen); done {
			return result
		}
		return lib.callPlain(f, all, len(args), chosen)
	})
}

// callRewriters runs the functions that the rewriter adds, and reports whether this is one.
func (lib *builtIns) callRewriters(name string, args starlark.Tuple) (starlark.Value, bool) {
	if !strings.HasPrefix(name, "$") {
		return nil, false
	}
	for _, op := range operators {
		if name == operatorName(op) {
			return lib.calculator.operate(op, args[0], args[1]), true
		}
	}
	// The others only pay for their last argument.
	last := args[len(args)-1]
	if name != methodName {
		lib.paths.work(max(starlark.Len(last), 0))
	}
	return last, true
}

// callOverItems runs the functions that take functions or allow gaps, and reports whether this is one.
func (lib *builtIns) callOverItems(f *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, bool) {
	keyed := slices.ContainsFunc(named, func(pair starlark.Tuple) bool { return pair[0] == starlark.String("key") })
	switch name := f.Name(); {
	case f.Receiver() != nil:
	case name == "print":
		return starlark.None, true
	case name == "dict" && len(args) <= 1:
		made := lib.containers.result(starlark.NewDict(0), nil)
		lib.containers.update(made.(*starlark.Dict), args, named)
		return lib.paths.ifAlive(made), true
	case len(args) == 0 || !keyed && !isLive(args):
	case name == "min" || name == "max":
		return lib.extreme(name == "max", args, named), true
	case name == "sorted":
		return lib.sorted(args, named), true
	case name == "bool":
		return lib.code.value(lib.paths.truth(args[0]), aTruth), true
	case name == "len" && starlark.Len(args[0]) >= 0:
		return lib.paths.length(args[0]), true
	case name == "any" || name == "all":
		result := lib.code.constant(name == "all")
		for _, item := range lib.containers.itemsWithGaps(args[0]) {
			holds := lib.paths.truth(lib.paths.present(item))
			both := map[string]tape.Ref{"any": lib.code.or(result, holds), "all": lib.code.and(result, holds)}
			result = lib.code.pick(lib.paths.presence(item), both[name], result)
		}
		return lib.paths.ifAlive(lib.code.value(result, aTruth)), true
	}
	return nil, false
}

// callPlain is given all the arguments' values, with the positional ones first.
func (lib *builtIns) callPlain(f *starlark.Builtin, all starlark.Tuple, positional int, named []starlark.Tuple) starlark.Value {
	name, owner, args := f.Name(), f.Receiver(), all[:positional]
	if owner != nil {
		all = append(slices.Clone(all), owner)
		if slices.Contains(changing, name) && lib.containers.sinceBirth(owner) != lib.code.always {
			lib.paths.refuseLive("whether " + name + " is called")
		}
	}
	isNumber := func(v starlark.Value) bool { _, is := v.(number); return is }
	switch {
	case !isLive(all):
	case slices.Contains(textual, name) || isText(owner) && isTextMethod(name):
		return &liveText{from: registersIn(all)}
	case name == "fail":
	case owner == nil && len(named) == 0 && slices.ContainsFunc(args, isNumber):
		return lib.callMath(name, args)
	case !slices.Contains(blind, name) || slices.ContainsFunc(all, lib.paths.hasGaps) ||
		owner != nil && isLive(args[:min(len(args), 1)]):
		lib.paths.refuseLive("what " + name + " is given")
	}
	return lib.containers.result(starlark.Call(lib.meter.thread, lib.meter.method(f), args, named))
}

// isTextMethod reports whether a method of a text gives another.
func isTextMethod(name string) bool {
	return strings.HasSuffix(name, "strip") || slices.Contains([]string{"lower", "upper", "replace", "title", "capitalize"}, name)
}

func (lib *builtIns) callMath(name string, args starlark.Tuple) starlark.Value {
	var refs []tape.Ref
	for _, v := range args {
		n, ok := lib.code.asNumber(v)
		if !ok || n.kind == aTruth && name != "int" && name != "float" {
			lib.paths.refuseLive("what " + name + " is given")
		}
		refs = append(refs, n.ref)
	}
	do, constant, x := lib.code.Do, lib.code.Const, refs[0]
	if op, ok := mathFunctions[name]; ok && op.Arity() == len(refs) {
		return lib.code.value(do(op, refs...), aFloat)
	}
	op, whole := toInteger[name]
	switch {
	case name == "log" && len(refs) <= 2:
		base := append(refs, constant(math.E))[1]
		lib.paths.fail(do(tape.Equal, base, lib.code.always), "division by zero")
		return lib.paths.ifAlive(lib.code.value(do(tape.Div, do(tape.Log, x), do(tape.Log, base)), aFloat))
	case len(refs) > 1:
	case whole:
		lib.calculator.expectExact(do(op, x))
		return lib.code.value(do(op, x), anInt)
	case name == "abs":
		return lib.code.value(do(tape.Abs, x), args[0].(number).kind)
	case name == "float":
		return lib.code.value(x, aFloat)
	case name == "degrees":
		return lib.code.value(do(tape.Div, do(tape.Mul, constant(360), x), constant(2*math.Pi)), aFloat)
	case name == "radians":
		return lib.code.value(do(tape.Div, do(tape.Mul, constant(2*math.Pi), x), constant(360)), aFloat)
	}
	if name == "range" {
		lib.paths.refuseLive("the most times that a loop runs")
	}
	lib.paths.refuseLive("what " + name + " is given")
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

func (lib *builtIns) keyOf(item, key starlark.Value) starlark.Value {
	if key == nil || key == starlark.None {
		return item
	}
	return lib.call(key, starlark.Tuple{item}, nil)
}

// extreme is min or max. Of equal items, the first wins.
func (lib *builtIns) extreme(largest bool, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	items := args
	if len(args) == 1 {
		items = lib.containers.itemsWithGaps(args[0])
	}
	var best, bestKey starlark.Value
	found := lib.code.never
	for _, item := range items {
		there, item := lib.paths.presence(item), lib.paths.present(item)
		key := lib.paths.branch(there, func() starlark.Value { return lib.keyOf(item, argument(named, "key")) }, nothing)
		better := lib.calculator.less(key, bestKey)
		if largest {
			better = lib.calculator.less(bestKey, key)
		}
		better, found = lib.code.and(there, lib.code.or(lib.code.not(found), better)), lib.code.or(found, there)
		best, bestKey = lib.paths.choose(better, item, best), lib.paths.choose(better, key, bestKey)
	}
	lib.paths.fail(lib.code.not(found), "there are no items to choose from")
	return lib.paths.ifAlive(best)
}

// sorted is stable, as Starlark's is.
func (lib *builtIns) sorted(args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	items, reverse := lib.containers.items(args[0]), lib.paths.truth(argument(named, "reverse"))
	keys := make(starlark.Tuple, len(items))
	for i, item := range items {
		keys[i] = lib.keyOf(item, argument(named, "key"))
	}
	swaps := func(i, j int) tape.Ref {
		return lib.code.pick(reverse, lib.calculator.less(keys[i], keys[j]), lib.calculator.less(keys[j], keys[i]))
	}
	if lib.paths.when != lib.code.never && !isLive(keys) && (reverse == lib.code.always || reverse == lib.code.never) {
		order := make([]int, len(items))
		for i := range order {
			order[i] = i
		}
		sort.SliceStable(order, func(a, b int) bool { return swaps(order[b], order[a]) == lib.code.always })
		for i, from := range order {
			keys[i] = items[from]
		}
		return lib.paths.ifAlive(lib.containers.newList(keys))
	}
	for end := range items {
		for i := end; i > 0; i-- {
			swap := swaps(i-1, i)
			for _, list := range []starlark.Tuple{items, keys} {
				list[i-1], list[i] = lib.paths.choose(swap, list[i], list[i-1]), lib.paths.choose(swap, list[i-1], list[i])
			}
		}
	}
	return lib.paths.ifAlive(lib.containers.newList(items))
}
