package effect

import (
	"strings"
	"testing"
)

const grouped = `{
  "format": 1, "prewarm": 2.5, // settled
  "groups": {
    // reused
    "sparks": {
      "doc": "Sparks.", "owner": "Zoë",
      "inputs": {
        "rate": {"kind": "float", "default": 100, /* tasteful */ "min": 0, "max": 500, "doc": "How many.", "unit": "/s"},
        "extra": {"kind": "behavior"},
        "drift": [0, 1, 0], // bare
        "anything": {}
      },
      "outputs": {"z": {"link": "jet"}, "a": {"link": "jet.out"}},
      "nodes": {"jet": {"type": "emitter.point", "inputs": {"rate": 7}}}
    }
  },
  "nodes": {}
}`

func TestGroupsKeepTheirOrderAndComments(t *testing.T) {
	doc := mustParse(t, grouped)
	group := doc.Groups["sparks"]
	rate, drift := group.Inputs[0], group.Inputs[2]
	if doc.Prewarm != 2.5 || group.Line != 5 || group.Outputs[0].Name != "z" || group.Nodes["jet"].Line != 14 {
		t.Errorf("prewarm %v, group %+v", doc.Prewarm, group)
	}
	if rate.Kind != "float" || *rate.Max != 500 || rate.Line != 8 || !drift.Default.Equal(NumbersOf(0, 1, 0)) {
		t.Errorf("inputs: %+v", group.Inputs)
	}
	saved := string(doc.Marshal())
	for _, want := range []string{
		"// settled\n  \"prewarm\": 2.5", "// reused\n    \"sparks\"", "// tasteful\n        \"rate\"", `"unit": "/s"`,
		"// bare\n        \"drift\": [0, 1, 0],\n", `"owner": "Zoë"`,
	} {
		if !strings.Contains(saved, want) {
			t.Errorf("%q is missing from\n%s", want, saved)
		}
	}
	if again := mustParse(t, saved); !again.Equal(doc) || string(again.Marshal()) != saved {
		t.Errorf("a second save differs:\n%s", again.Marshal())
	}
	if saved := string(SetPrewarm(0).Apply(New()).Marshal()); strings.Contains(saved, "prewarm") ||
		strings.Contains(saved, "groups") {
		t.Errorf("an empty effect is saved as\n%s", saved)
	}
}

func TestAnyChangeToAGroupChangesTheParticles(t *testing.T) {
	doc := mustParse(t, grouped)
	for from, to := range map[string]string{
		"2.5": "3", `"rate": 7`: `"rate": 8`, "500": "400", "jet.out": "jet", "behavior": "action", "[0, 1, 0]": "1",
	} {
		if doc.SameParticles(mustParse(t, strings.Replace(grouped, from, to, 1))) {
			t.Errorf("%s and %s compare equal", from, to)
		}
	}
}

func TestBadGroupsNameThePlaceAndCause(t *testing.T) {
	for members, want := range map[string]string{
		`"prewarm": -1`:                                            `"prewarm" must be a number from 0 to 3600`,
		`"groups": []`:                                             `"groups" must be an object`,
		`"groups": {"g": 1}`:                                       `group "g" must be an object`,
		`"groups": {"g": {}}`:                                      `group "g": "nodes" is missing`,
		`"groups": {"g": {"nodes": {"a": {}}}}`:                    `node "g/a": "type" is missing`,
		`"groups": {"g": {"nodes": {"a": {}, "a": {}}}}`:           `duplicate node id "a"`,
		`"groups": {"g": {"inputs": {"x": {"min": "low"}}}}`:       `the "min" of input "x" of group "g" must be a number`,
		`"groups": {"g": {"nodes": {}, "doc": 1, "outputs": [1]}}`: `the "outputs" of group "g" must be an object`,
	} {
		_, err := Parse("f", []byte(`{"format": 1, "nodes": {}, `+members+`}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", members, err, want)
		}
	}
}
