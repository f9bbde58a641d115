package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"mote/internal/asset/vfs"
	"mote/internal/charset"
	"mote/internal/jsonc"
)

// Link is one file's mention of another.
type Link struct {
	Name      string   // as written, but with no escapes
	File      vfs.File // zero if the file is missing, or is one that meshes do not use
	Materials bool     // it is an OBJ file's material library, which has links of its own
	Buffer    bool     // it holds a glTF file's numbers
}

// Relink returns the content of a mesh file, or of a material library, with the names that rename gives to its links.
// Whatever keeps its name keeps its bytes.
func Relink(file vfs.File, data []byte, materials bool, rename func(Link) string) []byte {
	r := relinker{file, rename}
	switch {
	case materials:
		return relinkStatements(data, r.materialStatement)
	case strings.HasSuffix(strings.ToLower(file.String()), ".obj"):
		return relinkStatements(data, r.objStatement)
	case bytes.HasPrefix(data, []byte("glTF")):
		return r.glb(data)
	}
	return r.gltf(data)
}

type relinker struct {
	file   vfs.File
	rename func(Link) string
}

func (r relinker) link(name string, materials bool) Link {
	found, _ := locate(r.file, name)
	return Link{Name: name, File: found, Materials: materials}
}

// relinkStatements offers each statement to change, which returns what is to follow the keyword.
func relinkStatements(data []byte, change func(keyword, rest string) string) []byte {
	var out []byte
	changed := false
	_ = eachStatement(plainText(data), func(keyword, rest string) error { // which never fails
		next := change(strings.ToLower(keyword), rest)
		changed = changed || next != rest
		out = append(append(append(append(out, keyword...), ' '), strings.TrimSpace(next)...), '\n')
		return nil
	})
	if !changed {
		return data
	}
	return out
}

func (r relinker) objStatement(keyword, rest string) string {
	names := nameIn(rest)
	if keyword != "mtllib" || names == "" {
		return rest
	}
	list := materialFiles(names, !r.link(names, true).File.IsZero())
	renamed := make([]string, len(list))
	for i, name := range list {
		renamed[i] = r.rename(r.link(name, true))
	}
	if slices.Equal(renamed, list) {
		return rest
	}
	return strings.Join(renamed, "\nmtllib ")
}

func (r relinker) materialStatement(keyword, rest string) string {
	if !strings.HasPrefix(keyword, "map_") && !slices.Contains([]string{"bump", "disp", "decal", "refl", "norm"}, keyword) {
		return rest
	}
	name, _, _ := parseMap(rest)
	link := Link{Name: name}
	at := strings.LastIndex(rest, link.Name)
	if link.Name == "" || at < 0 {
		return rest
	}
	if isDrawnMap(keyword) {
		link = r.link(link.Name, false)
	}
	return rest[:at] + r.rename(link) + rest[at+len(link.Name):]
}

func (r relinker) gltf(data []byte) []byte {
	var root map[string]json.RawMessage
	if text, err := jsonc.Standardize(charset.Decode(data), nil); err != nil || json.Unmarshal(text, &root) != nil {
		return data
	}
	changed := false
	for _, key := range []string{"buffers", "images"} {
		var items []map[string]json.RawMessage
		if json.Unmarshal(root[key], &items) != nil {
			continue
		}
		for _, item := range items {
			var uri string
			if json.Unmarshal(item["uri"], &uri) != nil || uri == "" || isDataURI(uri) {
				continue
			}
			link := r.link(uri, false)
			if name, err := url.PathUnescape(uri); err == nil {
				if plain := r.link(name, false); !plain.File.IsZero() || link.File.IsZero() {
					link = plain
				}
			}
			link.Buffer = key == "buffers"
			if name := r.rename(link); name != link.Name {
				item["uri"], _ = json.Marshal((&url.URL{Path: name}).EscapedPath()) // what was decoded always encodes
				changed = true
			}
		}
		root[key], _ = json.Marshal(items)
	}
	if changed {
		data, _ = json.Marshal(root)
	}
	return data
}

func (r relinker) glb(data []byte) []byte {
	const start = 20 // of the JSON, after the file's header and the chunk's
	if len(data) < start || int64(binary.LittleEndian.Uint32(data[12:])) > int64(len(data)-start) {
		return data
	}
	end := start + int(binary.LittleEndian.Uint32(data[12:]))
	before := bytes.TrimRight(data[start:end], "\x00")
	text := r.gltf(before)
	if bytes.Equal(text, before) {
		return data
	}
	padding := bytes.Repeat([]byte(" "), -len(text)&3)
	out := slices.Concat(data[:start], text, padding, data[end:])
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	binary.LittleEndian.PutUint32(out[12:], uint32(len(text)+len(padding)))
	return out
}
