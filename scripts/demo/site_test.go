package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"mote/assets"
)

func get(t *testing.T, s site, address string, status int, part string) {
	t.Helper()
	answer := httptest.NewRecorder()
	s.handler().ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
	if answer.Code != status || !strings.Contains(answer.Body.String(), part) {
		t.Errorf("%s gave %d and %.200q, want %d and %q", address, answer.Code, answer.Body, status, part)
	}
}

func TestTheGalleryShowsAndPlaysEveryExample(t *testing.T) {
	s := site{folder: "../../web/demo", export: func(example, format, _ string) ([]byte, error) {
		return []byte(example + " as " + format), nil
	}}
	for _, name := range assets.Examples() {
		get(t, s, "/", http.StatusOK, `href="effects/`+name+`.html"`)
		get(t, s, "/pictures/"+name+".jpg", http.StatusOK, "\xff\xd8")
		get(t, s, "/effects/"+name+".html", http.StatusOK, name+" as web")
		get(t, s, "/effects/"+name+".moteplay", http.StatusOK, name+" as play")
	}
	for _, address := range []string{"/effects/none.html", "/effects/comet.png", "/pictures/none.jpg", "/none/", "/none/main.js"} {
		get(t, s, address, http.StatusNotFound, "")
	}
	s.export = func(_, _, _ string) ([]byte, error) { return nil, errors.New("the disk is full") }
	get(t, s, "/effects/comet.html", http.StatusInternalServerError, "the disk is full")
}

func TestAGameIsBundledAndItsErrorsNameTheLine(t *testing.T) {
	s := site{folder: filepath.Join(t.TempDir(), "demo"), export: func(source, format, _ string) ([]byte, error) {
		return []byte(filepath.Base(source) + " as " + format), nil
	}}
	err := os.CopyFS(s.folder, fstest.MapFS{
		"good/index.html": {Data: []byte("<p>a game")},
		"good/main.ts":    {Data: []byte(`import { lives } from "./rules.js"; console.log(lives);`)},
		"good/rules.ts":   {Data: []byte("export const lives: number = 3;")},
		"good/fire.mote":  {},
		"bad/main.ts":     {Data: []byte("\nconst = 1;")},
	})
	if err != nil {
		t.Fatal(err)
	}
	get(t, s, "/good", http.StatusTemporaryRedirect, "/good/")
	get(t, s, "/good/", http.StatusOK, "a game")
	get(t, s, "/good/main.js", http.StatusOK, "lives = 3")
	get(t, s, "/good/fire.moteplay", http.StatusOK, "fire.mote as play")
	get(t, s, "/bad/main.js", http.StatusInternalServerError, "main.ts:2")
}
