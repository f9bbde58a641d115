package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/google/go-cmp/cmp"

	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

var rewriteShortcuts = flag.Bool("update", false, "rewrite docs/shortcuts.md")

const shortcutsOpening = `# Shortcuts

<!-- Made from the menus by: xvfb-run -a go test ./internal/ui -run ShortcutsPage -update -->

F1 shows this list in the editor. Shortcuts work wherever the pointer is. While you type in a field, only the File menu's apply.

A letter is the one printed on the key. On a keyboard of another alphabet, it is the key in the same place on a US one. On macOS, Command works as Ctrl.
`

func TestShortcutsPageMatchesTheMenus(t *testing.T) {
	const path = "../../docs/shortcuts.md"
	page, menu := []byte(shortcutsOpening), ""
	for _, row := range drive(t, Options{}).shortcutRows() {
		if row.Menu != menu {
			page, menu = fmt.Appendf(page, "\n## %s\n\n| Action | Keys |\n|---|---|\n", row.Menu), row.Menu
		}
		page = fmt.Appendf(page, "| %s | `%s` |\n", row.Title, strings.Join(row.Keys, "` or `"))
	}
	if *rewriteShortcuts {
		if err := os.WriteFile(path, page, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if diff := cmp.Diff(string(written), string(page)); err != nil || diff != "" {
		t.Errorf("%s is out of date, so run this test with -update: %v\n%s", path, err, diff)
	}
}

func TestNoShortcutHidesAnother(t *testing.T) {
	always := map[widget.Chord]string{}
	for _, m := range drive(t, Options{}).menus {
		for _, c := range m.leaves() {
			for _, keys := range c.Keys {
				if first, taken := always[keys]; taken {
					t.Errorf("%s never reaches %q, since %q has it", keys, c.Name, first)
				} else if c.State == nil {
					always[keys] = c.Name
				}
			}
		}
	}
}

func TestEveryMenuFitsTheSmallestWindow(t *testing.T) {
	const ruleHeight, margins = 9, 11
	for _, m := range drive(t, Options{}).menus {
		bottom := theme.MenuHeight + margins
		for _, item := range m.items {
			if item.Name == "" {
				bottom += ruleHeight
			} else if !item.Hidden {
				bottom += theme.FieldHeight
			}
		}
		if bottom > minWindowHeight {
			t.Errorf("the %s menu reaches down to %d", m.name, bottom)
		}
	}
}

func TestKeysAreThoseThatTheLayoutPrints(t *testing.T) {
	for _, c := range []struct {
		layout, prints string
		place, want    glfw.Key
	}{
		{"German", "z", glfw.KeyY, glfw.KeyZ},
		{"German", "-", glfw.KeySlash, glfw.KeyMinus},
		{"French", "a", glfw.KeyQ, glfw.KeyA},
		{"French", ",", glfw.KeyM, glfw.KeyComma},
		{"French", "-", glfw.Key6, glfw.Key6},
		{"Dvorak", "z", glfw.KeySlash, glfw.KeyZ},
		{"Dvorak", "'", glfw.KeyQ, glfw.KeyApostrophe},
		{"Russian", "я", glfw.KeyZ, glfw.KeyZ},
		{"unknown", "", glfw.KeyS, glfw.KeyS},
	} {
		if got := keyPrinting(c.prints, c.place); got != c.want {
			t.Errorf("%s %q is %s, not %s", c.layout, c.prints, widget.Plain(got), widget.Plain(c.want))
		}
	}
}

func TestTheSheetOfShortcutsOpensAndCloses(t *testing.T) {
	d := drive(t, Options{})
	d.press(widget.Plain(glfw.KeyF1))
	sheet, open := d.ui.Dialog.(*shortcuts.Dialog)
	if !open {
		t.Fatal("F1 did not open it")
	}
	if d.enter("undo"); sheet.Query != "undo" || d.ui.Dialog != nil {
		t.Errorf("the search is %q, and the dialog %v", sheet.Query, d.ui.Dialog)
	}
}

func TestAddingANodeBringsTheGraphForward(t *testing.T) {
	d := drive(t, Options{})
	d.showTab(d.tabs[len(d.tabs)-1].name)
	d.press(widget.Plain(glfw.KeyTab))
	if d.enter("system"); d.frontTab().name != graphTab || len(d.model.Session.Document().Nodes) != 1 {
		t.Errorf("the %s tab is in front, with %d nodes", d.frontTab().name, len(d.model.Session.Document().Nodes))
	}
}
