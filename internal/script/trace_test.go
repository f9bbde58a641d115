package script

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/internal/effect"
)

func traceJob(body string) Job {
	walk := func(time float64) effect.Value { return effect.NumbersOf(6*math.Sin(time), time-2, 3*math.Cos(2*time)) }
	source := strings.ReplaceAll(body, "UPDATE", "def update(time, observer, parameters):")
	return Job{Source: source, FPS: 10, Frames: 80, Parameters: []Parameter{
		{Name: "power", At: func(time float64) effect.Value { return effect.NumberOf(math.Floor(time)) }},
		{Name: "lit", At: func(time float64) effect.Value { return effect.BoolOf(int(time*3)%2 == 0) }},
		{Name: "observer", At: walk},
	}}
}

var tracedScripts = map[string]string{
	"arithmetic": `UPDATE
    x, y, z = observer
    n = int(x * 7)
    return {"a": (x + y * z - x / 3, x // 0.7, x % -0.3), "b": [n // 3, n % 5, (n & 6 | 1) ^ 9, ~n], "c": (n << 3, n >> 1, -n)}`,
	"math": `UPDATE
    x = observer[0]
    return {"a": (math.hypot(x, 2), math.atan2(x, time), math.pow(abs(x), 1.5), math.log(time + 1)),
        "b": (math.floor(x), math.ceil(x), math.round(x), math.log(time + 2, 3)),
        "c": (math.degrees(x), math.radians(x), float(x > 0))}`,
	"early returns": `UPDATE
    if observer[0] > 5:
        return {"a": 60}
    elif observer[0] < -5:
        return
    out = {"b": time}
    if parameters["lit"]:
        return out
    out["a"] = (1, 2, 3) if time > 4 else 7
    return out`,
	"loops": `POSTS = [(math.sin(i), 0, i % 5) for i in range(40)]
def distance(a, b):
    return math.hypot(a[0] - b[0], a[2] - b[2])
UPDATE
    near, first, out = 0, -1, {}
    for i, post in enumerate(POSTS):
        if distance(post, observer) > 3:
            continue
        near += 1
        if i < 3:
            out["jet%d.rate" % i] = near
        if near > 20:
            first = i
            break
    for i in range(2):
        out["lamp" + str(i)] = first * i + time
    k = 0
    while k < 9 and k * k < time * 9:
        k += 1
    return dict(out, k=k, near=near, nearest=min(POSTS, key=lambda p: distance(p, observer)))`,
	"gaps": `UPDATE
    close = [x for x in range(-6, 7) if abs(x - observer[0]) < 2]
    some = {"x": 1} if time > 3 else {}
    if parameters["lit"]:
        some["y"] = time
        close.append(9)
    total = 0
    for key, v in some.items():
        total += v
    some.setdefault("y", -1)
    return {"n": len(close), "top": max(close), "t": total, "has": "x" in some, "g": some.get("x", 5),
        "all": all([c > 0 for c in close]), "none": not close or None, "nine": 9 in close} | some`,
	"tables": `COLORS = [(1, 0, 0), (0, 1, 0), (0, 0, 1, 0.5)]
RATES = {0: 5, 1: 50, 2: 2.5}
UPDATE
    i = int(parameters["power"]) % 3
    counts = [0, 0, 0]
    counts[i] += time
    return {"c": COLORS[i], "r": RATES[i], "s": [4, 8, 15][-1 - i], "n": counts, "o": sorted(observer, reverse=parameters["lit"]),
        "tail": list(observer[1:]) + [1]}`,
	"texts and functions": `def scaled(x, by=2, *rest, **more):
    return x * by + len(rest) + more.get("plus", 0)
UPDATE
    mood = "calm" if time < 2 else "wild" if observer[0] > 0 else "odd"
    print("at %f" % time)
    twice = lambda f: lambda x: f(f(x))
    if time > 100:
        fail("too late: {}".format(time))
    return {mood + ".rate": {"calm": 1, "wild": 9}.get(mood, time), "a": twice(scaled)(time), "b": scaled(plus=time, *observer),
        "c": (time, 1) < (3, observer[0]), "d": observer == (0, -2, 3), "e": mood in ("odd", "calm") and time or 0.5}`,
}

