package jsonc

import "testing"

func TestStandardizeKeepsPlacesAndLeavesBadSyntax(t *testing.T) {
	for text, want := range map[string]string{
		`{"a//": [1,], /*,*/ }`: `{"a//": [1 ]        }`,
		"/*\n*/[1, // b\r2]//":  "  \n  [1,      2]  ",
		`[/**/1,,2,]`:           `[    1,,2,]`,
		`{"a": 1, "b`:           `{"a": 1, "b`,
		`{"a" 1}`:               `{"a" 1}`,
		`[{"a":1},{"a":2}] x`:   `[{"a":1},{"a":2}] x`,
	} {
		if got, err := Standardize(text, nil); err != nil || string(got) != want {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, want)
		}
	}
}
