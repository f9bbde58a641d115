package rework

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"mote/internal/effect"
)

// Library is a folder of the user's own groups. Each is an effect file whose one node places the group.
type Library struct{ Folder string }

// UserLibrary returns the library in the user's data folder.
func UserLibrary() (Library, error) {
	data, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case filepath.IsAbs(data):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		data, err = os.UserConfigDir()
	default:
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	if err != nil {
		return Library{}, fmt.Errorf("there is no data folder: %w", err)
	}
	return Library{filepath.Join(data, "mote", "groups")}, nil
}

// Entry is one file of a library.
type Entry struct {
	Name, Help string
	Clip       Graph // to paste
	Err        error // why it cannot be read
}

// Entries reads the library. A folder that is not there is empty.
func (l Library) Entries() (entries []Entry) {
	files, _ := os.ReadDir(l.Folder)
	for _, file := range files {
		name, isEffect := strings.CutSuffix(file.Name(), ".mote")
		if !isEffect || file.IsDir() {
			continue
		}
		entry := Entry{Name: name, Help: "From your library. It is copied into the effect.", Clip: Graph{File: l.path(name)}}
		entry.Clip.Document, entry.Err = effect.Load(entry.Clip.File)
		if entry.Err != nil {
			entry.Help = entry.Err.Error()
		} else if group := entry.Clip.Groups[entry.Clip.GroupOf(entry.Clip.Nodes[name])]; group != nil {
			entry.Help = cmp.Or(group.Doc, entry.Help)
		}
		entries = append(entries, entry)
	}
	return entries
}

func (l Library) path(name string) string { return filepath.Join(l.Folder, name+".mote") }

// Has reports whether saving under a name would replace a file.
func (l Library) Has(name string) bool {
	_, err := os.Stat(l.path(name))
	return err == nil
}

// Save keeps a group node under a name, with its values and all that its group needs, assets included.
func (l Library) Save(g Graph, id, name string) error {
	d := g.draft()
	if err := cmp.Or(checkName(name), d.localize(id)); err != nil {
		return err
	}
	clip := d.Copy(id)
	node := copyOf(clip.Nodes[id])
	node.At, node.Stream, node.Muted, node.Solo = nil, "", false, false
	clip.Nodes = map[string]*effect.Node{name: node}
	if err := os.MkdirAll(l.Folder, 0o750); err != nil {
		return err
	}
	kept := Graph{Document: clip}.draft()
	if err := l.keepAssets(kept); err != nil {
		return err
	}
	kept.rebase("", l.path(name))
	return effect.Save(kept.Document, l.path(name))
}
