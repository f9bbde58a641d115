package effect

import (
	"strings"
	"testing"
)

func withParameter(text string) (*Document, error) {
	return Parse("test.mote", []byte(`{"format": 1, "nodes": {}, "parameters": {"power": `+text+`}}`))
}

func TestAParametersKeysAreSavedAndCanBeRemoved(t *testing.T) {
	doc, err := withParameter(`{"keys": [[2, 5], [1, 3]], "interpolation": "smooth"}`)
	if err != nil {
		t.Fatal(err)
	}
	if power := doc.Parameters["power"]; !power.IsKeyed() || power.Value.Number != 3 || power.Interpolation != "smooth" {
		t.Errorf("read as %+v", power)
	}
	if again, err := Parse("test.mote", doc.Marshal()); err != nil || !again.Equal(doc) {
		t.Errorf("saved as %s (%v)", doc.Marshal(), err)
	}
	plain, _ := withParameter(`{"value": 3}`)
	if plain.Equal(doc) || !SetParameterKeys("power", KeysOf(), "smooth").Apply(doc).Equal(plain) {
		t.Error("without its keys it should differ, and have its value alone")
	}
}

func TestAParametersFaultyKeysAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`{"keys": []}`:                          `a "value" or "keys"`,
		`{"keys": 3}`:                           "a list of keys",
		`{"keys": [[0, 1], [1, "a"]]}`:          "key 2: the value must be",
		`{"keys": [[0, 1], [2, 9]], "max": 5}`:  "the key at 2 s: 9 is above the maximum",
		`{"value": 1, "interpolation": "fast"}`: `"linear", "smooth" or "step"`,
	} {
		if _, err := withParameter(text); err == nil || !strings.Contains(err.Error(), cause) ||
			!strings.Contains(err.Error(), "power") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
