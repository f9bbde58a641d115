package mesh

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// textureOptions gives the most values that each option of map_Kd takes. Any after the first are numbers.
var textureOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1,
	"-imfchan": 1, "-texres": 1, "-type": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

// materialLibrary holds an OBJ file's materials. The shape is usable without them, so every fault is a warning.
type materialLibrary struct {
	*source
	materials map[string]*material
	textures  map[string]*Texture
	loaded    map[string]bool
	// incomplete means that a warning already explains any material that is not found.
	incomplete bool
}

func newMaterialLibrary(from *source) materialLibrary {
	return materialLibrary{
		source: from, materials: map[string]*material{}, textures: map[string]*Texture{}, loaded: map[string]bool{},
	}
}

// load reads what mtllib names: one file whose name may hold spaces, or else several.
func (l *materialLibrary) load(names string) {
	if names == "" {
		return
	}
	_, err := l.locate(l.path, names)
	for _, name := range materialFiles(names, err == nil) {
		if err := l.loadFile(name); err != nil {
			l.incomplete = true
			l.warn("material file " + err.Error())
		}
	}
}

func materialFiles(names string, isOneFile bool) []string {
	list := []string{names}
	if !isOneFile && strings.Count(strings.ToLower(names), ".mtl") > 1 {
		list = strings.Fields(names)
	}
	for i, name := range list {
		list[i] = strings.Trim(name, `"`)
	}
	return list
}

func (l *materialLibrary) loadFile(name string) error {
	path, err := l.locate(l.path, name)
	if err != nil || l.loaded[path] {
		return err
	}
	l.loaded[path] = true
	data, err := l.read(path)
	if err != nil {
		return err
	}
	current := &material{} // takes any statements before the first newmtl
	return eachStatement(plainText(data), func(keyword, rest string) error {
		var fault error
		switch strings.ToLower(keyword) {
		case "newmtl":
			if l.materials[nameIn(rest)] != nil {
				fault = fmt.Errorf("%.80q is defined twice, and the last is used", nameIn(rest))
			}
			current = &material{color: white}
			l.materials[nameIn(rest)] = current
		case "kd":
			fault = parseChannels(rest, current.color[:3])
		case "d":
			fault = parseChannels(strings.TrimPrefix(strings.TrimSpace(rest), "-halo"), current.color[3:])
		case "map_kd":
			current.texture, fault = l.texture(path, textureName(rest))
		}
		if fault != nil {
			l.warn(fmt.Sprintf("%s in %s: %v", keyword, name, fault))
		}
		return nil
	})
}

// parseChannels reads a number for each channel, or one for all. It changes nothing if it fails.
func parseChannels(rest string, channels []float32) error {
	var n [3]float32
	count, err := parseNumbers(rest, n[:len(channels)])
	switch {
	case err != nil:
		return err
	case count != 1 && count != len(channels):
		return errors.New("too few numbers")
	case !finite(n[:]...):
		return errors.New("not finite")
	}
	for i := range channels {
		channels[i] = min(max(n[i%count], 0), 1)
	}
	return nil
}

// textureName skips the options before a file's name.
func textureName(rest string) string {
	for {
		option, after := nextWord(rest)
		values, known := textureOptions[option]
		if !known {
			return nameIn(rest)
		}
		_, rest = nextWord(after)
		for range values - 1 {
			word, after := nextWord(rest)
			if _, err := strconv.ParseFloat(word, 64); err != nil {
				break
			}
			rest = after
		}
	}
}

func (l *materialLibrary) texture(namedIn, name string) (*Texture, error) {
	if name == "" {
		return nil, errors.New("no file is named")
	}
	path, err := l.locate(namedIn, name)
	if err != nil {
		return nil, fmt.Errorf("texture %w", err)
	}
	if l.textures[path] == nil {
		l.textures[path] = &Texture{Path: path}
	}
	return l.textures[path], nil
}

func (l *materialLibrary) find(name string) material {
	defined, ok := l.materials[name]
	if !ok {
		if name != "" && !l.incomplete {
			l.warn(fmt.Sprintf("material %.80q is not defined", name))
		}
		return plainMaterial
	}
	found := *defined
	// Maya writes a black Kd beside a texture, meaning that the texture replaces it.
	if found.texture != nil && [3]float32(found.color[:3]) == [3]float32{} {
		copy(found.color[:3], white[:])
	}
	return found
}
