package script

import (
	"slices"
	"strings"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// predeclared returns what a script can name: metered versions of the language's functions, math, and the rewriter's helpers.
func (m *meter) predeclared() starlark.StringDict {
	names := starlark.StringDict{"math": starmath.Module}
	for name, v := range starlark.Universe {
		if f, ok := v.(*starlark.Builtin); ok && !slices.Contains([]string{"len", "bool", "type", "range"}, name) {
			names[name] = m.metered(f)
		}
	}
	define := func(name string, f func(args starlark.Tuple) (starlark.Value, error)) {
		names[name] = starlark.NewBuiltin(name, func(
			_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple,
		) (starlark.Value, error) {
			return f(args)
		})
	}
	define(weighName, func(args starlark.Tuple) (starlark.Value, error) { return args[0], m.pay(args[0]) })
	define(placeName, func(args starlark.Tuple) (starlark.Value, error) { return args[0], nil })
	define(methodName, func(args starlark.Tuple) (starlark.Value, error) { return m.method(args[0]), nil })
	for _, op := range updates {
		define(updateName(op), func(args starlark.Tuple) (starlark.Value, error) {
			if _, extends := args[0].(*starlark.List); extends && op == syntax.PLUS {
				return args[1], m.pay(args[1])
			}
			return args[1], m.payForOperator(op, args[0], args[1])
		})
	}
	for _, op := range operators {
		compares := slices.Contains(comparisons, op)
		define(operatorName(op), func(args starlark.Tuple) (starlark.Value, error) {
			if err := m.payForOperator(op, args[0], args[1]); err != nil {
				return nil, err
			}
			if compares {
				truth, err := starlark.Compare(op, args[0], args[1])
				return starlark.Bool(truth), err
			}
			return starlark.Binary(op, args[0], args[1])
		})
	}
	return names
}

func (m *meter) payForOperator(op syntax.Token, x, y starlark.Value) error {
	if (x == starlark.None || y == starlark.None) && (op == syntax.EQL || op == syntax.NEQ) {
		return nil
	}
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		return m.payToFormat(format, "%", starlark.Tuple{y})
	}
	if op == syntax.STAR {
		if count, ok := y.(starlark.Int); ok && starlark.Len(x) >= 0 {
			return m.payTimes(float64(count.Float()), x)
		}
		if count, ok := x.(starlark.Int); ok && starlark.Len(y) >= 0 {
			return m.payTimes(float64(count.Float()), y)
		}
	}
	if op == syntax.IN || op == syntax.NOT_IN {
		switch y.(type) {
		case *starlark.Dict, *starlark.Set:
			return m.pay(x)
		}
	}
	return m.pay(x, y)
}

// payToFormat allows for every field to print all of the values.
func (m *meter) payToFormat(format starlark.String, field string, values starlark.Tuple) error {
	if err := m.pay(format); err != nil {
		return err
	}
	return m.payTimes(float64(strings.Count(string(format), field)), values...)
}

// method meters a value if it is a method.
func (m *meter) method(v starlark.Value) starlark.Value {
	if f, ok := v.(*starlark.Builtin); ok && f.Receiver() != nil {
		return m.metered(f).BindReceiver(f.Receiver())
	}
	return v
}

func (m *meter) metered(f *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(f.Name(), func(
		t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		all := slices.Clip(args)
		for _, pair := range named {
			all = append(all, pair[1])
		}
		if err := m.payForCall(f, all); err != nil {
			return nil, err
		}
		result, err := f.CallInternal(t, args, named)
		if i, ok := result.(starlark.Int); ok && bitsOf(i) > widestInt {
			return nil, errWideInt
		}
		if f.Name() == "getattr" {
			result = m.method(result)
		}
		return result, err
	})
}

// payForCall spends steps on a call's arguments, and on its result too if that can be larger than they are.
func (m *meter) payForCall(f *starlark.Builtin, args starlark.Tuple) error {
	if err := m.pay(args...); err != nil {
		return err
	}
	owner := f.Receiver()
	text, _ := owner.(starlark.String)
	switch f.Name() {
	case "append", "extend", "get", "setdefault", "add", "update":
		return nil
	case "pop", "insert":
		const movedPerStep = 64
		return m.spend(float64(starlark.Len(owner) / movedPerStep))
	case "sorted":
		const comparisonsPerItem = 8
		return m.payTimes(comparisonsPerItem, args...)
	case "int":
		// Reading digits takes time that grows with their square.
		if len(args) > 0 && starlark.Len(args[0]) > widestInt {
			return errWideInt
		}
	case "strip", "lstrip", "rstrip":
		if len(args) > 0 {
			return m.payTimes(float64(len(text)), args...)
		}
	case "format":
		return m.payToFormat(text, "{", args)
	case "print", "fail":
		// The last argument may be a separator, which is printed between all the others.
		return m.payTimes(float64(len(args)), args[max(len(args)-1, 0):]...)
	case "join":
		if len(args) > 0 {
			return m.payTimes(float64(countOf(args[0])), text)
		}
	case "replace":
		if len(args) > 1 {
			old, _ := args[0].(starlark.String)
			if err := m.payTimes(float64(strings.Count(string(text), string(old))), args[1]); err != nil {
				return err
			}
		}
	}
	return m.pay(owner)
}

// countOf counts the items of a value that has been paid for.
func countOf(v starlark.Value) (count int) {
	if items, ok := v.(starlark.Iterable); ok {
		for range starlark.Elements(items) {
			count++
		}
	}
	return count
}
