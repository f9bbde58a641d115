package format

import "testing"

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"1.5": 1.5, " 1,5 ": 1.5, "1,500": 1500, "0,125": 0.125, "-3 m/s": -3, "1e3": 1000,
		"-1 % 3": 2, "1 % -3": -2, "7 // 2": 3, "-2^2": -4,
	} {
		if got, ok := ParseNumber(text, "m/s"); !ok || got != want {
			t.Errorf("%q reads as %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "fast", "NaN", "inf", "1e999"} {
		if got, ok := ParseNumber(text, ""); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestCounts(t *testing.T) {
	for n, want := range map[int]string{0: "0 nodes", 1: "1 node", 999: "999 nodes", 1234567: "1,234,567 nodes"} {
		if got := Counted(n, "node"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHelpIsShownWithoutMarkdown(t *testing.T) {
	if got := Prose("From `start` to `stop`."); got != "From “start” to “stop”." {
		t.Error(got)
	}
}

func TestOneOfAUnitIsSingular(t *testing.T) {
	for want, given := range map[string][2]string{"1 stop": {"1", "stops"}, "1.5 stops": {"1.5", "stops"}, "1 fps": {"1", "fps"},
		"1 rad/s": {"1", "rad/s"}} {
		if _, reads := ParseNumber(want, given[1]); WithUnit(given[0], given[1]) != want || !reads {
			t.Errorf("got %q, want %q; it reads back: %v", WithUnit(given[0], given[1]), want, reads)
		}
	}
}
