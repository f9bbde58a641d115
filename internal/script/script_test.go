package script

import (
	"fmt"
	"strings"
	"testing"

	"mote/internal/effect"
)

// updating makes a script of update's body, whose first line is the script's second.
func updating(body string) string {
	return "def update(time, observer, parameters):\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n"
}

func describe(t *testing.T, job Job) string {
	t.Helper()
	tracks, fault := Run(job)
	if fault != nil {
		t.Fatal(fault)
	}
	var parts []string
	for _, track := range tracks {
		for _, c := range track.Changes {
			parts = append(parts, fmt.Sprintf("%s@%d=%s", track.Key, c.Frame, strings.ReplaceAll(c.Value().String(), " ", "")))
		}
	}
	return strings.Join(parts, " ")
}

func TestOnlyChangesAreRecorded(t *testing.T) {
	got := describe(t, Job{FPS: 2, Frames: 6, Source: updating(
		`return {"a": int(time), "b": parameters["power"] if time == 1 else None, "c": observer if time < 1 else "far"}`,
	), Parameters: []Parameter{
		{Name: "power", Value: effect.NumberOf(7)},
		{Name: "observer", At: func(time float64) effect.Value { return effect.NumbersOf(time, 0, 1) }},
	}})
	if want := `a@0=0 a@2=1 a@4=2 b@0=null b@2=7 b@3=null c@0=[0,0,1] c@1=[0.5,0,1] c@2="far"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMeteringLeavesTheLanguageAsItIs(t *testing.T) {
	for body, want := range map[string]string{
		"a = [1]\nv = a\n(a) += [2]":                                      "[1,2]",
		"a, s = [1, 2], [0, 1]\n(a[s.pop()]) *= 5\nv = a + s":             "[1,10,0]",
		"v = sorted([1, 3, 2], key = lambda x, k = 0 - 1: k * x)[:2]":     "[3,2]",
		"v = 2 not in {1: 2} and 1 < 2.5 or fail()":                       "true",
		`v = "-".join(["%d" % 1, "{x}".format(x = 2)]).replace("-", "+")`: `"1+2"`,
		"v = [max(*[i, 1]) for i in range(4) if i % 2 == 0]":              "[1,2]",
		"v = 0\nwhile v < math.sqrt(9):\n  v += 1\nprint(v)":              "3",
		"v = []\nfor i in range(20000):\n  v.append(i)\nv = len(v)":       "20000",
	} {
		if got := describe(t, Job{FPS: 1, Frames: 1, Source: updating(body + "\nreturn {'v': v}")}); got != "v@0="+want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	const doubled = "t = (1,)\nfor i in range(60): t = (t, t)\n"
	for _, c := range []struct {
		source string
		line   int
		cause  string
	}{
		{"x = 1", 1, "must define update"},
		{"def update(): pass", 1, "accepts no arguments"},
		{"\nload('a', 'b')", 2, "cannot load"},
		{"seen = []\n" + updating("seen.append(1)"), 3, "keeps no state"},
		{updating("parameters['a'] = 1"), 2, "keeps no state"},
		{updating("x = = 1"), 2, "want primary expression"},
		{updating("open('file')"), 2, "undefined: open"},
		{updating("x = 1\nx = 1 / (time - 2)"), 3, "division by zero (at time 2)"},
		{updating("update(1, 2, 3)"), 2, "recursively"},
		{updating("return 3"), 1, "must return a dict"},
		{updating("return {\n'a.b': [float('nan')]}"), 3, "not a finite number"},
		{updating("return {'a.b': len}"), 2, "no input takes"},
		{updating("a = []\na.append(a)\nreturn {'a.b': a}"), 4, "too large"},
		{updating("while True: pass"), 2, "steps for one call"},
		{updating("for i in range(1 << 40): pass"), 2, "steps for one call"},
		{updating("x = 'x' * 400000"), 2, "steps for all frames"},
		{updating("list(range(1 << 40))"), 2, "steps"},
		{updating("sorted(range(200000))"), 2, "steps for one call"},
		{updating("('b' * 99999).strip('é' * 99999 + 'b')"), 2, "steps"},
		{updating("max(*range(1 << 40))"), 2, "steps"},
		{updating("'x' * (1 << 40)"), 2, "steps"},
		{updating("(1 << 29) * [0]"), 2, "steps"},
		{updating("x = [[0]]\nx[0] *= 1 << 29"), 3, "steps"},
		{updating("x = [0]\nx += range(1 << 40)"), 3, "steps"},
		{updating("x = 3\nwhile True: x *= x"), 3, "bits"},
		{updating("int('9' * 9999)"), 2, "bits"},
		{updating("x = [0]\nwhile True: x = x + x"), 3, "steps"},
		{updating("x = [0]\nwhile True: getattr(x, 'extend')(x)"), 3, "steps"},
		{updating("x = 'x' * 99999\nx.replace('x', x)"), 3, "steps"},
		{updating("x = 'x' * 99999\nx.join(x.elems())"), 3, "steps"},
		{updating("x = '{0}' * 99999\nx.format(x)"), 3, "steps"},
		{updating("x = '%(a)s' * 99999\nx % {'a': x}"), 3, "steps"},
		{updating(doubled + "str(t)"), 4, "steps"},
		{updating(doubled + "x = {t: 1}"), 4, "steps"},
		{doubled + updating("pass"), 0, "the global t"},
		{updating("x = 1" + strings.Repeat("+1", 5000)), 2, "too long"},
	} {
		_, fault := Run(Job{Source: c.source, FPS: 1, Frames: 100})
		if fault == nil || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%.200s: got %v, want line %d: %s", c.source, fault, c.line, c.cause)
		}
	}
}

func TestAJobRunsOnce(t *testing.T) {
	var m memo
	runs := 0
	for _, power := range []float64{1, 2, 1, 2} {
		m.recall(Job{Parameters: []Parameter{{Name: "power", Value: effect.NumberOf(power)}}}, func(Job) ([]Track, *Error) {
			runs++
			return nil, nil
		})
	}
	if runs != 2 {
		t.Errorf("%d runs, want 2", runs)
	}
}

func BenchmarkTenSeconds(b *testing.B) {
	source := updating("d = math.hypot(observer[0], observer[2])\n" +
		"return {'a.rate': 10 + 90 * max(0, 1 - d / 3), 'a.position': (math.sin(time), 0, 0)}")
	for b.Loop() {
		if _, fault := run(Job{Source: source, FPS: 60, Frames: 600}); fault != nil {
			b.Fatal(fault)
		}
	}
}
