package render_test

import (
	"fmt"
	"strings"
	"testing"
)

// comet flies along X from x = -1.5 at 10 m/s, and leaves a trail a quarter of a metre wide.
func comet(kind, leaves, emits, behaviors string) string {
	return leaves +
		node("from", "emitter.point", `"rate": 0, "burst": 1, "position": [-1.5, 0, 0], "velocity": [10, 0, 0]`+emits) +
		node("comet", "system", `"emitters": [{"link": "from"}], "behaviors": [{"link": "leave"}`+behaviors+`]`) +
		node("look", "render."+kind, plainBand+`, "size": 0.25`) + node("tail", "system", `"renderers": [{"link": "look"}]`)
}

const drawnByLook = `"renderers": [{"link": "look"}]`

var (
	sparseTrace = node("leave", "modifier.trace", `"system": "tail", "rate": 7`)
	sparseJet   = node("jet", "emitter.point", `"rate": 7`) +
		node("leave", "modifier.sub_emitter", `"system": "tail", "emitter": {"link": "jet"}`)
)

// spans checks that a line along X is drawn between each pair of ends, and nowhere else.
func (p shot) spans(y float64, ends ...float64) {
	p.tb.Helper()
	for x := -1.95; x < 2; x += 0.1 {
		inside, nearby := false, false
		for i := 0; i < len(ends); i += 2 {
			inside = inside || x > ends[i] && x < ends[i+1]
			nearby = nearby || x > ends[i]-0.2 && x < ends[i+1]+0.2
		}
		if alpha := p.at(x, y)[3]; inside && alpha < 0.99 || !nearby && alpha > 0 {
			p.tb.Errorf("alpha is %.2f at x = %.2f, want a line over %v", alpha, x, ends)
			return
		}
	}
}

func TestATrailReachesItsParticleAndWhereItDied(t *testing.T) {
	s := newStage(t)
	wall := node("plane", "shape.plane", `"point": [1, 0, 0], "normal": [-1, 0, 0]`) +
		node("wall", "cull.geometry", `"shape": {"link": "plane"}`)
	for _, kind := range []string{"ribbon", "tube"} {
		for _, leaves := range []string{sparseTrace, sparseJet} {
			t.Log(kind, leaves)
			for _, s.seconds = range []float64{0.07, 0.25} {
				s.draw(comet(kind, leaves, "", "")).spans(0, -1.5, 10*s.seconds-1.5)
			}
			s.seconds = 0.6
			s.draw(comet(kind, leaves, `, "lifetime": 0.27`, "")).spans(0, -1.5, 1.2)
			s.draw(wall+comet(kind, leaves, "", `, {"link": "wall"}`)).spans(0, -1.5, 1)
		}
	}
	for _, s.seconds = range []float64{0.22, 0.6} {
		s.drawBoth(wall + comet("ribbon", sparseTrace, "", `, {"link": "wall"}`))
	}
}

func TestEachOfABatchHasATrailThatEndsWhereItsEmitterStops(t *testing.T) {
	s := newStage(t)
	jet := node("jet", "emitter.point", `"rate": 7, "batch": 2, "stop": 0.26`) +
		node("leave", "modifier.sub_emitter", `"system": "tail", "emitter": {"link": "jet"}`)
	for seconds, end := range map[float64]float64{0.22: 0.7, 0.33: 1.1} {
		s.seconds = seconds
		// Two translucent layers lie over each other.
		text := comet("ribbon", jet, "", "") + node("dim", "render.ribbon", plainBand+`, "size": 1, "color": [1, 1, 1, 0.5]`)
		p := s.draw(strings.Replace(text, `[{"link": "look"}]`, `[{"link": "dim"}]`, 1))
		p.has(-1, 0, whiteAt(0.75)).has(end+0.4, 0, whiteAt(0.75)).has(end+0.6, 0, empty)
	}
}

func TestAStrandDoesNotCrossAJump(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	keys := func(inputs string) string { return node("place", "value.keyframes", inputs) }
	for _, at := range []float64{0.15, 0.1612} {
		for _, place := range []string{
			keys(fmt.Sprintf(`"keys": [[0, [0, 1, 0]], [%[1]v, [0, 1, 0]], [%[1]v, [0, -1, 0]]]`, at)),
			keys(fmt.Sprintf(`"keys": [[0, [0, 1, 0]], [%v, [0, -1, 0]]], "interpolation": "step"`, at)),
			formula("place", fmt.Sprintf("vec(0, t < %v ? 1 : -1, 0)", at)),
		} {
			look := place + node("look", "render.ribbon", plainBand+`, "size": 0.25`)
			const drawn, placed = `"renderers": [{"link": "look"}]`, `"position": {"link": "place"}`
			const from, moving = `"emitters": [{"link": "from"}], `, `"rate": 130, "motion": [10, 0, 0]`
			for name, text := range map[string]string{
				"an emitter": node("from", "emitter.point", moving+", "+placed) + node("a", "system", from+drawn),
				"a system":   node("from", "emitter.point", moving) + node("a", "system", from+drawn+", "+placed),
				"a parent's system": node("from", "emitter.point", `"rate": 0, "burst": 1, "velocity": [10, 0, 0]`) +
					node("leave", "modifier.trace", `"system": "tail", "rate": 130`) + node("tail", "system", drawn) +
					node("a", "system", from+`"space": "local", "behaviors": [{"link": "leave"}], `+placed),
			} {
				s.scene.Camera.Position[0], s.scene.Camera.Target[0] = 1.5, 1.5
				p := s.draw(look + text)
				between := p.count(func(x, y int) bool { return y > 19 && y < 44 && p.pixel(x, y)[3] > 0 })
				if above, below := p.at(-0.1, 1)[3], p.at(0.25, -1)[3]; between > 0 || above < 1 || below < 1 {
					t.Errorf("%s by %s: %d pixels lie between the strands, whose alphas are %v and %v",
						name, place, between, above, below)
				}
			}
		}
	}
}

