package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

// abandon leaves a set's files as the death of its process would.
func abandon(t *testing.T, set *Set) {
	for _, stage := range set.stages {
		must(t, stage.lock.Unlock())
	}
}

func commitOne(t *testing.T, path string) {
	var set Set
	must(t, set.Write(path, text("next")))
	_, err := set.Commit()
	must(t, err)
}

func TestAKilledSetLeavesOneFolderWhichTheNextRemoves(t *testing.T) {
	killed, folder := stagedSet(t)
	abandon(t, killed)
	if hidden, _ := filepath.Glob(filepath.Join(folder, ".*")); len(hidden) != 1 {
		t.Errorf("it left %v", hidden)
	}
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"a": "old", "d": "next"})
}

func TestASetInUseIsLeftAlone(t *testing.T) {
	running, folder := stagedSet(t)
	commitOne(t, filepath.Join(folder, "d"))
	_, err := running.Commit()
	must(t, err)
	wantFolder(t, folder, map[string]string{"a": "new", "b": "new", "c": "new", "d": "next"})
}

func TestAnotherMachinesSetIsLeftAlone(t *testing.T) {
	remote, folder := stagedSet(t)
	abandon(t, remote)
	const name = ".mote-elsewhere-1.tmp"
	for _, stage := range remote.stages {
		must(t, os.Rename(stage.path, filepath.Join(folder, name)))
	}
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"a": "old", "d": "next", name: ""})
}
