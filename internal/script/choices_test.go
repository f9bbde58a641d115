package script

import (
	"slices"
	"strings"
	"testing"

	"mote/internal/effect"
)

func withN(top, body string) string {
	return top + "\ndef update(t, o, p):\n n = int(p['n'])\n " + strings.ReplaceAll(body, "\n", "\n ") + "\n"
}

func texturesOf(source string) (texts []string) {
	for _, choice := range Choices(source) {
		if !choice.MaySet([]string{"texture"}) {
			continue
		}
		if choice.Text.Bounded() {
			texts = append(texts, choice.Text.String())
		} else {
			texts = append(texts, "?")
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

func TestChoicesHoldAllThatAScriptMayReturnAndLittleElse(t *testing.T) {
	for _, c := range [][3]string{
		{"NOTE = 'mine.png'", "return {'a.texture': 'x.png' if n else 'y.png', 'a.blend': 'z.png'}", "x.png y.png"},
		{"ALL = ['x.png', 'y.png']", "return {'a.texture': ALL[n % 2]}", "x.png y.png"},
		{"ALL = {'x': 'x.png', 'y': 'y.png'}", "return {'a.texture': ALL['x'], 'a.size': n}", "x.png"},
		{"", "return {'a.texture': 'f/%d.png' % p['n']}", "f/*.png"},
		{"", "return {'a.texture': 'f/' + str(n + 1) + '.png'}", "f/*.png"},
		{"", "return {'a.texture': '%s/%s_%d.png' % ('f', ['x', 'y'][n % 2], 2)}", "f/x_2.png f/y_2.png"},
		{"", "return {'a.texture': '{}/{k}.png'.format('f', k=n)}", "f/*.png"},
		{"", "return {'a.texture': '/'.join(['f', 'X Y'.lower().split(' ')[n % 2] + '.png'])}", "f/x.png f/y.png"},
		{"def pick(k, end='.png'):\n return ('x' if k else 'y') + end", "return {'a.' + 'texture': pick(n)}", "x.png y.png"},
		{"", "out = {}\nalias = out\nfor i in range(n + 1):\n alias['a%d.texture' % i] = 'x.png'\nreturn out", "x.png"},
		{"", "out = {'a.size': math.sin(t)}\nout.update([('a.texture', 'x.png'), ('a.blend', 'add')])\nreturn out", "x.png"},
		{"", "all = ['x.png']\nif n:\n all.insert(0, 'y.png')\nreturn dict({'a.texture': all[0]})", "x.png y.png"},
		{"", "return {k + '.texture': v for k, v in zip(['a', 'b'], ['x.png', 'y.png'])} | {'a.size': n}", "x.png y.png"},
		{"", "return {'a.texture': max(['x.png', 'y.png'], key=lambda s: hash(s) * n)}", "x.png y.png"},
		{"", "end = '.png'\nname = lambda k: ('x' if k else 'y') + end\nreturn {'a.texture': name(n)}", "x.png y.png"},
		{"", "return {k + '.rate': v for k, v in p.items()}", ""},
		{"", "return {'a.texture': 'xyz'[n] + '.png'}", "?"},
		{"", "return {'a.texture': '%s/../x.png' % ['/../..']}", "/../../../x.png ?"},
		{"", "return {'a.texture': '../' * n + 'x.png'}", "?"},
		{"", "out = {}\nput = out.setdefault\nput('a.texture', 'x.png')\nreturn out", "?"},
	} {
		source := withN(c[0], c[1])
		if got := strings.Join(texturesOf(source), " "); got != c[2] {
			t.Errorf("%s\nmay choose %q, want %q", source, got, c[2])
		}
		for n := range 3 {
			tracks, fault := Run(Job{Source: source, FPS: 1, Frames: 1,
				Parameters: []Parameter{{Name: "n", Value: effect.NumberOf(float64(n))}}})
			if fault != nil {
				t.Fatal(source, fault)
			}
			for _, track := range tracks {
				chosen := track.Changes[0].Value()
				covers := func(c Choice) bool {
					return len(c.Key.Matches([]string{track.Key}))*len(c.Text.Matches([]string{chosen.Text})) > 0
				}
				if chosen.Kind == effect.Text && !slices.ContainsFunc(Choices(source), covers) {
					t.Errorf("%s\nchooses %q, which is not listed", source, chosen.Text)
				}
			}
		}
	}
}

func TestAScriptThatReadsNoParameterIsKnownExactly(t *testing.T) {
	got := texturesOf("def update(t, o, p):\n return {'a.texture': 'gnp.x'[::-1], 'b.texture': '%d.png' % (1 + 1)}")
	if !slices.Equal(got, []string{"2.png", "x.png"}) {
		t.Errorf("got %q", got)
	}
}

func TestTextThatKeepsGrowingEndsUnknown(t *testing.T) {

	for _, grow := range []string{"s += 'a'", "s = s + s + str(i)", "d[s] = 1\n s = [k + 'a' for k in d][0]"} {
		source := withN("", "s, d = 'a', {}\nfor i in range(n):\n "+grow+"\nreturn {'a.texture': s}")
		if got := texturesOf(source); !slices.Contains(got, "?") {
			t.Errorf("%s gives %.80q", grow, got)
		}
	}
}

func FuzzChoices(f *testing.F) {
	f.Add(withN("def f(*a, k=1, **b):\n return", "x, [y] = f(*p, **p)\nreturn {'a.b': '%(a)s{0}' % x[1:]}"))
	f.Add("def f(a, *, b):\n pass\nupdate = lambda *a: f(1, b=b'x').y\nload('a', 'b')")
	f.Fuzz(func(t *testing.T, source string) {
		for _, choice := range Choices(source) {
			if choice.Literal && !strings.ContainsAny(source, `'"`) {
				t.Errorf("%q is no literal", choice.Text)
			}
		}
	})
}
