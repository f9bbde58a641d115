package atomicfile

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// killAfter stops a commit once it has placed so many files.
func killAfter(t *testing.T, set *Set, placed int) {
	must(t, set.writeJournals())
	for _, file := range set.staged[:placed] {
		must(t, file.place(true))
	}
	abandon(t, set)
}

func TestTheNextWriteFinishesAKilledCommit(t *testing.T) {
	for placed := range 4 {
		killed, folder := stagedSet(t)
		killAfter(t, killed, placed)
		moved := folder + "-moved"
		must(t, os.Rename(folder, moved))
		must(t, Write(filepath.Join(moved, "d"), text("next")))
		wantFolder(t, moved, map[string]string{"a": "new", "b": "new", "c": "new", "d": "next"})
	}
}

func TestFinishingKeepsWhatWasWrittenSince(t *testing.T) {
	killed, folder := stagedSet(t)
	killAfter(t, killed, 0)
	must(t, os.WriteFile(filepath.Join(folder, "a"), []byte("retouched"), 0o644))
	must(t, os.WriteFile(filepath.Join(folder, "c"), []byte("mine"), 0o644))
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"a": "retouched", "b": "new", "c": "mine", "d": "next"})
}

func TestAKillWhileTakingBackIsFinishedToo(t *testing.T) {
	killed, folder := stagedSet(t)
	killAfter(t, killed, 2)
	must(t, killed.staged[1].takeBack())
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"a": "new", "b": "new", "c": "new", "d": "next"})
}

func TestAJournalCutShortMovesNothing(t *testing.T) {
	killed, folder := stagedSet(t)
	killAfter(t, killed, 0)
	for _, stage := range killed.stages {
		must(t, os.Truncate(stage.journalPath(), 70))
	}
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"a": "old", "d": "next"})
}

func TestScratchAndEmptyStagesAreCleared(t *testing.T) {
	var killed Set
	folder := t.TempDir()
	scratch, err := killed.Scratch(filepath.Join(folder, "a"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(scratch, "frames"), nil, 0o644))
	abandon(t, &killed)
	must(t, os.Mkdir(filepath.Join(folder, stagePrefix()+"0"+stageSuffix), 0o755))
	commitOne(t, filepath.Join(folder, "d"))
	wantFolder(t, folder, map[string]string{"d": "next"})
}

func TestWritersInOneFolderLeaveEachOtherAlone(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		writers.Go(func() {
			for range 100 {
				if err := Write(filepath.Join(folder, name), text(name)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	wantFolder(t, folder, map[string]string{"a": "a", "b": "b", "c": "c"})
}
