package formula

import (
	"fmt"
	"strings"
	"testing"
)

func bracketed(n *Node) string {
	if n.Kind == Number {
		return fmt.Sprint(n.Number)
	}
	parts := []string{n.Text}
	for _, arg := range n.Args {
		parts = append(parts, bracketed(arg))
	}
	if n.Kind == Name {
		return n.Text
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestOperatorsBindAsProgrammersExpect(t *testing.T) {
	for text, want := range map[string]string{
		"7 // 2 * 3":              "(* (// 7 2) 3)",
		"!0 * 5":                  "(* (! 0) 5)",
		"1>0?.5:2":                "(? (> 1 0) 0.5 2)",
		"-2^2":                    "(- (^ 2 2))",
		"2^-a*3":                  "(* (^ 2 (- a)) 3)",
		"2**3^2":                  "(^ 2 (^ 3 2))",
		"not a > 1 and b":         "(&& (! (> a 1)) b)",
		"a < b <= c":              "(&& (< a b) (<= b c))",
		"(a < b) < c":             "(< (< a b) c)",
		"a < b == c < d":          "(== (< a b) (< c d))",
		"a ? b : c ? d : e":       "(? a b (? c d e))",
		"-f(a, [1, 2,]).x":        "(- (x (f a (vec 1 2))))",
		"010 + 0x1e + 1_000.":     "(+ (+ 10 30) 1000)",
		"1 /* 2\n */ -\u00a01e-1": "(- 1 0.1)",
	} {
		tree, err := Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := bracketed(tree); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestAFaultIsNamedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"ö + * 2": `column 5: unexpected "*"`, "f(1,\n 2": "column 3 of line 2: the formula ends too soon",
		"2x":              `column 2: unexpected "x"`,
		"7 // start here": "a comment is written",
		"1e999":           "column 1: 1e999 is not a number", "a = 1": `column 3: unexpected "="`,
		"a.": "ends too soon", "\xff": "column 1", "f(,": `","`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
