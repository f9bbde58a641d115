//go:build unix

package packaging

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}

func filesUnder(t *testing.T, folder string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// stage runs the real scripts/stage, in a checkout whose program, library and licences are stand-ins.
func stage(t *testing.T) string {
	t.Helper()
	checkout := t.TempDir()
	for name, source := range map[string]string{"packaging": ".", "scripts": "../scripts"} {
		if err := os.CopyFS(filepath.Join(checkout, name), os.DirFS(source)); err != nil {
			t.Fatal(err)
		}
	}
	run(t, nil, "mkdir", filepath.Join(checkout, "bin"))
	for _, name := range []string{
		"bin/mote", "bin/libmote.so", "bin/mote.h", "bin/mote.pc", "bin/libmote-gl.so", "bin/mote_gl.h", "bin/mote-gl.pc",
		"scripts/licences",
	} {
		if err := os.WriteFile(filepath.Join(checkout, name), []byte("#!/bin/sh\necho \"$@\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	run(t, nil, filepath.Join(checkout, "scripts/stage"), "tree")
	return filepath.Join(checkout, "tree")
}

func TestAllThatIsStagedIsInstalledAndRemoved(t *testing.T) {
	const prefix = `/opt/a b&$c"100%`
	tree, root := stage(t), t.TempDir()
	script, env := filepath.Join(tree, "install.sh"), []string{"DESTDIR=" + root}
	run(t, env, script, prefix)
	want := slices.DeleteFunc(filesUnder(t, tree), func(name string) bool { return name == "install.sh" })
	if got := filesUnder(t, root+prefix); !slices.Equal(got, want) {
		t.Errorf("installed %q, want %q", got, want)
	}
	if got := run(t, nil, root+prefix+"/bin/mote", "runs"); got != "runs\n" {
		t.Errorf("the program printed %q", got)
	}
	entry, err := os.ReadFile(root + prefix + "/share/applications/mote.desktop")
	if line := `Exec="/opt/a b&\\$c\\"100%%/bin/mote" %f` + "\n"; err != nil || !strings.Contains(string(entry), line) {
		t.Errorf("the desktop entry lacks %s%s%v", line, entry, err)
	}

	run(t, nil, "touch", root+prefix+"/bin/other")
	run(t, env, script, "--uninstall", prefix)
	if left := filesUnder(t, root+prefix); !slices.Equal(left, []string{"bin/other"}) {
		t.Errorf("uninstalling left %q", left)
	}
}

func TestTheLicencesCoverWhatIsBuiltIn(t *testing.T) {
	text := run(t, nil, "../scripts/licences")
	credits := []string{"The Go Authors", "Omar Cornut", "Marcus Geelnard", "The Inter Project", "Bigelow & Holmes", "spf13/cobra"}
	for _, want := range credits {
		if !strings.Contains(text, want) {
			t.Errorf("nothing names %s", want)
		}
	}
}
