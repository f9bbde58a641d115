// Package webpage makes the one HTML file that plays an effect. It fills the gaps of web/page/page.html.
package webpage

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"

	"mote/internal/effect"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/webfiles"
)

// Source is an effect, as it is written and as it is compiled both ways.
type Source struct {
	Document   *effect.Document
	Editors    *program.Program
	Playable   *program.Playable
	Title      string
	Background [4]float32 // linear
}

// about is what the page's script knows of the effect; see web/page/about.ts.
type about struct {
	Duration   float64     `json:"duration"`
	FPS        float64     `json:"fps"`
	Background [4]float32  `json:"background"`
	Parameters []parameter `json:"parameters"`
}

// Make returns the page. The same source always gives the same text.
func Make(s Source) (string, error) {
	page, pageErr := webfiles.Read(webfiles.Page)
	module, moduleErr := webfiles.Read(webfiles.Module)
	if pageErr != nil || moduleErr != nil {
		return "", webfiles.ErrNotBuilt
	}
	played, err := playfile.Encode(s.Playable)
	if err != nil {
		return "", err
	}
	stage, err := playfile.EncodeStage(stageOf(s))
	if err != nil {
		return "", fmt.Errorf("a page cannot hold its reference meshes and backplate: %w", err)
	}
	described, err := json.Marshal(about{s.Document.Duration, s.Document.FPS, s.Background, parametersOf(s)})
	if err != nil {
		return "", err
	}
	// Every gap is filled in one pass, so a title is never taken for one.
	gaps := []string{"{{title}}", html.EscapeString(strings.ToValidUTF8(s.Title, "\uFFFD"))}
	parts := map[string][]byte{"{{about}}": described, "{{effect}}": played, "{{stage}}": stage, "{{module}}": module}
	for gap, data := range parts {
		text, err := pack(data)
		if err != nil {
			return "", err
		}
		gaps = append(gaps, gap, text)
	}
	return strings.NewReplacer(gaps...).Replace(string(page)), nil
}

// pack gives gzip as base64. Its checksum shows any damage, and its letters mean nothing to HTML.
func pack(data []byte) (string, error) {
	var text strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	compressor := gzip.NewWriter(encoder)
	_, err := compressor.Write(data)
	err = errors.Join(err, compressor.Close(), encoder.Close())
	return text.String(), err
}
