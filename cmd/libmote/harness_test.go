package main

import (
	"os"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/playfile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// exported returns an effect's .moteplay file.
func exported(t *testing.T, path string) []byte {
	t.Helper()
	document, err := effect.Parse(path, read(t, path))
	check(t, err)
	playable, problems := compile.Playable(nodes.All, document, compile.Options{})
	if playable == nil {
		t.Fatal(problems)
	}
	data, err := playfile.Encode(playable)
	check(t, err)
	return data
}