func TestATapeGivesTheInterpretersNumbers(t *testing.T) {
	for name, source := range tracedScripts {
		t.Run(name, func(t *testing.T) {
			job := traceJob(source)
			tracks, fault := run(job)
			if fault != nil {
				t.Fatal(fault)
			}
			traced, fault := Trace(job)
			if fault != nil {
				t.Fatal(fault)
			}
			if again, _ := Trace(job); !reflect.DeepEqual(again, traced) {
				t.Error("a second trace differs")
			}
			for _, track := range tracks {
				i := slices.IndexFunc(traced.Outputs, func(o Output) bool { return o.Key == track.Key })
				if i < 0 {
					t.Fatalf("there is no output %q", track.Key)
				}
				compareWithTrack(t, job, traced, &traced.Outputs[i], track)
			}
		})
	}
}

func compareWithTrack(t *testing.T, job Job, traced *Traced, o *Output, track Track) {
	t.Helper()
	registers := traced.Tape.NewRegisters()
	for frame, change := 0, 0; frame < job.Frames; frame++ {
		if change+1 < len(track.Changes) && track.Changes[change+1].Frame == frame {
			change++
		}
		traced.load(registers, job, float64(frame)/job.FPS)
		traced.Tape.Run(registers)
		want := track.Changes[change].value
		if given := registers[o.Given] != 0; given != want.given || !o.IsNumeric {
			t.Fatalf("%s, frame %d: given is %v, and numeric %v", o.Key, frame, given, o.IsNumeric)
		}
		for c := 0; want.given && c < max(int(want.count), 1); c++ {
			if got := registers[o.Value[c]]; got != want.numbers[c] {
				t.Fatalf("%s[%d], frame %d: got %v, want %v", o.Key, c, frame, got, want.numbers[c])
			}
		}
	}
}

func TestWhatNoTapeCanDoIsRefusedWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		"for i in range(int(time)):\n        x += 1":         "most times that a loop runs",
		"while x < time:\n        x += 1":                    "most times that a loop runs",
		`return {"jet%d.rate" % time: 1}`:                    "a key that is stored",
		"x = len([0] * int(time))":                           "how often a list is repeated",
		"x = hash(str(time))":                                "what hash is given",
		"x = [i for i in range(9) if i < time + 1][-1]":      "the length of a list",
		"x = (int(time) + 9) * 1103515245 * 1103515245 % 97": "fit in 53 bits",
	} {
		job := traceJob("UPDATE\n    x = 0\n    " + body + "\n    return {'a': x}")
		if _, fault := run(job); fault != nil {
			t.Fatalf("%s: %v", body, fault)
		}
		if _, fault := Trace(job); fault == nil || fault.Line != 3 || !strings.Contains(fault.Cause, want) {
			t.Errorf("%s: got %v, want %q on line 3", body, fault, want)
		}
	}
}

func TestAnErrorThatTheEditorNeverMeetsIsAFaultOfTheTape(t *testing.T) {
	job := traceJob("UPDATE\n    if time > 50:\n        return {'a': [1][2]}\n    return {'a': 1 / (time - 20)}")
	traced, fault := Trace(job)
	if fault != nil {
		t.Fatal(fault)
	}
	for time, line := range map[float64]int{20: 4, 60: 3, 30: 0} {
		registers, got := traced.Tape.NewRegisters(), 0
		traced.load(registers, job, time)
		if i := traced.Tape.Run(registers); i >= 0 {
			got = traced.Tape.Faults[i].Line
		}
		if got != line {
			t.Errorf("at %v s the fault is on line %d, want %d", time, got, line)
		}
	}
}

func TestAnOutputKnowsWhatItDependsOn(t *testing.T) {
	traced, fault := Trace(traceJob(`UPDATE
    return {"fixed": 3, "file": "smoke%d.png" % parameters["power"], "rate": time * observer[1]}`))
	if fault != nil {
		t.Fatal(fault)
	}
	var got []string
	for i, o := range traced.Outputs {
		got = append(got, fmt.Sprintf("%s %v %q", o.Key, o.IsNumeric, traced.Reads(&traced.Outputs[i])))
	}
	if want := []string{`file false ["power"]`, `rate true ["" "observer"]`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
