package export

import (
	"fmt"
	"io/fs"
	"os"
	"sync"

	"mote/internal/asset"
	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/compile"
	"mote/internal/compile/paths"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/program"
)

// Inputs is the files that an effect is made from, which no command may write over.
type Inputs struct {
	bySize func() map[int64][]input // found when first needed, which is never if all the outputs are new
}

type input struct {
	file fs.FileInfo
	role string
}

// NewInputs covers a document as it was compiled, its file as that is saved, and a cache or "".
// The two may differ, through flags or unsaved edits.
func NewInputs(doc *effect.Document, compiled *compile.Effect, cache string) Inputs {
	return Inputs{sync.OnceValue(func() map[int64][]input {
		found := inputSearch{map[int64][]input{}, map[string]bool{}}
		found.add(compiled.File, "the effect itself")
		found.add(cache, "the cache being read")
		found.addUses(doc, compiled)
		if saved := loadSaved(compiled.File); saved != nil && !saved.Equal(doc) {
			found.addSaved(saved, compiled.File)
		}
		return found.bySize
	})}
}

// Spare refuses a path that is an input, under any name.
func (in Inputs) Spare(path string) error {
	if output, err := os.Stat(path); err == nil {
		for _, input := range in.bySize()[output.Size()] {
			if os.SameFile(input.file, output) {
				return fmt.Errorf("cannot write %s: it is %s", path, input.role)
			}
		}
	}
	return nil
}

// loadSaved returns nil for an effect that is not in a file, such as an example or one from a pipe.
func loadSaved(file string) *effect.Document {
	if !isRegular(file) {
		return nil
	}
	saved, _ := effect.Load(file)
	return saved
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

const usedRole = "a file that the effect uses"

type inputSearch struct {
	bySize map[int64][]input
	opened map[string]bool // meshes and material libraries
}

func (s inputSearch) add(path, role string) {
	if file, err := os.Stat(vfs.At(path).OnDisk()); err == nil && file.Mode().IsRegular() {
		s.bySize[file.Size()] = append(s.bySize[file.Size()], input{file, role})
	}
}

func (s inputSearch) addUses(doc *effect.Document, compiled *compile.Effect) {
	paths := paths.Files(nodes.All, doc, vfs.At(compiled.File))
	for _, chosen := range compiled.ScriptedAssets {
		paths = append(paths, chosen.WrittenIn.Locate(chosen.Name).String())
	}
	for _, path := range paths {
		s.add(path, usedRole)
		if mesh.IsFile(path) {
			s.addLinks(path, false)
		}
	}
}

// addSaved also compiles the document, since only running a script shows which paths it puts together.
func (s inputSearch) addSaved(saved *effect.Document, file string) {
	compiled, _ := compile.Compile(nodes.All, saved, compile.Options{File: file, Placeholders: true, Purpose: asset.ForSimulating})
	if compiled == nil {
		compiled = &compile.Effect{Program: &program.Program{File: file}}
	}
	s.addUses(saved, compiled)
}

// addLinks adds all that a mesh or a material library names, even a map that Mote does not draw.
func (s inputSearch) addLinks(path string, materials bool) {
	if s.opened[path] || !isRegular(path) {
		return
	}
	s.opened[path] = true
	data, _ := os.ReadFile(path) // one that cannot be read names nothing
	file := vfs.At(path)
	mesh.Relink(file, data, materials, func(link mesh.Link) string {
		if link.File.IsZero() {
			link.File = file.Locate(link.Name)
		}
		s.add(link.File.String(), usedRole)
		if link.Materials {
			s.addLinks(link.File.String(), true)
		}
		return link.Name
	})
}
