package reference

import (
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/nodes.md")

func TestTheManualIsCurrent(t *testing.T) {
	const path = "../../../docs/nodes.md"
	if *update {
		if err := os.WriteFile(path, []byte(Markdown()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != Markdown() {
		t.Fatalf("docs/nodes.md is stale: run make generate (%v)", err)
	}
}
