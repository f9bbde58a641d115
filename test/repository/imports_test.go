package repository

import (
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const imgui = "github.com/inkyblackness/imgui-go"

// importGraph has each package's imports on any system, tests aside. Mote's own go by their folders.
type importGraph map[string][]string

func readImports(t *testing.T) importGraph {
	graph := importGraph{}
	for _, name := range filesEnding(t, ".go") {
		folder := path.Dir(name)
		imports := graph[folder]
		if !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(token.NewFileSet(), name, read(t, name), parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range file.Imports {
				imports = append(imports, strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "mote/"))
			}
		}
		graph[folder] = imports
	}
	return graph
}

// under reports whether a package is one of some, or lies below one.
func under(name string, tops ...string) bool {
	return slices.ContainsFunc(tops, func(top string) bool { return strings.HasPrefix(name+"/", top+"/") })
}

// route returns a chain of imports from a package to one under tops, or "" if there is none.
func (g importGraph) route(from string, tops ...string) string {
	routes := map[string]string{from: from}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g[queue[0]] {
			if routes[next] != "" {
				continue
			}
			routes[next], queue = routes[queue[0]]+" → "+next, append(queue, next)
			if under(next, tops...) {
				return routes[next]
			}
		}
	}
	return ""
}

func TestTheTableNamesEveryPackageAndWhichNeedC(t *testing.T) {
	graph, marked := readImports(t), map[string]bool{}
	rows := regexp.MustCompile("(?m)^\\| `([^`]+)` \\| .+ \\|( yes)? \\|$")
	for _, row := range rows.FindAllStringSubmatch(read(t, "docs/architecture.md"), -1) {
		if _, exists := graph[row[1]]; !exists {
			t.Errorf("docs/architecture.md lists %s, which is no package", row[1])
		}
		marked[row[1]] = row[2] != ""
	}
	for name := range graph {
		route := graph.route(name, "C", "github.com/go-gl/gl", "github.com/go-gl/glfw", imgui)
		switch cgo, listed := marked[name]; {
		case !listed:
			t.Errorf("docs/architecture.md has no row for %s", name)
		case !cgo && route != "":
			t.Errorf("%s is not marked cgo, but %s", name, route)
		case cgo && route == "":
			t.Errorf("%s is marked cgo, but needs no C", name)
		}
	}
}

func TestImportsKeepToTheLayers(t *testing.T) {
	graph := readImports(t)
	notForPlaying := []string{
		"internal/compile", "internal/effect", "assets", "go.starlark.net", "github.com/go-gl/gl",
		"internal/asset/mesh", "internal/asset/imagefile", "archive/zip", "image",
	}
	for top, barred := range map[string][]string{
		"internal/kernel":  {"internal", "assets", "packaging"},
		"internal/sim":     {"internal/compile", "internal/effect"},
		"internal/cache":   {"internal/compile", "internal/effect"},
		"internal/look":    {"internal/compile", "internal/effect"},
		"internal/shaders": {"internal/compile", "internal/effect"},
		"internal/render":  {"internal/effect", "github.com/go-gl/glfw", "internal/compile"},
		"internal/effect":  {"internal/compile", "internal/kernel", "internal/sim"},
		"internal/asset":   {"internal/compile", "internal/effect"},
		"internal/nodes":   {"internal/runner", "internal/timeline", "internal/render"},
		"internal/program": append([]string{"internal/sim/backend", "internal/sim/gpu"}, notForPlaying...),
		"internal/runner":  notForPlaying,
		"play":             notForPlaying,

		"internal/compile":         {"internal/nodes", "internal/runner", "internal/timeline", "internal/render"},
		"internal/compile/link":    {"internal/compile/schema"},
		"internal/compile/schema":  {"internal/compile/resolve"},
		"internal/compile/resolve": {"internal/compile/lower"},
		"internal/compile/lower":   {"internal/compile/hash", "internal/compile/locate", "internal/compile/preview"},
	} {
		if _, exists := graph[top]; !exists {
			t.Errorf("there is no package %s", top)
		}
		for name := range graph {
			if under(name, "internal/effect/edit") {
				continue // an edit can depend on a node's type
			}
			if route := graph.route(name, barred...); under(name, top) && route != "" {
				t.Errorf("a barred import: %s", route)
			}
		}
	}
}

const panels, dialogs = "internal/ui/panel", "internal/ui/dialog"

func TestOnlyTheWindowJoinsPanelsAndDialogs(t *testing.T) {
	graph := readImports(t)
	for name := range graph {
		if name == "internal/ui" || name == "internal/ui/uitest" || !under(name, "internal/ui") {
			continue
		}
		barred := []string{panels, dialogs}
		if under(name, panels, dialogs) {
			barred = []string{panels} // they may open a dialog
		}
		if route := graph.route(name, barred...); route != "" {
			t.Errorf("a barred import: %s", route)
		}
	}
}

func TestOnlyTheCommandReachesTheEditor(t *testing.T) {
	graph := readImports(t)
	for name, imports := range graph {
		if route := graph.route(name, "internal/ui"); route != "" && !under(name, "cmd/editor", "internal/ui") {
			t.Errorf("a barred import: %s", route)
		}
		draws := name == "internal/ui" || under(name, "internal/ui/imfont", "internal/ui/widget", panels, dialogs)
		if !draws && slices.ContainsFunc(imports, func(i string) bool { return under(i, imgui) }) {
			t.Errorf("%s imports imgui", name)
		}
	}
}
