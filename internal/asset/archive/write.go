package archive

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"slices"
)

// Content gives a member's bytes when their turn comes, so that only one is in memory at a time.
type Content func() ([]byte, error)

// Write makes a bundle of an effect and its other files. The bytes depend on nothing but the names and contents.
func Write(w io.Writer, effect []byte, files map[string]Content) error {
	if len(files)+2 > maxMembers {
		return fmt.Errorf("the bundle would hold more than %d files, which is the limit", maxMembers)
	}
	out, room := zip.NewWriter(w), int64(MaxSize)
	add := func(name string, data []byte) error {
		room -= int64(len(data))
		if room < 0 {
			return errTooLarge
		}
		const firstOfJanuary1980 = 1<<5 | 1
		//nolint:staticcheck // Modified would add a second stamp, which readers move to their own time zone.
		member, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, ModifiedDate: firstOfJanuary1980})
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	}
	if err := add(ManifestName, fmt.Appendf(nil, "{\"format\": %d}\n", Format)); err != nil {
		return err
	}
	if err := add(EffectName, effect); err != nil {
		return err
	}
	for _, name := range sortedNames(files) {
		data, err := files[name]()
		if err == nil {
			err = add(name, data)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

func sortedNames[T any](files map[string]T) []string { return slices.Sorted(maps.Keys(files)) }
