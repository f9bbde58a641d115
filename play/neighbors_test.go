package play_test

import (
	"fmt"
	"strings"
	"testing"

	"mote/play"
)

// huddle draws its particles to their neighbours, within a radius that a game may set.
func huddle(burst int) string {
	jet := fmt.Sprintf(`"emitter.box", "inputs": {"rate": 90, "burst": %d, "extent": 4, "lifetime": 9}`, burst)
	return source(`"parameters": {"reach": {"value": 0.6}},`,
		formula("reach", "reach")+`"seen": {"type": "value.neighbors", "inputs": {"radius": {"link": "reach"}}},`+
			system(jet, `"force.gravity", "inputs": {"acceleration": {"link": "seen.center"}}`))
}

func TestInstancesNeverSeeEachOthersParticles(t *testing.T) {
	text := huddle(1500)
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, text)
	var copies []play.Instance
	for range 3 {
		copies = append(copies, must(loaded.Play(origin, play.FileSeed)))
	}
	must(loaded.Play(origin, 7))
	run(t, w, 15, 60)
	want := inEditor(t, text, 0.25)["main"]
	for _, in := range copies {
		expectSame(t, "an instance", mainOf(in), want, 0)
	}
}

func TestAGameSetsTheRadiusOfASearch(t *testing.T) {
	w, in := start(t, huddle(300))
	check(t, in.Set("reach", 0.3))
	run(t, w, 15, 60)
	text := strings.Replace(huddle(300), "0.6", "0.3", 1)
	expectSame(t, "the instance", mainOf(in), inEditor(t, text, 0.25)["main"], 0)
}

func TestASteadyStepWithNeighboursAllocatesNothing(t *testing.T) {
	w, _ := start(t, strings.Replace(huddle(4200), `"rate": 90`, `"rate": 0`, 1))
	run(t, w, 3, 60)
	if got := testing.AllocsPerRun(12, func() { _ = w.Update(1.0 / 60) }); got != 0 {
		t.Errorf("%v allocations an update", got)
	}
}
