package nodes_test

import (
	"math"
	"strings"
	"testing"
)

func TestFormulasReadLikeMathematics(t *testing.T) {
	for text, want := range map[string]vec{
		"-2^2": {-4}, "2^3^2": {512}, "2^-1": {0.5}, "(-2)^3": {-8}, "2 ** 3": {8}, "7 / 2": {3.5}, "1 + 2 * 3 - .5e1": {2},
		"7 // 2": {3}, "-7 // 2": {-4}, "!0 * 5": {5}, "1>0?.5:2": {0.5}, "1 < 2 < 2": {0}, "not 0 > 1": {1},
		"-1 % 3": {2}, "5.5 % 2": {1.5}, "1 < 2 && !(2 <= 1) || false": {1}, "1 != 1": {0}, "0 ? 1 : 2 > 1 ? 3 : 4": {3},
		"vec(1, 2, 3) * 2 + 1": {3, 5, 7}, "vec(1, 2, 3).y": {2}, "vec(vec(1), 0.5).a": {0.5},
		"[1, 2, 3].z": {3}, "1 ? 2 : vec(3)": {2, 2, 2},
		"color * 0.5": {0.5, 0.5, 0.5, 0.5}, "vec(color.rgb * 2, 3)": {2, 2, 2, 3},
		"random(3) == random(3) && random(3) != random(4)": {1}, "mass + lifetime + observer.x": {101},
		"min(3, 1, 2) + max(4, 5)": {6}, "clamp(5, 0, 2)": {2}, "lerp(2, 4, 0.25)": {2.5},
		"smoothstep(0, 4, 1)": {0.15625}, "step(1, 1)": {1},
		"vec(abs(-2), sign(-3), saturate(7))": {2, -1, 1}, "vec(floor(-1.5), ceil(-1.5), round(-1.5), trunc(-1.5))": {-2, -1, -2, -1},
		"fract(-0.25)": {0.75}, "vec(sqrt(9), cbrt(-8), hypot(3, 4))": {3, -2, 5}, "vec(exp(1), exp2(3), ln(e))": {math.E, 8, 1},
		"vec(log(1), log2(8), log10(1000))": {0, 3, 3}, "vec(sin(pi / 6), cos(tau / 6), tan(pi / 4))": {0.5, 0.5, 1},
		"degrees(vec(asin(0.5), acos(0.5), atan(1), atan2(1, -1))) / 15": {2, 4, 3, 9}, "radians(180)": {math.Pi},
		"vec(sinh(1), cosh(1), tanh(1), tanh(100))":                        {math.Sinh(1), math.Cosh(1), math.Tanh(1), 1},
		"vec(length(vec(3, 4, 0)), distance(1, -1), dot(vec(1, 2, 3), 1))": {5, 2, 6}, "normalize(vec(0, 3, 4))": {0, 0.6, 0.8},
		"cross(vec(1, 0, 0), vec(0, 1, 0))": {0, 0, 1}, "reflect(vec(1, -1, 0), vec(0, 2, 0))": {1, 1, 0},
		"rotate(vec(1, 0, 0), vec(0, 0, 90))": {0, 1, 0}, "hsv(1 / 3, 0.5, 2)": {1, 2, 1, 1},
		"noise(1, 2, 3) - noise(vec(1, 2, 3))": {0},
	} {
		near(t, text, valueOf(t, formula(text)), 1e-5*max(1, want.length()), want...)
	}
	near(t, "wired inputs", valueOf(t, formula("a * b.y").with(in{"a": 3, "b": formula("vec(1, 2, 3)")})), 0, 6)
}

func TestAFormulasErrorPointsAtItsColumn(t *testing.T) {
	for text, want := range map[string]string{
		"1 + * 2": `column 5: unexpected "*"`, "(1 + 2": "column 7: the formula ends too soon",
		"2 * lifetim": `column 5: there is no attribute or parameter "lifetim"`,
		"1 + sqr(2)":  `column 5: there is no function "sqr"; did you mean "sqrt"`,
		"mix(1, 2)":   "column 1: it is written mix(a, b, share)",
		"größe + $":   "column 1:", "1 +\n  velocity.w": `column 12 of line 2: a vector has no component "w"`,
		"velocity > 1": "column 1: expected a number",
		`"text"`:       "column 1: this has no meaning", "vec(1, 2)": "not 2", "1..3": "column 3", " ": "empty", "count(1)": "column",
		strings.Repeat("(", 1<<15): "at most",
	} {
		refused(t, file(system(burst(1, in{"size": formula(text).named("sum")}))), want, `node "sum", input "formula"`)
	}
}

func TestNaNHarmsOneParticleAndNamesItsNode(t *testing.T) {
	emitters := list{burst(1, in{"position": vec{-1, 0, 0}}), burst(1, in{"position": vec{4, 0, 0}})}
	ground := collide(n("shape.mesh", in{"mesh": cubeMesh(t), "position": 9}))
	result := simulate(t, file(system(emitters, n("force.field", in{"formula": "vec(0, sqrt(x), 0)"}).named("root"), ground)), 1)
	if len(result.ids["main"]) != 1 || !strings.Contains(result.warnings, `"root": it gave`) ||
		!strings.Contains(result.warnings, `"main": particles were removed`) {
		t.Fatalf("%d particles; warnings: %s", len(result.ids["main"]), result.warnings)
	}
	near(t, "the other's position", result.systems["main"][0]["position"], 1e-4, 4, 1, 0)
	for _, input := range []string{"rate", "batch", "lifetime", "start", "stop", "burst", "velocity", "color", "spread", "enabled"} {
		for _, text := range []string{"0 / 0", "1 / (t - t)", "-1 / 0"} {
			jet := n("emitter.point", in{input: formula(text).named("bad")})
			if warnings := simulate(t, file(system(jet)), 0.1).warnings; !strings.Contains(warnings, `"bad"`) {
				t.Errorf("%s = %s: %q", input, text, warnings)
			}
		}
	}
	guarded := n("value.switch", in{"condition": formula("x > 0"), "if_true": formula("sqrt(x)")})
	count(t, file(system(emitters, n("force.gravity", in{"acceleration": guarded}))), 1, 2)
}
