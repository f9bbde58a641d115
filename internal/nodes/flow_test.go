package nodes_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func stream(text string) *node { return n("force.field", in{"mode": "velocity", "formula": text}) }

func TestAVelocityFieldKeepsToItsCurves(t *testing.T) {
	circle := func(angle, height float64) vec { return vec{0.3 * math.Cos(angle), height, 0.3 * math.Sin(angle)} }
	for name, c := range map[string]struct {
		fields list
		want   vec
	}{
		"a turn":          {list{stream("vec(-20 * z, 0, 20 * x)")}, circle(40, 0)},
		"a fast screw":    {list{stream("vec(-100 * z, 1, 100 * x)")}, circle(200, 2)},
		"in two halves":   {list{stream("vec(-20 * z, 0, 0)"), stream("vec(0, 0, 20 * x)")}, circle(40, 0)},
		"a sheared whirl": {list{stream("15 * normalize(vec(-z, 0, x)) + vec(0, 1, 0)")}, circle(100, 2)},
		"a free whirl":    {list{stream("vec(-z, 0, x) * 0.3^1.5 * 30 / hypot(x, z)^1.5")}, circle(60, 0)},
		"a stiff sink":    {list{stream("500 * (vec(1, 2, 3) - position)")}, vec{1, 2, 3}},
		"a pulse":         {list{stream("vec(0, cos(5 * t), 0)")}, vec{0.3, math.Sin(10) / 5, 0}},
		"a vortex": {list{n("force.vortex", in{"mode": "velocity", "strength": 20, "radius": 0.3, "lift": 1})},
			circle(-40/0.3, 2)},
		"while falling": {list{stream("vec(-20 * z, 0, 20 * x)"), gravity()}, circle(40, -19.62)},
	} {
		for _, fps := range []float64{24, 60} {
			text := file(in{"fps": fps}, system(burst(1, in{"position": vec{0.3, 0, 0}}), c.fields...))
			near(t, fmt.Sprint(name, " at ", fps, " fps"), only(t, text, 2)["position"], 2e-3, c.want...)
		}
	}
}

func TestAFieldThatShearsOrJumpsStaysInBounds(t *testing.T) {
	start := burst(1, in{"position": vec{0.3, 0, 0}})
	sheared := only(t, file(in{"fps": 24}, system(start, stream("6 * normalize(vec(-z, 0, x))"))), 4)["position"]
	near(t, "the radius", vec{sheared.length()}, 2e-3, 0.3)
	oval := only(t, file(system(start, stream("vec(-10 * z, 0, 40 * x)"))), 4)["position"]
	near(t, "the oval's width", vec{math.Hypot(oval[0], oval[2]/2)}, 3e-3, 0.3)
	edged := only(t, file(system(burst(1), stream("vec(1 + smoothstep(-0.001, 0.001, x), 0, 0)"))), 1)["position"]
	near(t, "the place beyond an edge", edged, 1.0/60, 2, 0, 0)
	near(t, "the place", only(t, file(system(start, stream("vec(x > 0 ? -1 : 1, 0, 0)"))), 4)["position"], 1.0/60, 0, 0, 0)
}

func TestACurveOverLifeThatIsReadAtBirthIsPointedOut(t *testing.T) {
	curve := func(inputs ...in) *node { return n("value.curve", inputs...).named("swell") }
	for _, emitter := range []*node{
		burst(1, in{"size": curve()}), burst(1, in{"color": n("value.gradient").named("swell")}),
		burst(1, in{"size": formula("a * 2").with(in{"a": curve(in{"x": attribute("life")})})}),
		burst(1, in{"initializers": set("size", curve())}),
	} {
		compiled, problems := tryCompile(t, file(system(emitter)))
		if compiled == nil || len(problems) != 1 || !strings.Contains(problems.Error(), `"swell"`) ||
			!strings.Contains(problems.Error(), "renderer") {
			t.Errorf("got %v", problems)
		}
	}
	mustCompile(t, file(system(burst(1, in{"size": curve(in{"x": formula("t")})}))))
	mustCompile(t, file(system(burst(1)).with(in{"renderers": n("render.billboard", in{"size": curve()})})))
}
