package atomicfile

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// journalName is the file that lists a stage's moves. It exists from when all the files are written until all are in place.
const journalName = "journal"

// move is one entry of a journal. It has names and no paths, so that the folder may be moved before it is finished.
type move struct {
	From, To []byte // in the stage, and in the folder around it; a JSON string would spoil a name that is not UTF-8
	Replaces stamp
}

// stamp tells one version of a file from another. It is zero for no file.
type stamp struct{ Size, Modified int64 }

func stampOf(path string) stamp {
	info, err := os.Lstat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

func (s *stage) journalPath() string { return filepath.Join(s.path, journalName) }

// writeJournal records the move of each file that waits in this stage.
func (s *stage) writeJournal(files []staged) error {
	var moves []move
	for _, f := range files {
		if filepath.Dir(f.temporary) == s.path {
			moves = append(moves, move{[]byte(filepath.Base(f.temporary)), []byte(filepath.Base(f.target)), stampOf(f.target)})
		}
	}
	file, err := create(s.journalPath(), nil)
	if err != nil {
		return err
	}
	err = errors.Join(json.NewEncoder(file).Encode(moves), file.Sync(), file.Close())
	syncFolder(s.path)
	return err
}

// finishJournal makes the moves that are left. A file that has been written since the journal is newer, and stays.
func (s *stage) finishJournal() error {
	folder := filepath.Dir(s.path)
	var failure error
	for _, m := range s.readJournal() {
		from := filepath.Join(s.path, filepath.Base(string(m.From)))
		to := filepath.Join(folder, filepath.Base(string(m.To)))
		if now := stampOf(to); now != m.Replaces && now != (stamp{}) {
			continue
		}
		if _, err := os.Lstat(from); !errors.Is(err, fs.ErrNotExist) {
			failure = errors.Join(failure, robustio.Rename(from, to))
		}
	}
	syncFolder(folder)
	return failure
}

// readJournal returns no moves for a journal that is missing or cut short, since none was begun then.
func (s *stage) readJournal() (moves []move) {
	data, err := os.ReadFile(s.journalPath())
	if err != nil || json.Unmarshal(data, &moves) != nil {
		return nil
	}
	return moves
}
