package ui

import "testing"

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"1.5": 1.5, " 1,5 ": 1.5, "1,500": 1500, "0,125": 0.125, "-3 m/s": -3, "1e3": 1000,
		"-1 % 3": 2, "1 % -3": -2, "7 // 2": 3, "-2^2": -4,
	} {
		if got, ok := parseNumber(text, "m/s"); !ok || got != want {
			t.Errorf("%q reads as %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "fast", "NaN", "inf", "1e999"} {
		if got, ok := parseNumber(text, ""); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestCounts(t *testing.T) {
	for n, want := range map[int]string{0: "0 nodes", 1: "1 node", 999: "999 nodes", 1234567: "1,234,567 nodes"} {
		if got := counted(n, "node"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSearchPutsTitlesBeforeHelp(t *testing.T) {
	choices := []choice{{title: "Wind", help: "Unlike gravity, it gusts"}, {title: "Drag"}, {title: "Gravity", detail: "force.gravity"}}
	if got := search(choices, "GRAV"); len(got) != 2 || got[0].title != "Gravity" {
		t.Errorf("got %v", got)
	}
	if got := search(choices, "force grav"); len(got) != 1 {
		t.Errorf("every word must match; got %v", got)
	}
}

func TestHelpIsShownWithoutMarkdown(t *testing.T) {
	if got := prose("From `start` to `stop`."); got != "From “start” to “stop”." {
		t.Error(got)
	}
}

func TestOneOfAUnitIsSingular(t *testing.T) {
	for want, given := range map[string][2]string{"1 stop": {"1", "stops"}, "1.5 stops": {"1.5", "stops"}, "1 fps": {"1", "fps"}, "1 rad/s": {"1", "rad/s"}} {
		if _, reads := parseNumber(want, given[1]); withUnit(given[0], given[1]) != want || !reads {
			t.Errorf("got %q, want %q; it reads back: %v", withUnit(given[0], given[1]), want, reads)
		}
	}
}
