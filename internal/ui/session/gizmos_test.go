package session

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/assets"
	"mote/internal/compile/locate"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func gizmosOf(t *testing.T, text []byte, group string) *locate.Set {
	t.Helper()
	doc, err := effect.Parse("test", text)
	if err != nil {
		t.Fatal(err)
	}
	s := New(doc, "")
	s.History.Enter(group)
	if !s.Compile() {
		t.Fatal(s.Problems)
	}
	return s.Gizmos()
}

func TestEveryExampleAndPresetHasFiniteGizmosAndFields(t *testing.T) {
	texts := map[string][]byte{}
	for _, name := range assets.Examples() {
		texts[name], _ = assets.Example(name)
	}
	for _, name := range assets.Presets() {
		texts["preset "+name], _ = assets.Preset(name)
	}
	for name, text := range texts {
		set := gizmosOf(t, text, "")
		clock := set.Clock(20, 0)
		for _, gizmo := range set.Gizmos {
			if _, finite := gizmo.At(clock); !finite {
				t.Errorf("%s: %s is nowhere", name, gizmo.Node)
			}
		}
		for _, field := range set.Fields {
			push := make([]locate.FieldSample, 1)
			field.AddTo(push, []mgl64.Vec3{{0.3, 0.7, 0.2}}, clock)
			if math.IsNaN(push[0].Acceleration.Len() + push[0].Flow.Len()) {
				t.Errorf("%s: %s gives %v", name, field.Node, push)
			}
		}
	}
}

func TestEveryEmitterShapeAndCullBoxCanBeMoved(t *testing.T) {
	for _, declared := range nodes.Types() {
		set := gizmosOf(t, fmt.Appendf(nil, `{"format": 1, "nodes": {"n": {"type": %q}}}`, declared.Name), "")
		placed := declared.Category == "Emitters" || declared.Category == "Shapes" || declared.Input("center") != nil
		// The world is whatever the game registers, so it has no place of its own.
		if placed && declared.Name != "shape.world" && (len(set.Gizmos) != 1 || !set.Gizmos[0].Place.Free()) {
			t.Errorf("%s has no handle", declared.Name)
		}
	}
}

func TestAGroupHasHandlesForWhatItExposesAndItsInsideForTheRest(t *testing.T) {
	text := []byte(`{"format": 1, "nodes": {"lamp": {"type": "group", "inputs": {"of": "g", "spot": [1, 2, 3]}}}, "groups": {"g": {
		"inputs": {"spot": [0, 0, 0]}, "nodes": {"jet": {"type": "emitter.box", "inputs": {"position": {"link": "inputs.spot"}}},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}}}`)
	for group, want := range map[string][3]string{"": {"lamp", "spot", ""}, "g": {"jet", "", "extent"}} {
		set := gizmosOf(t, text, group)
		pose, _ := set.Gizmos[1].At(set.Clock(0, 0))
		if got := [3]string{pose.Node, pose.Place.Name, pose.Size.Name}; got != want || pose.Origin != (mgl64.Vec3{1, 2, 3}) {
			t.Errorf("in %q the handles are %q, at %v", group, got, pose.Origin)
		}
	}
}
