package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"mote/internal/export/flipbook"
)

// SideFile is one that a format writes besides its output. The user never typed its name, so it replaces only its own kind.
type SideFile struct {
	Path   string
	Kind   string // with its article, for a message
	IsKind func(file io.ReadSeeker) bool
}

func (s SideFile) check() error {
	info, err := os.Stat(s.Path)
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 && !holds(s.Path, s.IsKind) {
		return fmt.Errorf("cannot write %s: a file that is not %s is there; move it, or give the output another name",
			s.Path, s.Kind)
	}
	return nil
}

// holds is false for a file that cannot be read.
func holds(path string, test func(io.ReadSeeker) bool) bool {
	if !isRegular(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	return test(file)
}

// atlasOutline is what tells an atlas from other JSON.
type atlasOutline struct {
	Frames json.RawMessage
	Meta   struct {
		App, Image    string
		MotionVectors struct{ Image string }
	}
}

func readAtlas(file io.Reader) (atlas atlasOutline, ok bool) {
	const largest = 64 << 20
	err := json.NewDecoder(io.LimitReader(file, largest)).Decode(&atlas)
	return atlas, err == nil && atlas.Frames != nil && atlas.Meta.Image != ""
}

func atlasFile(s Settings) SideFile {
	return SideFile{besideSheet(s, atlasEnding), "this sheet's atlas", func(file io.ReadSeeker) bool {
		atlas, ok := readAtlas(file)
		return ok && (atlas.Meta.App == "Mote" || atlas.Meta.Image == filepath.Base(s.Output))
	}}
}

func godotFile(s Settings) SideFile {
	return SideFile{besideSheet(s, godotEnding), "this sheet's SpriteFrames", func(file io.ReadSeeker) bool {
		const longestHeader = 4096
		header, _ := io.ReadAll(io.LimitReader(file, longestHeader))
		// Godot saves the sheet's path from the project's root.
		sheet := flipbook.GodotString(filepath.Base(s.Output))[1:]
		return bytes.Contains(header, []byte(`[gd_resource type="SpriteFrames"`)) &&
			(bytes.Contains(header, []byte(`"`+sheet)) || bytes.Contains(header, []byte("/"+sheet)))
	}}
}

// motionFile knows a sheet of motion vectors by the atlas that names it, or else by its pixels.
func motionFile(s Settings) SideFile {
	path := besideSheet(s, motionEnding)
	namesIt := func(file io.ReadSeeker) bool {
		atlas, _ := readAtlas(file)
		return atlas.Meta.MotionVectors.Image == filepath.Base(path)
	}
	return SideFile{path, "a sheet of motion vectors", func(file io.ReadSeeker) bool {
		header, err := png.DecodeConfig(file)
		if err != nil || max(header.Width, header.Height) > flipbook.LargestSide {
			return false
		}
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return false
		}
		picture, err := png.Decode(file)
		if err != nil {
			return false
		}
		encoded, rests := flipbook.LooksLikeMotion(picture)
		return encoded && (rests || holds(besideSheet(s, atlasEnding), namesIt))
	}}
}
