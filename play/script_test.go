package play_test

import (
	"strconv"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/nodes"
	"mote/play"
)

func script(body string) string {
	text := "def update(time, observer, parameters):\n    " + body
	return `"brain": {"type": "script", "inputs": {"source": ` + strconv.Quote(text) + `}},`
}

func TestAScriptReactsInOneInstanceLongAfterTheDuration(t *testing.T) {
	w := newWorld(t, play.Settings{Threads: 1})
	effect := load(t, w, source(`"duration": 1, "parameters": {"power": {"value": 1}},`, system(point(`"rate": 0, "lifetime": 9`))+
		script(`return {"jet.rate": 60 * parameters["power"]} if abs(observer[0]) < 1 and time > 2 else None`)))
	near, far := must(effect.Play(play.At(50, 0, 0), 1)), must(effect.Play(play.At(20, 0, 0), 1))
	check(t, w.SetObserver(play.Vec3{30, 0, 0}))
	run(t, w, 180, 60)
	check(t, w.SetObserver(play.Vec3{50.5, 0, 0}))
	check(t, near.Set("power", 2))
	run(t, w, 61, 60)
	if got, other := len(mainOf(near)), len(mainOf(far)); got < 119 || got > 121 || other != 0 {
		t.Errorf("the near one has %d particles and the far one %d, want 120 and 0", got, other)
	}
}

func TestTheTorchFlaresAsThePlayerComesNear(t *testing.T) {
	data, _ := assets.Example("torch")
	w, torch := start(t, string(data))
	embersAt := func(x float32) int {
		check(t, w.SetObserver(play.Vec3{x, 1, 0}))
		run(t, w, 600, 60)
		return len(particlesOf(torch, "embers"))
	}
	if away, near, again := embersAt(9), embersAt(0.5), embersAt(9); away > 10 || near < 100 || again > 10 {
		t.Errorf("it has %d embers with the player away, %d near and %d away again", away, near, again)
	}
}

func TestScriptedMotionIsTheEditors(t *testing.T) {
	wall := `"wall": {"type": "shape.plane", "inputs": {"normal": [1, 0, 0]}},`
	text := source(`"prewarm": 0.1,`, wall+
		system(point(`"rate": 170, "inherit_velocity": 1, "per_meter": 9`), `"event.collision", "inputs": {"shape": {"link": "wall"}}`)+
		script(`return {"jet.position": (math.sin(3 * time), 5 if time > 0.5 else 0, 0) if time < 0.8 or time > 1 else None,
        "wall.point": (time - 1, 0, 0)}`))
	w, in := start(t, text)
	run(t, w, 90, 60)
	expectSame(t, "the particles", mainOf(in), inEditor(t, text, 1.5)["main"], 0)
}

func TestAnEmitterThatAScriptTiesToThePlayerLeavesAnEvenTrail(t *testing.T) {
	w, in := start(t, source("", system(point(`"rate": 240, "lifetime": 0.3, "inherit_velocity": 1`))+
		script(`return {"jet.position": observer}`)))
	for frame := range 60 {
		check(t, w.SetObserver(play.Vec3{float32(frame) / 10, 0, 0}))
		run(t, w, 1, 60)
	}
	for _, p := range mainOf(in) {
		expectNear(t, "a velocity", p.Velocity, play.Vec3{6, 0, 0}, 1e-3)
		expectNear(t, "a position", p.Position, play.Vec3{5.9, 0, 0}, 1e-3)
	}
}

func TestAScriptThatFailsInAGameKeepsItsLastValuesAndWarnsOnce(t *testing.T) {
	w, in := start(t, source(`"parameters": {"gap": {"value": 1}},`,
		system(point(`"lifetime": 9`))+script(`return {"jet.rate": 60 / parameters["gap"]}`)))
	run(t, w, 30, 60)
	check(t, in.Set("gap", 0))
	run(t, w, 30, 60)
	events := eventsOf(w)
	if len(events) != 1 || events[0].Kind != play.Warned || !strings.Contains(events[0].Name, "line 2: division by zero") {
		t.Errorf("the events are %v", events)
	}
	if got := len(mainOf(in)); got != 61 {
		t.Errorf("it has %d particles, want 61", got)
	}
}

func TestAParameterWithWhichAScriptBuildsIsRefusedByName(t *testing.T) {
	_, in := start(t, source(`"parameters": {"most": {"value": 3}, "style": {"value": 1}, "rate": {"value": 9}},`, system(point(""))+
		script(`return {"main.limit": parameters["most"], "jet.rate": parameters["rate"],
        "look.blend": "add" if parameters["style"] else "alpha"}`)))
	for name, input := range map[string]string{"most": "main.limit", "style": "look.blend"} {
		if err := in.Set(name, 2); err == nil || !strings.Contains(err.Error(), input) {
			t.Errorf("setting %s gives %v", name, err)
		}
	}
	check(t, in.Set("rate", 2))
}

func TestAScriptThatCannotPlayIsRefusedAtExportWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		`return {"jet.rate": len(range(int(observer[0])))}`:            "a game cannot run this script",
		`return {"look.blend": "add" if observer[0] > 5 else "alpha"}`: "a game cannot change look.blend",
		`return {"main.limit": 5 + time // 100}`:                       "a game cannot change main.limit",
		`return {"jet.rat": 5} if observer[0] > 5 else {}`:             `has no input "rat"`,
		`return {"jet.rate": (1, 2, 3) if observer[0] > 5 else 1}`:     "number",
		`return {"jet.rate": "many" if observer[0] > 5 else 1 + time}`: "something other than a number",
	} {
		playable, problems := compile.Playable(nodes.All, document(source("", system(point(""))+script(body))), compile.Options{})
		if playable != nil || problems[0].TextLine != 2 || !strings.Contains(problems[0].Cause, want) {
			t.Errorf("%s: got %v, want %q on line 2", body, problems, want)
		}
	}
}
