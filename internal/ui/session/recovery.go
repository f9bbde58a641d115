package session

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"mote/internal/effect"
)

// StateFolder returns where this user's autosaves belong, or "" if there is no such place.
func StateFolder() string {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) {
		var err error
		if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
			base, err = os.UserConfigDir()
		} else {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "state")
		}
		if err != nil {
			return ""
		}
	}
	return filepath.Join(base, "mote", "autosave")
}

// Orphan is unsaved work whose editor is gone. No other editor is offered it until it is released.
type Orphan struct {
	Path     string // of the effect; "" for an untitled one
	Edited   time.Time
	Document *effect.Document

	onDisk digest
	slot   *slot
}

// Orphans claims those in a folder, the newest first. A file that is not an autosave is left alone.
func Orphans(folder string) (orphans []*Orphan) {
	files, _ := os.ReadDir(folder) // there is no folder before the first autosave
	for _, file := range files {
		if !file.Type().IsRegular() || !hasExtension(file.Name()) {
			continue
		}
		slot, _ := claimSlot(filepath.Join(folder, file.Name()))
		if slot == nil {
			continue
		}
		switch o := readOrphan(slot); {
		case o == nil:
			slot.release()
		case o.Document.Equal(o.Saved()): // its editor ended just after saving
			o.Discard()
		default:
			orphans = append(orphans, o)
		}
	}
	slices.SortFunc(orphans, func(a, b *Orphan) int { return b.Edited.Compare(a.Edited) })
	return orphans
}

func readOrphan(s *slot) *Orphan {
	data, err := os.ReadFile(s.path)
	line, body, _ := bytes.Cut(data, []byte("\n"))
	head, found := bytes.CutPrefix(line, []byte(autosaveHead))
	var from origin
	if err != nil || !found || json.Unmarshal(head, &from) != nil {
		return nil
	}
	o := &Orphan{Path: from.Path, Edited: modifiedAt(s.path), slot: s}
	o.Document, err = effect.Parse(s.path, body)
	if err != nil {
		return nil
	}
	sum, _ := hex.DecodeString(from.OnDisk) // a wrong one only makes saving ask first
	copy(o.onDisk[:], sum)
	return o
}

// Name returns what to call the document.
func (o *Orphan) Name() string { return (&Session{Path: o.Path}).Name() }

// Saved returns what the effect's own file holds, or an empty effect if that is nothing.
func (o *Orphan) Saved() *effect.Document {
	if doc, err := effect.Load(o.Path); err == nil {
		return doc
	}
	return effect.New()
}

// Release leaves it for another time.
func (o *Orphan) Release() { o.slot.release() }

// Claim takes it again after Release, and reports whether it was still there for the taking.
func (o *Orphan) Claim() bool {
	if mine, _ := o.slot.lock.TryLock(); !mine {
		return false
	}
	if !modifiedAt(o.slot.path).Equal(o.Edited) {
		o.Release()
		return false
	}
	return true
}

// Discard deletes it.
func (o *Orphan) Discard() { o.slot.remove() }

// Recover makes a session that was opened with an orphan's document count as edited. Undo goes to the saved one.
func (s *Session) Recover(o *Orphan) {
	*s.History = *effect.NewHistory(o.Saved())
	s.History.Do(effect.Become("Recover", o.Document))
	s.onDisk = o.onDisk
}

// modifiedAt is zero for a file that is gone.
func modifiedAt(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
