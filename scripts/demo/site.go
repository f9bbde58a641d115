package main

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mote/assets"
	"mote/internal/webfiles"
)

// site makes each file when it is asked for, so the server starts at once and a reload shows an edit.
type site struct {
	folder string // with the index, and a folder for each game
	export func(source, format, extension string) ([]byte, error)
}

func (s site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", made(s.index))
	mux.Handle("GET /pictures/{file}", made(picture))
	mux.Handle("GET /effects/{file}", made(s.effect))
	mux.Handle("GET /", made(s.gameFile))
	// With a pattern of its own, a folder is also found without its last slash.
	entries, _ := os.ReadDir(s.folder) // the index reports a missing folder
	for _, entry := range entries {
		if entry.IsDir() {
			mux.Handle("GET /"+url.PathEscape(entry.Name())+"/", made(s.gameFile))
		}
	}
	return mux
}

// made serves what a function returns, with the type that the address's extension gives.
type made func(*http.Request) ([]byte, error)

func (m made) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, err := m(r)
	switch {
	case os.IsNotExist(err):
		http.NotFound(w, r)
	case err != nil:
		fmt.Fprintf(os.Stderr, "demo: %q: %v\n", r.URL.Path, err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(data))
	}
}

func (s site) index(*http.Request) ([]byte, error) {
	page, err := template.ParseFiles(filepath.Join(s.folder, "gallery.html"))
	if err != nil {
		return nil, err
	}
	type tile struct{ Name, Title string }
	var tiles []tile
	for _, name := range assets.Examples() {
		tiles = append(tiles, tile{name, strings.ReplaceAll(name, "_", " ")})
	}
	var text bytes.Buffer
	err = page.Execute(&text, tiles)
	return text.Bytes(), err
}

func picture(r *http.Request) ([]byte, error) {
	data, found := assets.Picture(strings.TrimSuffix(r.PathValue("file"), ".jpg"))
	if !found {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

func (s site) effect(r *http.Request) ([]byte, error) {
	file := r.PathValue("file")
	extension := path.Ext(file)
	example := strings.TrimSuffix(file, extension)
	format, known := map[string]string{".moteplay": "play", ".html": "web"}[extension]
	if !known || !slices.Contains(assets.Examples(), example) {
		return nil, fs.ErrNotExist
	}
	return s.export(example, format, extension)
}

// gameFile serves what is in a game's folder, what is made from that, and the module that a script expects beside it.
func (s site) gameFile(r *http.Request) ([]byte, error) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	files := os.DirFS(s.folder)
	if path.Base(name) == webfiles.Module {
		return webfiles.Read(webfiles.Module)
	}
	extension := path.Ext(name)
	original, isMade := map[string]string{".js": ".ts", ".moteplay": ".mote"}[extension]
	if !isMade {
		return fs.ReadFile(files, name)
	}
	source := strings.TrimSuffix(name, extension) + original
	if _, err := fs.Stat(files, source); err != nil {
		return nil, err
	}
	if extension == ".js" {
		return bundle(filepath.Join(s.folder, source))
	}
	return s.export(filepath.Join(s.folder, source), "play", extension)
}
