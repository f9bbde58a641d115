package effect

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the seed, so that a failure repeats. -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func drawValue(t *rapid.T, depth int) Value {
	switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
	case kind == 0:
		return BoolOf(rapid.Bool().Draw(t, "bool"))
	case kind == 1:
		return TextOf(rapid.String().Draw(t, "text"))
	case kind == 2 && depth > 0:
		return ListOf(drawValue(t, depth-1), drawValue(t, depth-1))
	}
	return NumberOf(rapid.Float64().Draw(t, "number"))
}

func drawEdit(t *rapid.T) Edit {
	ids := rapid.SampledFrom([]string{"jet", "火", "a", "a.b", "link"})
	id, other := ids.Draw(t, "id"), ids.Draw(t, "other")
	input := rapid.SampledFrom([]string{"rate", "lifetime", "link"}).Draw(t, "input")
	n := rapid.Float64Range(2, 100).Draw(t, "n")
	edits := []Edit{
		AddNode(id, Node{Type: "system"}), DeleteNodes(id), MoveNodes(map[string][2]float64{id: {n, -n}}),
		SetInput(id, input, drawValue(t, 2)), ResetInput(id, input), SetType(id, other),
		Connect(id, input, other), ConnectList(id, input, other), Disconnect(id, input, other),
		SetTiming(n, n), SetSeed(rapid.Int64().Draw(t, "seed")), SetParameter(id, NumberOf(n)),
		SetCamera(&Camera{Position: [3]float64{n, 0, 0}, FOV: n}), SetCamera(nil),
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
}

func TestEditsRoundTripAndUndo(t *testing.T) {
	start := mustParse(t, sample)
	want := start.Marshal()
	rapid.Check(t, func(t *rapid.T) {
		history := NewHistory(start)
		for range rapid.IntRange(1, 30).Draw(t, "edits") {
			if rapid.Bool().Draw(t, "drag") {
				history.Continue(drawEdit(t))
			} else {
				history.Do(drawEdit(t))
			}
		}
		end := history.Document()
		if loaded, err := Parse("saved", end.Marshal()); err != nil || !loaded.Equal(end) {
			t.Fatalf("%v in\n%s", err, end.Marshal())
		}
		for range 30 {
			history.Undo()
		}
		if got := history.Document().Marshal(); !bytes.Equal(got, want) || history.Dirty() {
			t.Fatalf("undone to\n%s", got)
		}
		for range 30 {
			history.Redo()
		}
		if !history.Document().Equal(end) {
			t.Fatalf("redone to\n%s", history.Document().Marshal())
		}
	})
}

func TestADragIsOneStep(t *testing.T) {
	history := NewHistory(New())
	history.Do(SetSeed(2))
	history.MarkSaved()
	for seed := range int64(10) {
		history.Continue(SetSeed(seed))
	}
	if !history.Dirty() {
		t.Error("a drag left the document clean")
	}
	history.Undo()
	if history.Document().Seed != 2 || history.Dirty() {
		t.Errorf("undone to seed %d, dirty %v", history.Document().Seed, history.Dirty())
	}
	history.Continue(SetSeed(5))
	history.Continue(SetSeed(2))
	history.Undo()
	if history.Document().Seed != 1 || !history.Dirty() {
		t.Error("a drag that came back to its start left a step")
	}
}

func TestDeleteRemovesOnlyLinksToTheNode(t *testing.T) {
	doc := Together("", AddNode("a", Node{}), AddNode("a.b", Node{}), AddNode("user", Node{}),
		Connect("user", "one", "a.out"), ConnectList("user", "many", "a"), ConnectList("user", "many", "a.b"),
		DeleteNodes("a")).Apply(New())
	inputs := doc.Nodes["user"].Inputs
	if len(doc.Nodes) != 2 || len(inputs) != 1 || !inputs["many"].Equal(ListOf(LinkTo("a.b"))) {
		t.Errorf("left\n%s", doc.Marshal())
	}
}
