package graph

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAGroupFromAFileIsWiredByItsOwnSockets(t *testing.T) {
	const library = `{"format": 1, "nodes": {}, "groups": {"sparks": {
		"inputs": {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "extra": {"kind": "behavior"}},
		"outputs": {"emitter": {"link": "jet"}, "pull": {"link": "pull"}},
		"nodes": {"jet": {"type": "emitter.point"}, "pull": {"type": "force.gravity"}}}}}`
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "library.mote"), []byte(library), 0o644); err != nil {
		t.Fatal(err)
	}
	c := canvasOf(t, fountain+`"g": {"type": "group", "inputs": {"of": "library.mote#sparks"}}`)
	c.SetFile(filepath.Join(folder, "a.mote"))
	c.stroke(c.out("gravity"), c.in("g", "extra", ""))
	c.stroke(c.out("drag"), c.in("g", "extra", ""))
	c.stroke(c.Model().Box("g").Outputs[1].At, c.in("jet", "lifetime", "life"))
	c.stroke(c.Model().Box("g").Outputs[1].At, c.in("drops", "behaviors", ""))
	for got, want := range map[string]string{
		c.value("g", "extra"):         `[{"link": "gravity"}, {"link": "drag"}]`,
		c.value("jet", "lifetime"):    `{"link": "life"}`,
		c.value("drops", "behaviors"): `[{"link": "gravity"}, {"link": "drag"}, {"link": "g.pull"}]`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnInstanceHasNoWiresOfItsOriginal(t *testing.T) {
	c := canvasOf(t, fountain+`"twin": {"type": "instance"}`)
	wires := len(c.Model().Wires)
	c.stroke(c.out("jet"), c.in("twin", "of", ""))
	rate := c.Model().Box("twin").Type.Input("rate")
	if rate == nil || rate.Default.Number != 500 || len(c.Model().Wires) != wires+1 {
		t.Errorf("its rate is %+v, and %d wires became %d", rate, wires, len(c.Model().Wires))
	}
}
