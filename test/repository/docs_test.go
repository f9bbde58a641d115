package repository

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced      = regexp.MustCompile("(?s)```.*?```")
	code        = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^):]+)\)`) // one with a colon leads outside
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// captures returns the first group of each match.
func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func anchors(page string) []string {
	titles := captures(heading, fenced.ReplaceAllString(page, ""))
	for i, title := range titles {
		titles[i] = strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	}
	return titles
}

func TestEveryLinkAndAnchorResolves(t *testing.T) {
	for _, page := range filesEnding(t, ".md") {
		for _, address := range captures(link, code.ReplaceAllString(read(t, page), "")) {
			file, anchor, _ := strings.Cut(address, "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(root, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, address)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, address)
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	linked := captures(link, read(t, "README.md"))
	for _, page := range filesEnding(t, ".md") {
		if path.Dir(page) == "docs" && !slices.Contains(linked, page) {
			t.Errorf("README.md does not link to %s", page)
		}
	}
}

func TestEveryTargetAndBenchmarkThatAPageNamesExists(t *testing.T) {
	targets := captures(regexp.MustCompile(`(?m)^([a-z-]+):`), read(t, "Makefile"))
	makes := regexp.MustCompile("(?m)(?:^|`)make ([a-z-]+)")
	goTests := regexp.MustCompile("go test \\./([\\w/]+) [^`\n]*-bench '?([\\w|]+)")
	benchmarks := regexp.MustCompile(`(?m)^func (Benchmark\w+)`)
	for _, page := range filesEnding(t, ".md") {
		commands := strings.Join(code.FindAllString(read(t, page), -1), "\n")
		for _, target := range captures(makes, commands) {
			if !slices.Contains(targets, target) {
				t.Errorf("%s: the Makefile has no target %s", page, target)
			}
		}
		for _, command := range goTests.FindAllStringSubmatch(commands, -1) {
			var declared []string
			files, _ := fs.Glob(root, path.Join(command[1], "*_test.go"))
			for _, file := range files {
				declared = append(declared, captures(benchmarks, read(t, file))...)
			}
			for name := range strings.SplitSeq(command[2], "|") {
				if !strings.Contains(strings.Join(declared, " "), name) {
					t.Errorf("%s: %s has no benchmark %s", page, command[1], name)
				}
			}
		}
	}
}
