// Package script runs a Starlark script for every frame of an effect, and records what it returns.
//
// A script is a pure function of the time and the parameters, so it can run ahead of the simulation. It reaches
// nothing outside itself, and a meter stops it before it takes long or fills memory.
//
// A game cannot know its parameters ahead, so for a game [Trace] turns the script into a tape of arithmetic.
package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/effect"
)

// MostFrames is the most that a script can be run for.
const MostFrames = 1 << 20

const (
	fileName      = "script"
	entryName     = "update"
	signature     = "update(time, observer, parameters)"
	observerName  = "observer"
	longestSource = 1 << 18
	longestCause  = 300
)

// dialect is the Starlark that scripts are written in.
var dialect = syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true, Set: true}

// Job is all that decides a script's results.
type Job struct {
	Source     string
	FPS        float64
	Frames     int
	Parameters []Parameter // the observer is one
}

// Parameter is a value that a script reads.
type Parameter struct {
	Name  string
	Value effect.Value                    // or, with At, whatever decides it
	At    func(time float64) effect.Value // nil if it never changes
}

// Error is a script's fault.
type Error struct {
	Line  int // within the source, from 1; 0 if unknown
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Run returns a track for each key that the script ever returns, sorted by key. They must not be changed,
// since the latest results are remembered.
func Run(job Job) ([]Track, *Error) {
	result := remembered.recall(job, run)
	return result.tracks, result.fault
}

func run(job Job) ([]Track, *Error) {
	if job.Frames > MostFrames {
		return nil, &Error{Cause: fmt.Sprintf("a script can run for at most %d frames, and this needs %d", MostFrames, job.Frames)}
	}
	m := newMeter(job.Frames)
	defer m.stop()
	update, texts, fault := load(job.Source, m)
	if fault != nil {
		return nil, fault
	}
	r := recorder{texts: texts, entry: int(update.Position().Line), tracks: map[string]*Track{}}
	var observer, parameters starlark.Value
	changing := true
	for frame := range job.Frames {
		time := float64(frame) / job.FPS
		if changing {
			observer, parameters, changing = arguments(job.Parameters, time)
		}
		m.beginCall()
		returned, err := starlark.Call(m.thread, update, starlark.Tuple{starlark.Float(time), observer, parameters}, nil)
		if err != nil {
			fault = explain(err, r.entry)
		} else {
			fault = r.record(frame, returned)
		}
		if fault != nil {
			fault.Cause += AtTime(time)
			return nil, fault
		}
	}
	return r.finish(), nil
}

// AtTime adds to a problem's cause the time at which it arose, unless that is 0.
func AtTime(time float64) string {
	if time == 0 {
		return ""
	}
	return fmt.Sprintf(" (at time %.6g)", time)
}

// parse returns a source's tree, rewritten for the meter, and its string literals.
func parse(source string) (*syntax.File, []*syntax.Literal, *Error) {
	if len(source) > longestSource {
		return nil, nil, &Error{Cause: fmt.Sprintf("a script may be at most %d bytes long", longestSource)}
	}
	file, err := dialect.Parse(fileName, source, 0)
	if err != nil {
		return nil, nil, explain(err, 0)
	}
	var w rewriter
	file.Stmts = w.block(file.Stmts)
	return file, w.texts, w.fault
}

// load runs the top level, and returns the entry point and the source's string literals.
func load(source string, m *meter) (*starlark.Function, []*syntax.Literal, *Error) {
	file, texts, fault := parse(source)
	if fault != nil {
		return nil, nil, fault
	}
	names := m.predeclared()
	program, err := starlark.FileProgram(file, names.Has)
	if err != nil {
		return nil, nil, explain(err, 0)
	}
	m.beginCall()
	globals, err := program.Init(m.thread, names)
	if err != nil {
		return nil, nil, explain(err, 0)
	}
	// Freezing visits every value, so they are paid for first.
	m.beginCall()
	for _, name := range globals.Keys() {
		if err := m.pay(globals[name]); err != nil {
			return nil, nil, &Error{Cause: fmt.Sprintf("the global %s: %v", name, err)}
		}
	}
	globals.Freeze()
	update, ok := globals[entryName].(*starlark.Function)
	if !ok {
		return nil, nil, &Error{Line: 1, Cause: "it must define " + signature}
	}
	return update, texts, nil
}

// arguments returns the frozen observer and parameters, and whether they depend on the time.
func arguments(all []Parameter, time float64) (observer, parameters starlark.Value, changing bool) {
	dict, zero := starlark.NewDict(len(all)), starlark.Float(0)
	observer = starlark.Tuple{zero, zero, zero}
	for _, p := range all {
		v := p.Value
		if p.At != nil {
			v, changing = p.At(time), true
		}
		given := toStarlark(v)
		if p.Name == observerName {
			if vector, ok := given.(starlark.Tuple); ok && len(vector) >= 3 {
				observer = vector[:3]
			} else if v.Kind == effect.Number {
				observer = starlark.Tuple{given, given, given}
			}
			given = observer
		}
		_ = dict.SetKey(starlark.String(p.Name), given) // a string is hashable
	}
	dict.Freeze()
	return observer, dict, changing
}

func toStarlark(v effect.Value) starlark.Value {
	if v.Kind == effect.Bool {
		return starlark.Bool(v.Bool)
	}
	if v.Kind != effect.List {
		return starlark.Float(v.Number)
	}
	items := make(starlark.Tuple, len(v.Items))
	for i, item := range v.Items {
		items[i] = toStarlark(item)
	}
	return items
}

// explain finds an error's line, which is otherwise the one given.
func explain(err error, line int) *Error {
	cause := err.Error()
	if e, ok := errors.AsType[syntax.Error](err); ok {
		line, cause = int(e.Pos.Line), e.Msg
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		line, cause = int(list[0].Pos.Line), list[0].Msg
	} else if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Filename() == fileName && frame.Pos.Line > 0 {
				line = int(frame.Pos.Line)
			}
		}
	}
	cause = strings.TrimPrefix(cause, "Starlark computation cancelled: ")
	if strings.Contains(cause, "frozen") {
		cause += "; globals and arguments cannot change, since a script keeps no state"
	}
	if len(cause) > longestCause {
		cause = strings.ToValidUTF8(cause[:longestCause], "") + "…"
	}
	return &Error{line, cause}
}
