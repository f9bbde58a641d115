package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const pageFolder = "web/page/"

// bundlePage puts the style and the script into the page. The other gaps are for internal/export/webpage to fill.
func bundlePage() ([]byte, error) {
	html, htmlErr := os.ReadFile(pageFolder + page)
	style, styleErr := bundle(pageFolder + "page.css")
	script, scriptErr := bundle(pageFolder + "main.ts")
	if err := errors.Join(htmlErr, styleErr, scriptErr); err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer("/*style*/", style, "/*script*/", script).Replace(string(html))), nil
}

func bundle(entry string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE, Target: api.ES2022,
		MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true,
		// The package looks for its module beside its script, but the page hands it one.
		Define: map[string]string{"import.meta.url": `""`},
	})
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	text := strings.TrimSpace(string(result.OutputFiles[0].Contents))
	// esbuild escapes closing tags, but not a comment's start, after which a browser may miss the script's end.
	if strings.Contains(text, "<!--") {
		return "", fmt.Errorf("%s holds <!--, which cannot stand in a page", entry)
	}
	return text, nil
}
