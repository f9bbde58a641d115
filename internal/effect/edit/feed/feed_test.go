package feed

import (
	"testing"

	"mote/internal/compile/locate"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func parsed(t *testing.T, text string) effect.Value {
	t.Helper()
	v, err := effect.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestEveryDefaultGivesASoundRangeAndParameter(t *testing.T) {
	for _, declared := range nodes.Types() {
		doc := effect.AddNode("it", effect.Node{Type: declared.Name}).Apply(effect.New())
		for _, input := range declared.Inputs {
			if input.RefusesRange() != "" || input.Default.Kind == effect.Null {
				continue
			}
			if cause := schema.CheckWritten(input, Around(input, input.Default)); cause != "" {
				t.Errorf("%s.%s: %s", declared.Name, input.Name, cause)
			}
			_, parameter, _ := Input{input, doc, "it", declared}.Parameter(input.Default)
			if err := parameter.Check(parameter.Value); err != nil || parameter.Min != nil && *parameter.Min >= *parameter.Max {
				t.Errorf("%s.%s makes the parameter %v: %v", declared.Name, input.Name, parameter, err)
			}
		}
	}
}

func TestAHandleStandsAtTheMiddleOfARangeAndMovesBothEnds(t *testing.T) {
	place := parsed(t, `{"random": [[0, 0, 0], [2, 4, 0]]}`)
	doc := effect.Together("",
		effect.AddNode("jet", effect.Node{Type: "emitter.point"}), effect.SetInput("jet", "position", place)).Apply(effect.New())
	set := locate.NewSet(nodes.All, doc, "", resolve.Settings{})
	pose, _ := set.Gizmos[0].At(set.Clock(0, 0))
	if pose.Origin != [3]float64{1, 2, 0} || !pose.Place.Free() {
		t.Fatalf("the handle is at %v, and sets %q", pose.Origin, pose.Place.Name)
	}
	if got := Centered(pose.Place.Input, place, effect.NumbersOf(2, 2, 1)).String(); got != `{"random": [[1, 0, 1], [3, 4, 1]]}` {
		t.Errorf("the range moved to %s", got)
	}
}

func TestAPastedWireMakesNoLoop(t *testing.T) {
	constant := effect.Node{Type: "value.constant"}
	doc := effect.Together("", effect.AddNode("a", constant), effect.AddNode("b", constant), effect.AddNode("c", constant),
		effect.Connect("b", "value", "a")).Apply(effect.New())
	declared := nodes.Lookup(constant.Type)
	for source, fits := range map[string]bool{"a": false, "b": false, "c": true, "d": false} {
		if _, reason := (Input{declared.Inputs[0], doc, "a", declared}).Pasted(effect.LinkTo(source).String()); (reason == "") != fits {
			t.Errorf("a wire from %s: %q", source, reason)
		}
	}
}
