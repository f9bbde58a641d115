package keys

import (
	"math"
	"slices"
	"testing"

	"mote/internal/effect"
)

func document(t *testing.T) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "fps": 10,
		"parameters": {"power": {"value": 3, "keys": [[0, 0], [2, 10]]}, "still": {"value": 1}},
		"nodes": {
			"swell": {"type": "value.keyframes", "inputs": {"keys": [[2, [4, 5, 6]], [0, 1], [1.04, 2]]}},
			"blink": {"type": "value.keyframes", "inputs": {"keys": [[0, true], [1, false]]}},
			"fresh": {"type": "value.keyframes"},
			"faulty": {"type": "value.keyframes", "inputs": {"keys": [[0]]}},
			"jet": {"type": "emitter.point", "inputs": {"position": {"link": "swell"}}, "attributes": {"lift": {"link": "swell"}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestTracksAreFoundSortedAndWidened(t *testing.T) {
	var got []string
	for _, track := range All(document(t)) {
		got = append(got, track.ID.Node+track.ID.Parameter+" "+track.Value().String())
	}
	want := []string{
		"power [[0, 0], [2, 10]]", "blink [[0, true], [1, false]]", "fresh [[0, 0], [1, 1]]",
		"swell [[0, [1, 1, 1]], [1.04, [2, 2, 2]], [2, [4, 5, 6]]]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the tracks are %q", got)
	}
}

func TestKeysAreSetMovedAndRemovedByFrame(t *testing.T) {
	doc := document(t)
	power, swell := Find(doc, ID{Parameter: "power"}), Find(doc, ID{Node: "swell"})
	for want, got := range map[string]Track{
		"[[0, 0], [0.5, 2.5], [2, 10]]":    power.With(5, power.ValueOn(5)),
		"[[2, 0]]":                         power.Moved([]int{0}, 20),
		"[[2, 10], [3, 0]]":                power.Moved([]int{0}, 30),
		"[[2, 0], [4, 10]]":                power.Moved([]int{0, 20}, 20),
		"[[0, 0], [2, 10]]":                power.With(5, effect.TextOf("loud")),
		"[[1, [7, 7, 7]], [2, [4, 5, 6]]]": swell.Without(0).With(10, effect.NumberOf(7)),
		"[[2, [4, -5, 6]]]": swell.Changed([]int{20}, 1, func(n float64) float64 { return -n }).
			Without(0, 10),
		"[[0, true], [0.5, true], [1, false]]":        Find(doc, ID{Node: "blink"}).With(5, effect.BoolOf(true)),
		"[[0, [0, 0, 0, 1]], [2, [1, 0.5, 0, 0.25]]]": power.With(20, effect.NumbersOf(1, 0.5, 0, 0.25)),
	} {
		if got.Value().String() != want {
			t.Errorf("got %s, not %s", got.Value(), want)
		}
	}
	if got := swell.Value().String(); got != Find(doc, swell.ID).Value().String() {
		t.Errorf("the original became %s", got)
	}
}

func TestAnEmptyTrackLeavesItsValueBehind(t *testing.T) {
	doc := document(t)
	doc = Find(doc, ID{Parameter: "power"}).Without(0, 20).Store(doc, 5).Apply(doc)
	doc = Find(doc, ID{Node: "swell"}).Without(0, 10, 20).Store(doc, 20).Apply(doc)
	if power := doc.Parameters["power"]; power.IsKeyed() || power.Value.Number != 2.5 {
		t.Errorf("the parameter is %+v", power)
	}
	if jet := doc.Nodes["jet"]; doc.Nodes["swell"] != nil || jet.Inputs["position"].String() != "[4, 5, 6]" ||
		jet.Attributes["lift"].String() != "[4, 5, 6]" {
		t.Errorf("the effect is\n%s", doc.Marshal())
	}
}

func TestUnlinkingKeepsANodeThatFeedsAnother(t *testing.T) {
	doc := document(t)
	if Unlink(doc, "jet", "position", effect.NumberOf(1)).Apply(doc).Nodes["swell"] == nil {
		t.Error("the attribute lost its keys")
	}
	doc = effect.RemoveAttribute("jet", "lift").Apply(doc)
	if Unlink(doc, "jet", "position", effect.NumberOf(1)).Apply(doc).Nodes["swell"] != nil {
		t.Error("the node was left behind")
	}
}

func TestASpanHoldsItsKeysAndHasRoundMarks(t *testing.T) {
	for _, values := range [][2]float64{{0, 0}, {5, 5}, {-3, 1e30}, {1, 1 + 1e-15}, {0, 1e-300}} {
		track := Track{Keys: []Key{{Value: values[:1]}, {Time: 1, Value: values[1:]}}}
		span := track.Fit([]int{0})
		if marks := span.Marks(6); !span.Holds(track, []int{0}) || len(marks) < 2 || slices.ContainsFunc(marks, math.IsNaN) {
			t.Errorf("%v is fitted by %v, with the marks %v", values, span, marks)
		}
	}
	if got := (Span{-0.05, 0.35}).Marks(5); !slices.Equal(got, []float64{0, 0.1, 0.2, 0.3}) {
		t.Errorf("the marks are %v", got)
	}
}
