package model

import (
	"testing"

	"mote/internal/diag"
	"mote/internal/effect"
)

func TestAProblemInsideAGroupGoesToTheOuterNode(t *testing.T) {
	doc := effect.AddNode("a/b", effect.Node{Type: "group"}).Apply(effect.New())
	got := onCanvas(doc, diag.Problem{Node: "a/b/deep/jet", Input: "rate", Cause: "too low"})
	if want := (diag.Problem{Node: "a/b", Cause: "inside, at deep/jet.rate: too low"}); got != want {
		t.Errorf("got %+v", got)
	}
}
