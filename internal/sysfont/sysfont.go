// Package sysfont finds an installed font for a character. It reads nothing until it is asked,
// and then no more fonts than it must.
package sysfont

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// Folders returns where this system keeps its fonts.
func Folders() []string {
	home, _ := os.UserHomeDir() // without one, the folders under it are simply not found
	switch runtime.GOOS {
	case "windows":
		return []string{
			filepath.Join(os.Getenv("WINDIR"), "Fonts"),
			filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "Windows", "Fonts"),
		}
	case "darwin":
		return []string{"/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library", "Fonts")}
	}
	folders := []string{
		"/usr/share/fonts", "/usr/local/share/fonts", filepath.Join(home, ".fonts"), filepath.Join(home, ".local", "share", "fonts"),
	}
	for _, data := range append(filepath.SplitList(os.Getenv("XDG_DATA_DIRS")), os.Getenv("XDG_DATA_HOME")) {
		if folder := filepath.Join(data, "fonts"); filepath.IsAbs(folder) && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// Library is the fonts in some folders. Use it, and the fonts that it returns, from one goroutine.
type Library struct {
	folders []string // not yet listed
	unread  []string // files, the likeliest first
	fonts   []*sfnt.Font
	open    *os.File // one at a time, since there may be thousands
	buffer  sfnt.Buffer
}

// New returns the library of the fonts in and under some folders.
func New(folders ...string) *Library { return &Library{folders: folders} }

// Find returns a font that has an outline for a character, or nil. Damaged files are passed over.
func (l *Library) Find(char rune) *sfnt.Font {
	l.list()
	for i := 0; i < len(l.fonts) || l.readNext(); i++ {
		if glyph, err := l.fonts[i].GlyphIndex(&l.buffer, char); err == nil && glyph != 0 {
			if _, err := l.fonts[i].LoadGlyph(&l.buffer, glyph, 64, nil); err == nil {
				return l.fonts[i]
			}
		}
	}
	return nil
}

// Close releases the open file. The library opens it again if it is used.
func (l *Library) Close() {
	if l.open != nil {
		_ = l.open.Close() // it was only read
		l.open = nil
	}
}

func (l *Library) list() {
	if len(l.folders) == 0 {
		return
	}
	for _, folder := range l.folders {
		// The separator follows a folder that is a link. One that cannot be read just adds nothing.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			if slices.Contains([]string{".ttf", ".ttc", ".otf", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				l.unread = append(l.unread, path)
			}
			return nil
		})
	}
	l.folders = nil
	slices.SortStableFunc(l.unread, func(a, b string) int { return rank(a) - rank(b) })
}

// favourites begin the names of plain faces that cover much.
var favourites = []string{
	"dejavusans.", "notosanscjk", "sourcehansans", "wqy-microhei", "droidsansfallback",
	"segoeui.", "msyh.", "yugothr", "malgun.", "pingfang", "hiragino", "applesdgothic", "arial unicode", "notosans",
}

// rank puts the favourites first, and styled faces last.
func rank(path string) int {
	name := strings.ToLower(filepath.Base(path))
	place := slices.IndexFunc(favourites, func(start string) bool { return strings.HasPrefix(name, start) })
	if place < 0 {
		place = len(favourites)
	}
	for _, style := range []string{"bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono"} {
		if strings.Contains(name, style) {
			place += len(favourites) + 1
		}
	}
	return place
}

// readNext adds one more font, and reports false if there is none.
func (l *Library) readNext() bool {
	for len(l.unread) > 0 {
		path := l.unread[0]
		l.unread = l.unread[1:]
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if tables, err := align(file{l, path}); err == nil {
			if font, err := sfnt.ParseReaderAt(tables); err == nil {
				l.fonts = append(l.fonts, font)
				return true
			}
		}
	}
	return false
}

// file reads through the library's one open file.
type file struct {
	library *Library
	path    string
}

func (f file) ReadAt(to []byte, offset int64) (n int, err error) {
	l := f.library
	if l.open == nil || l.open.Name() != f.path {
		l.Close()
		l.open, err = os.Open(f.path)
		if err != nil {
			return 0, err
		}
	}
	return l.open.ReadAt(to, offset)
}
