package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

// Traced is a script as a game runs it.
type Traced struct {
	Tape   tape.Tape
	Inputs []Input // one for each of the tape's
	// Outputs has the keys whose values can change, in order. Any other key is always what Run gives.
	Outputs []Output
}

// Input is a number that a tape reads.
type Input struct {
	Parameter string // empty for the time
	Component int
}

// Output is what a script returns for one key.
type Output struct {
	Key   string
	Line  int
	Given tape.Ref // 0 whenever the key is left out
	Gaps  bool     // it may be
	// Value has a register for each component. If IsNumeric is not set, as for a text, it has those that decide the value.
	Value     []tape.Ref
	IsNumeric bool
}

// Reads lists the parameters that an output depends on, with "" for the time.
func (t *Traced) Reads(o *Output) (names []string) {
	for _, input := range t.Tape.Reads(append([]tape.Ref{o.Given}, o.Value...)) {
		names = append(names, t.Inputs[input].Parameter)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// refusal is the panic that ends the trace of a script which no tape can stand for.
type refusal struct{ *Error }

// Trace turns a script that Run accepts into a tape, which gives the same numbers for any time and any parameters.
func Trace(job Job) (traced *Traced, fault *Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			traced, fault = nil, cause.Error
		default:
			panic(cause)
		}
	}()
	file, texts, fault := parse(job.Source)
	if fault != nil {
		return nil, fault
	}
	t := newTracer()
	defer t.stop()
	update := t.load(file)
	t.beginCall()
	traced = &Traced{}
	returned := t.call(update, t.liveArguments(job.Parameters), nil)
	t.paths.line = int(update.Pos.Line)
	traced.Outputs = t.outputs(returned, &recorder{texts: texts, entry: t.paths.line})
	t.finish(traced)
	return traced, traced.tryFrames(job)
}

// load runs the top level, and returns the entry point.
func (t *tracer) load(file *syntax.File) *closure {
	if err := resolve.File(file, t.names.Has, starlark.Universe.Has); err != nil {
		panic(refusal{explain(err, 0)})
	}
	t.beginCall()
	t.block(file.Stmts)
	var update *closure
	for name, v := range t.paths.frame.variables {
		v.Freeze()
		if name.Name == entryName && name.Binding.(*resolve.Binding).Scope == resolve.Global {
			update, _ = v.(*closure)
		}
	}
	if update == nil {
		t.paths.refuse("it must define " + signature)
	}
	return update
}

// liveArguments returns those of the entry point. They have the shapes of the present ones, with an input for each number.
func (t *tracer) liveArguments(all []Parameter) starlark.Tuple {
	input := func(parameter string, component int, kind numberKind) number {
		t.inputs = append(t.inputs, Input{parameter, component})
		return number{ref: t.code.Input(len(t.inputs) - 1), kind: kind}
	}
	_, present, _ := arguments(all, 0)
	parameters := starlark.NewDict(len(all))
	for key, v := range present.(*starlark.Dict).Entries() {
		name, _ := starlark.AsString(key)
		switch given := v.(type) {
		case starlark.Tuple:
			components := make(starlark.Tuple, len(given))
			for c := range components {
				components[c] = input(name, c, aFloat)
			}
			v = components
		case starlark.Bool:
			v = number{ref: t.paths.truth(input(name, 0, aFloat)), kind: aTruth}
		default:
			v = input(name, 0, aFloat)
		}
		_ = parameters.SetKey(key, v) // a string is hashable
	}
	parameters.Freeze()
	observer, _, _ := parameters.Get(starlark.String(observerName))
	return starlark.Tuple{input("", 0, aFloat), observer, parameters}
}

