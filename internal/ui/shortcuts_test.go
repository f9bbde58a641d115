package ui_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/google/go-cmp/cmp"

	"mote/internal/ui"
	"mote/internal/ui/dialog/shortcuts"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

var rewriteShortcuts = flag.Bool("update", false, "rewrite docs/shortcuts.md")

const shortcutsOpening = `# Shortcuts

<!-- Made from the menus by: xvfb-run -a go test ./internal/ui -run ShortcutsPage -update -->

F1 shows this list in the editor. Shortcuts work wherever the pointer is, unless they say otherwise.
While you type in a field, only the File menu's apply.

A letter or a sign is the one printed on the key, with Shift or AltGr if your layout needs that. The plus sign works as the
equals sign does. On a keyboard of another alphabet, use the key in the same place as on a US one.
On macOS, Command works as Ctrl.
`

func TestShortcutsPageMatchesTheMenus(t *testing.T) {
	const path = "../../docs/shortcuts.md"
	page, menu := []byte(shortcutsOpening), ""
	for _, row := range uitest.Drive(t, ui.Options{}).ShortcutRows() {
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
	for _, m := range uitest.Drive(t, ui.Options{}).Menus() {
		for _, c := range m.Leaves() {
			for _, keys := range c.Keys {
				if first, taken := always[keys]; taken && c.Pointed == nil {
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
	for _, m := range uitest.Drive(t, ui.Options{}).Menus() {
		bottom := theme.MenuHeight + margins
		for _, item := range m.Items() {
			if item.Name == "" {
				bottom += ruleHeight
			} else if !item.Hidden {
				bottom += theme.FieldHeight
			}
		}
		if bottom > ui.MinWindowHeight {
			t.Errorf("the %s menu reaches down to %d", m.Name(), bottom)
		}
	}
}

func TestTheSheetOfShortcutsOpensAndCloses(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	d.Press(widget.Plain(glfw.KeyF1))
	sheet, open := d.UI.Dialog.(*shortcuts.Dialog)
	if !open {
		t.Fatal("F1 did not open it")
	}
	d.Enter("undo")
	if sheet.Query != "undo" || d.UI.Dialog != nil {
		t.Errorf("the search is %q, and the dialog %v", sheet.Query, d.UI.Dialog)
	}
}

func TestAddingANodeBringsTheGraphForward(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	d.ShowTab("Statistics")
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("system")
	if d.FrontTab() != "Graph" || len(d.Model.Session.Document().Nodes) != 1 {
		t.Errorf("the %s tab is in front, with %d nodes", d.FrontTab(), len(d.Model.Session.Document().Nodes))
	}
}
