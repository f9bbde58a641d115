// Package archive reads and writes the zip file of a bundle. Nothing is unpacked to disk: a [Bundle] is an fs.FS.
package archive

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"
)

const (
	// Extension ends a bundle's name, in any case.
	Extension = ".motefx"
	// Format is the newest version of the bundle that this build reads, and the one that it writes.
	Format = 1
	// ManifestName is the member that holds the version.
	ManifestName = "bundle.json"
	// EffectName is the member that holds the effect.
	EffectName = "effect.mote"
	// MaxSize is the most that a bundle may unpack to, in bytes.
	MaxSize = 2 << 30

	maxMembers      = 50_000
	maxManifestSize = 1 << 20
)

var errTooLarge = errors.New("the bundle unpacks to more than 2 GiB, which is the limit")

type manifest struct {
	Format int `json:"format"`
}

// members are a bundle's files by name.
type members map[string]*zip.File

// Named reports whether a path ends as a bundle's does.
func Named(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// ValidName reports whether a member may have the name. A valid name cannot lead out of a folder on any system.
func ValidName(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, `\:`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// list reads the table of contents, and checks all that it declares.
func list(r io.ReaderAt, size int64) (members, error) {
	reader, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("not a bundle, or a damaged one (%w)", err)
	}
	if len(reader.File) > maxMembers {
		return nil, fmt.Errorf("the bundle holds more than %d files, which is the limit", maxMembers)
	}
	// The version comes first, since the rest of a newer bundle may mean anything.
	if err := checkFormat(reader.File); err != nil {
		return nil, err
	}
	all, room := members{}, uint64(MaxSize)
	for _, file := range reader.File {
		name, isFolder := strings.CutSuffix(file.Name, "/")
		switch {
		case !ValidName(name):
			return nil, fmt.Errorf("the name %.200q could lead outside the bundle", file.Name)
		case file.UncompressedSize64 > room:
			return nil, errTooLarge
		case isFolder:
			continue
		case !file.Mode().IsRegular():
			return nil, fmt.Errorf("%.200q in the bundle is a link or a device, not a file", name)
		case all[name] != nil:
			return nil, fmt.Errorf("the bundle holds %.200q twice", name)
		}
		all[name], room = file, room-file.UncompressedSize64
	}
	if all[EffectName] == nil {
		return nil, errors.New("the bundle holds no " + EffectName)
	}
	return all, nil
}

func checkFormat(files []*zip.File) error {
	for _, file := range files {
		if file.Name != ManifestName {
			continue
		}
		data, err := contentOf(file, maxManifestSize)
		if err != nil {
			return err
		}
		var m manifest
		if err := json.Unmarshal(data, &m); err != nil || m.Format < 1 {
			return fmt.Errorf(`the bundle's %s is damaged; it should be like {"format": %d}`, ManifestName, Format)
		}
		if m.Format > Format {
			return fmt.Errorf("bundle format %d is newer than this Mote, which reads format %d; update Mote", m.Format, Format)
		}
		return nil
	}
	return errors.New("not a bundle: the zip file holds no " + ManifestName)
}

// unpack copies out a member, and fails as soon as that yields more than it declares.
func unpack(file *zip.File, to io.Writer) error {
	content, err := file.Open()
	if err == nil {
		defer func() { _ = content.Close() }()
		_, err = io.Copy(to, io.LimitReader(content, int64(file.UncompressedSize64)+1))
	}
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("it does not unpack to the %d bytes that it declares", file.UncompressedSize64)
	}
	if err != nil {
		return fmt.Errorf("%.200q in the bundle is damaged: %w", file.Name, err)
	}
	return nil
}

func checkSize(file *zip.File, limit int64) error {
	if file.UncompressedSize64 > uint64(limit) {
		return fmt.Errorf("%.200q in the bundle is larger than %d MiB, which is the limit", file.Name, limit>>20)
	}
	return nil
}

func contentOf(file *zip.File, limit int64) ([]byte, error) {
	if err := checkSize(file, limit); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err := unpack(file, &data)
	return data.Bytes(), err
}

// verify holds every member to its declared size and checksum.
func (all members) verify() error {
	for _, name := range sortedNames(all) {
		if err := unpack(all[name], io.Discard); err != nil {
			return err
		}
	}
	return nil
}