// outputs reads what the entry point returned.
func (t *tracer) outputs(returned starlark.Value, lines *recorder) (outputs []Output) {
	byKey := map[string]starlark.Value{}
	t.paths.each(returned, func(v starlark.Value) starlark.Value {
		dict, ok := v.(*starlark.Dict)
		if !ok && v != starlark.None {
			return t.paths.fail(t.code.always, "update must return a dict, and this is of type "+v.Type())
		}
		for key, value := range cmp.Or(dict, &starlark.Dict{}).Entries() {
			name, ok := starlark.AsString(key)
			if !ok {
				return t.paths.fail(t.code.always, `each key must be a string, as in "node.input"`)
			}
			byKey[name] = t.paths.choose(t.paths.when, value, orAbsent(byKey[name]))
		}
		return v
	})
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if isLive(byKey[key]) {
			o := t.output(byKey[key])
			o.Key, o.Line, o.Gaps = key, lines.lineOf(key), o.Given != t.code.always
			outputs = append(outputs, o)
		}
	}
	return outputs
}

// output flattens a value. Where a number and a vector meet, the number fills the vector, as it would an input.
func (t *tracer) output(v starlark.Value) Output {
	t.paths.work(1)
	if c, ok := v.(*choice); ok {
		yes, no := t.output(c.yes), t.output(c.no)
		o := Output{Given: t.code.pick(c.when, yes.Given, no.Given), IsNumeric: yes.IsNumeric && no.IsNumeric}
		switch {
		case !o.IsNumeric:
			o.Value = registersIn(v)
		case len(yes.Value) == 0 || len(no.Value) == 0:
			o.Value = slices.Concat(yes.Value, no.Value)
		default:
			for i := range max(len(yes.Value), len(no.Value)) {
				o.Value = append(o.Value, t.code.pick(c.when, t.component(yes.Value, i), t.component(no.Value, i)))
			}
		}
		return o
	}
	if v == starlark.None || isAbsent(v) {
		return Output{Given: t.code.never, IsNumeric: true}
	}
	items := starlark.Tuple{v}
	if list, ok := sequence(v); ok && (list.Len() == 3 || list.Len() == 4) {
		items = itemsOf(list)
	}
	o := Output{Given: t.code.always, IsNumeric: true}
	for _, item := range items {
		n, ok := t.code.asNumber(item)
		if !ok {
			return Output{Given: t.code.always, Value: registersIn(v)}
		}
		o.Value = append(o.Value, n.ref)
	}
	return o
}

func (t *tracer) component(value []tape.Ref, i int) tape.Ref {
	if i == 3 && len(value) < 4 {
		return t.code.always // an opaque alpha
	}
	return value[i%len(value)]
}

func (t *tracer) finish(traced *Traced) {
	var results []*tape.Ref
	for i := range traced.Outputs {
		o := &traced.Outputs[i]
		results = append(results, &o.Given)
		for c := range o.Value {
			results = append(results, &o.Value[c])
		}
	}
	var inputs []int
	traced.Tape, inputs = t.code.Finish(results)
	for _, i := range inputs {
		traced.Inputs = append(traced.Inputs, t.inputs[i])
	}
	if traced.Tape.Check() != nil {
		t.paths.refuse(fmt.Sprintf("with its loops written out, it has more than %d operations that change", tape.Longest))
	}
}

// load gives the first registers the inputs of one frame of a job.
func (t *Traced) load(registers []float64, job Job, time float64) {
	_, parameters, _ := arguments(job.Parameters, time)
	for i, in := range t.Inputs {
		v, _, _ := parameters.(*starlark.Dict).Get(starlark.String(in.Parameter))
		if components, ok := v.(starlark.Tuple); ok {
			v = components[min(in.Component, len(components)-1)]
		}
		registers[i], _ = starlark.AsFloat(v)
		if in.Parameter == "" {
			registers[i] = time
		} else if v == starlark.True {
			registers[i] = 1
		}
	}
}

// tryFrames finds the faults that only a tape has, on some of the job's frames, while the artist can still mend them.
func (t *Traced) tryFrames(job Job) *Error {
	const mostTried = 1000
	registers := t.Tape.NewRegisters()
	for frame := 0; frame < job.Frames; frame += 1 + job.Frames/mostTried {
		time := float64(frame) / job.FPS
		t.load(registers, job, time)
		if i := t.Tape.Run(registers); i >= 0 {
			return &Error{t.Tape.Faults[i].Line, cannotPlay + t.Tape.Faults[i].Cause + AtTime(time)}
		}
	}
	return nil
}
