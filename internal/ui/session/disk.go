package session

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"

	"mote/internal/effect"
)

// digest stands for a file's content. Times and sizes would miss a quick edit, and object to a mere touch.
type digest [sha256.Size]byte

// digestOf returns the zero digest if there is no file that can be read.
func digestOf(path string) digest {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return digest{}
	}
	file, err := os.Open(path)
	if err != nil {
		return digest{}
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, effect.MaxFileSize+1)); err != nil {
		return digest{}
	}
	return digest(hash.Sum(nil))
}

// IsHome reports whether path is the document's own file.
func (s *Session) IsHome(path string) bool {
	home, _ := filepath.Abs(s.Path)
	other, _ := filepath.Abs(path)
	return s.Path != "" && home == other
}

// ChangedOnDisk reports whether a save would overwrite something written since the file was opened or saved.
func (s *Session) ChangedOnDisk() bool {
	now := digestOf(s.Path)
	return now != digest{} && now != s.onDisk
}

// AssetPath returns how the document should name a file: relative to its own, if it has one.
func (s *Session) AssetPath(absolute string) string { return effect.PathFrom(s.Path, absolute) }
