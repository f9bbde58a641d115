package script

import (
	"errors"
	"fmt"
	"time"

	"go.starlark.net/starlark"
)

const (
	stepsPerCall = 1_000_000
	// A run's budget is a base, and more for each frame, up to a limit.
	baseSteps, stepsPerFrame, mostSteps = 20_000_000, 500, 100_000_000

	bytesPerStep = 8
	deepestValue = 64
	widestInt    = 1024 // bits
	// A count of steps gives the same verdict on every machine. The time limits only catch work that steps miss,
	// such as a dict whose keys all have the same hash.
	longestCall, longestRun = 3 * time.Second, 60 * time.Second
)

var errWideInt = fmt.Errorf("an integer may have at most %d bits", widestInt)

// meter holds a thread to its budget. Handling a value costs a step for each item in it, so memory is bounded too.
type meter struct {
	thread       *starlark.Thread
	limit, total uint64 // of the call and of the run, as counts of the thread's steps
	call, run    *time.Timer
}

func newMeter(frames int) *meter {
	m := &meter{total: min(baseSteps+stepsPerFrame*uint64(frames), mostSteps)}
	m.thread = &starlark.Thread{
		Print:      func(*starlark.Thread, string) {},
		OnMaxSteps: func(t *starlark.Thread) { t.Cancel(m.exhausted().Error()) },
	}
	timeOut := func() { m.thread.Cancel("the script takes too long") }
	m.call, m.run = time.AfterFunc(longestCall, timeOut), time.AfterFunc(longestRun, timeOut)
	return m
}

func (m *meter) stop() {
	m.call.Stop()
	m.run.Stop()
}

func (m *meter) beginCall() {
	m.limit = min(m.thread.Steps+stepsPerCall, m.total)
	m.thread.SetMaxExecutionSteps(m.limit)
	m.call.Reset(longestCall)
}

func (m *meter) exhausted() error {
	if m.limit == m.total {
		return fmt.Errorf("the script ran out of its %d steps for all frames; work that does not change belongs outside update",
			m.total)
	}
	return fmt.Errorf("the script ran out of its %d steps for one call: a loop does not end, or a value is too large", stepsPerCall)
}

// spend takes a float, since a product of sizes may overflow anything else.
func (m *meter) spend(steps float64) error {
	if float64(m.thread.Steps)+steps >= float64(m.limit) {
		return m.exhausted()
	}
	m.thread.Steps += uint64(max(steps, 0))
	return nil
}

// pay spends as much as it would take to print the values.
func (m *meter) pay(values ...starlark.Value) error { return m.payTimes(1, values...) }

func (m *meter) payTimes(times float64, values ...starlark.Value) error {
	before := m.thread.Steps
	for _, v := range values {
		if err := m.walk(v, 0); err != nil {
			return err
		}
	}
	return m.spend((times - 1) * float64(m.thread.Steps-before))
}

func (m *meter) walk(v starlark.Value, depth int) error {
	if depth > deepestValue {
		return errors.New("a value contains itself, or is nested too deeply")
	}
	switch v := v.(type) {
	case starlark.Float:
		return m.spend(1)
	case starlark.Int:
		if bitsOf(v) > widestInt {
			return errWideInt
		}
		return m.spend(float64(1 + bitsOf(v)/32))
	case starlark.String:
		return m.spend(float64(1 + len(v)/bytesPerStep))
	case starlark.Bytes:
		return m.spend(float64(1 + len(v)/bytesPerStep))
	case *starlark.Dict:
		for key, item := range v.Entries() {
			if err := m.walk(starlark.Tuple{key, item}, depth); err != nil {
				return err
			}
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			if err := m.walk(item, depth+1); err != nil {
				return err
			}
		}
	case *starlark.Function:
		return m.walk(captured(v), depth)
	case *starlark.Builtin:
		return m.walk(v.Receiver(), depth+1)
	}
	return m.spend(1)
}

// captured returns the values that a function keeps.
func captured(f *starlark.Function) (values starlark.Tuple) {
	for i := range f.NumParams() {
		values = append(values, f.ParamDefault(i))
	}
	for i := range f.NumFreeVars() {
		_, v := f.FreeVar(i)
		values = append(values, v)
	}
	return values
}

// bitsOf is 0 for an integer that fits in a word.
func bitsOf(i starlark.Int) int {
	if _, small := i.Int64(); small {
		return 0
	}
	return i.BigInt().BitLen()
}
