package playfile_test

import (
	"math"
	"testing"

	"mote/internal/playfile"
	"mote/internal/sim/neighbor"
)

const searching = `{"format": 1, "nodes": {
	"jet": {"type": "emitter.point"},
	"seen": {"type": "value.neighbors", "inputs": {"radius": 0.7}},
	"pull": {"type": "force.gravity", "inputs": {"acceleration": {"link": "seen.center"}}},
	"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "pull"}]}}}}`

func TestASearchForNeighboursIsStoredAndChecked(t *testing.T) {
	file := must(playfile.Encode(compiled(t, "search.mote", []byte(searching))))
	want := neighbor.Grid{System: "main", Radius: 0.7, ExactNearest: true}
	if got := must(playfile.Decode(file)).Plan.Grids(); len(got) != 1 || got[0] != want {
		t.Errorf("the grids are %v", got)
	}
	for cause, grid := range map[string]neighbor.Grid{
		`no system "other"`: {System: "other", Radius: 1},
		"a radius of 0":     {System: "main"},
		"a radius of NaN":   {System: "main", Radius: float32(math.NaN())},
	} {
		p := must(playfile.Decode(file))
		neighbor.SearchesOf(p.Changing.Kernels()...)[0].Grid = grid
		expectRefusal(t, must(playfile.EncodeUnchecked(p)), playfile.ErrUnsound, cause)
	}
}
