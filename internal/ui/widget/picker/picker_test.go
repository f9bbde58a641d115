package picker

import "testing"

func TestSearchPutsTitlesBeforeHelp(t *testing.T) {
	choices := []Choice{
		{Title: "Wind", Help: "Unlike gravity, it gusts"},
		{Title: "Drag"},
		{Title: "Gravity", Detail: "force.gravity"},
	}
	if got := Search(choices, "GRAV"); len(got) != 2 || got[0].Title != "Gravity" {
		t.Errorf("got %v", got)
	}
	if got := Search(choices, "force grav"); len(got) != 1 {
		t.Errorf("every word must match; got %v", got)
	}
}