func TestASmallJumpBreaksAFastStrandAndACornerDoesNot(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.7
	ribbon := func(place string) string {
		return place + node("from", "emitter.point", `"rate": 100, "position": {"link": "place"}`) +
			node("look", "render.ribbon", plainBand+`, "size": 0.125`) +
			node("a", "system", `"emitters": [{"link": "from"}], `+drawnByLook)
	}
	keys := func(list string) string { return node("place", "value.keyframes", `"keys": `+list) }
	for _, place := range []string{
		keys("[[0, [-15.15, 0.25, 0]], [0.505, [0, 0.25, 0]], [0.505, [0, -0.25, 0]], [1, [15, -0.25, 0]]]"),
		keys("[[0, [-15.15, 0.25, 0]], [0.505, [0, 0.25, 0]], [0.505, [0, -0.25, 0]], [1, [-15, -0.25, 0]]]"),
		formula("place", "vec(30 * (t - 0.505), t < 0.505 ? 0.25 : -0.25, 0)"),
	} {
		s.drawBoth(ribbon(place)).has(-1, 0.25, white).has(-1.5, 0.25, white).spans(0)
	}
	for _, place := range []string{
		keys("[[0, [-15.15, 0, 0]], [0.505, [0, 0, 0]], [1, [0, 15, 0]]]"),
		formula("place", "vec(30 * min(t - 0.505, 0), 30 * max(t - 0.505, 0), 0)"),
	} {
		s.draw(ribbon(place)).has(-0.09, 0.09, white)
	}
}

func TestAJumpInRotationBreaksAStrandOnlyIfItMovesParticles(t *testing.T) {
	s := newStage(t)
	s.seconds = 1
	turning := node("turn", "value.keyframes", `"keys": [[0.5, [0, 0, -60]], [0.5, [0, 0, 60]]]`) +
		node("look", "render.ribbon", plainBand+`, "size": 0.25`)
	const from, turned = `"emitters": [{"link": "from"}], `, `, "rotation": {"link": "turn"}`
	const jet, slide = `"rate": 30, "velocity": [0, 1.7, 0]`, `"rate": 3, "position": [-1.5, 0, 0], "motion": [3, 0, 0]`
	for _, turns := range [][2]string{{turned, ""}, {"", turned}} {
		s.drawBoth(turning+node("from", "emitter.point", jet+turns[0])+node("a", "system", from+drawnByLook+turns[1])).
			has(0, 0.42, empty).has(1.04, 0.6, white).has(-0.52, 0.3, white)
	}
	s.draw(turning+node("from", "emitter.point", slide+turned)+node("a", "system", from+drawnByLook)).spans(0, -1.5, 1.5)
}

func TestATrailEndsAtATeleportButFollowsAPositionThatIsSet(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.3
	trace := node("leave", "modifier.trace", `"system": "tail", "rate": 20`)
	portal := node("up", "action.set", `"attribute": "position.y", "value": 1`) +
		node("act", "event.age", `"age": 0.14, "actions": [{"link": "up"}]`)
	p := s.drawBoth(portal+comet("ribbon", trace, "", `, {"link": "act"}`)).has(-0.05, 0.5, empty)
	p.spans(0, -1.5, -0.1)
	p.spans(1, 0, 1.5)

	setter := func(value string) string {
		return formula("y", value) + node("act", "modifier.set", `"attribute": "position.y", "value": {"link": "y"}`)
	}
	p = s.draw(setter("x > -0.1 ? 1.5 : 0")+comet("ribbon", trace, "", `, {"link": "act"}`)).has(0.25, 0.75, empty)
	p.spans(0, -1.5, -0.1)
	p.spans(1.5, 0, 1.5)
	// A trail that is killed within a step ends where its parent was put.
	kill := node("kill", "action.kill", "") + node("die", "event.age", `"age": 0.14, "actions": [{"link": "kill"}]`)
	s.drawBoth(kill+setter("age * 10")+comet("ribbon", trace, "", `, {"link": "act"}, {"link": "die"}`)).has(-0.15, 1.35, white)
	// A steep climb from rest is motion.
	s.draw(setter("max(age - 0.2, 0) * 30")+comet("ribbon", trace, "", `, {"link": "act"}`)).
		has(0.4, 0, white).has(0.75, 0.75, white).has(0.9, 0, empty)
}

func TestADartAndAStreakLieWhereTheySlidToAHalt(t *testing.T) {
	s := newStage(t)
	s.seconds = 1
	sliding := node("down", "force.gravity", "") + node("floor", "shape.plane", "") +
		node("rub", "event.collision", `"shape": {"link": "floor"}, "friction": 0.5`) +
		node("from", "emitter.point", `"rate": 0, "burst": 1, "position": [-0.92, 0, 0], "velocity": [3, 0, 0], "size": 0.25`) +
		node("a", "system", `"emitters": [{"link": "from"}], "behaviors": [{"link": "down"}, {"link": "rub"}], `+drawnByLook)
	for kind, inputs := range map[string]string{"mesh": `"scale": [1, 8, 1], "lighting": 0`,
		"billboard": plainBand + `, "aspect": 8`} {
		s.drawBoth(sliding+node("look", "render."+kind, `"facing": "velocity", `+inputs)).spans(0, -0.95, 0.95)
	}
}
