//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// project is a game's folder, outside the checkout. It has exported effects, and finds the library through pkg-config.
type project struct{ folder, prefix string }

// run runs a line of shell in the folder.
func (p project) run(t *testing.T, line string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
	cmd.Dir = p.folder
	cmd.Env = append(os.Environ(), "PKG_CONFIG_PATH="+p.prefix+"/lib/pkgconfig", "PREFIX="+p.prefix, "DESTDIR=")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}

func (p project) write(t *testing.T, name string, data []byte) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(p.folder, name), data, 0o600))
}

// install takes the steps of "make install", with a stand-in for the editor.
func install(t *testing.T) project {
	t.Helper()
	checkout, err := filepath.Abs("../..")
	check(t, err)
	// Go repeats a test when a file that it has read changes, but cannot see what the shell reads.
	for _, name := range []string{"scripts/lib", "scripts/stage", "packaging/install.sh", "packaging/mote.pc",
		"packaging/mote-gl.pc", "cmd/libmote/gl.go", "cmd/libmote/mote_gl.c", "cmd/libmote/mote_gl.h"} {
		read(t, filepath.Join(checkout, name))
	}
	t.Setenv("CHECKOUT", checkout)
	p := project{t.TempDir(), t.TempDir()}
	p.run(t, `"$CHECKOUT/scripts/lib" v9.8.7 built
		echo '#!/bin/sh' >built/mote
		"$CHECKOUT/scripts/stage" "$PWD/staged" "$PWD/built"
		staged/install.sh "$PREFIX"
		rm -r built staged`)
	return p
}

func TestTheInstalledLibrary(t *testing.T) {
	p := install(t)
	check(t, os.CopyFS(p.folder, os.DirFS("testdata")))
	for _, path := range []string{
		"testdata/jet.mote", "testdata/gun.mote", "testdata/rune.mote", "testdata/character.mote", "testdata/crate.mote",
		"../../assets/examples/fountain.mote",
	} {
		p.write(t, filepath.Base(path)+"play", exported(t, path))
	}
	const (
		strict = ` -Wall -Wextra -pedantic -Werror $(pkg-config --cflags mote) -Wl,-rpath,"$PREFIX/lib" `
		linked = "$(pkg-config --libs mote) -lm"
	)
	programs := map[string]string{
		"play": linked, "draw": linked, "materials": linked, "mistakes": linked, "character": linked,
		"threads": linked + " -pthread", "host": "-ldl -lm",
	}
	for name, libraries := range programs {
		t.Run(name, func(t *testing.T) { p.run(t, "cc -std=c99"+strict+name+".c "+libraries+" && ./a.out") })
	}

	t.Run("C++", func(t *testing.T) {
		p.write(t, "game.cpp", []byte("#include <mote.h>\nint main() { return !mote_update(mote_world_new(1), 0.1); }\n"))
		p.run(t, "c++ -std=c++11"+strict+"game.cpp "+linked+" && ./a.out")
	})

	t.Run("version", func(t *testing.T) { p.run(t, "pkg-config --exact-version=9.8.7 mote") })

	t.Run("exports", func(t *testing.T) {
		p.checkExports(t, "libmote.so", "mote.h")
		p.checkExports(t, "libmote-gl.so", "mote.h", "mote_gl.h")
	})

	t.Run("only libmote-gl links OpenGL", func(t *testing.T) {
		graphics := regexp.MustCompile(`lib(GL|EGL|OpenGL|X11)| (gl|egl)[A-Z]`)
		for library, wanted := range map[string]bool{"libmote.so": false, "libmote-gl.so": true} {
			needs := p.run(t, `cd "$PREFIX/lib"; objdump -p `+library+` | grep NEEDED; nm -Du `+library)
			if graphics.MatchString(needs) != wanted {
				t.Errorf("%s needs:\n%s", library, needs)
			}
		}
	})

	t.Run("OpenGL", func(t *testing.T) {
		const withGL = strict + "$(pkg-config --cflags --libs mote-gl sdl2 gl) -lm"
		p.run(t, "cc -std=c99 opengl.c"+withGL+` && ./a.out core && ./a.out compatibility
			MESA_GL_VERSION_OVERRIDE=3.3 MESA_EXTENSION_OVERRIDE="-GL_ARB_clip_control -GL_ARB_viewport_array" ./a.out core
			MESA_GL_VERSION_OVERRIDE=2.1 ./a.out old`)
		p.run(t, `cc -std=c99 "$CHECKOUT"/examples/sdl2/*.c`+withGL+" && ./a.out --shot shot.bmp crate.moteplay && test -s shot.bmp")
	})

	t.Run("manual", func(t *testing.T) {
		page := read(t, "../../docs/runtime-c.md")
		block := func(start string) []byte {
			match := regexp.MustCompile("(?s)```\\w*\n(" + regexp.QuoteMeta(start) + ".*?)```").FindSubmatch(page)
			if match == nil {
				t.Fatalf("no block of code starts with %q", start)
			}
			return match[1]
		}
		p.write(t, "first.c", block("// first.c"))
		p.write(t, "explosion.moteplay", exported(t, "../../assets/examples/explosion.mote"))
		p.run(t, "cc -std=c99"+strict+"first.c "+linked)
		if output := p.run(t, string(block("cc first.c"))); !regexp.MustCompile(`[1-9]\d* triangles`).MatchString(output) {
			t.Errorf("the sample drew nothing:\n%s", output)
		}
	})
}

// checkExports holds a library's symbols to its headers.
func (p project) checkExports(t *testing.T, library string, headers ...string) {
	t.Helper()
	var declared []string
	for _, header := range headers {
		for _, match := range regexp.MustCompile(`(?m)^[a-z].*[ *](mote_\w+)\(`).FindAllSubmatch(read(t, header), -1) {
			declared = append(declared, string(match[1]))
		}
	}
	defined := strings.Fields(p.run(t, `nm -DP --defined-only "$PREFIX/lib/`+library+`" | cut -d ' ' -f 1`))
	slices.Sort(declared)
	slices.Sort(defined)
	if !slices.Equal(declared, defined) {
		t.Errorf("%v declare %v, but %s has %v", headers, declared, library, defined)
	}
}
