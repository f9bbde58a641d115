package ui

import (
	"testing"
)

func TestSearchPutsTitlesBeforeHelp(t *testing.T) {
	choices := []choice{{title: "Wind", help: "Unlike gravity, it gusts"}, {title: "Drag"}, {title: "Gravity", detail: "force.gravity"}}
	if got := search(choices, "GRAV"); len(got) != 2 || got[0].title != "Gravity" {
		t.Errorf("got %v", got)
	}
	if got := search(choices, "force grav"); len(got) != 1 {
		t.Errorf("every word must match; got %v", got)
	}
}
