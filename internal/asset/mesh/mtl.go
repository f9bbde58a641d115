package mesh

import (
	"errors"
	"fmt"
	"strings"

	"mote/internal/asset/vfs"
)

// mtlMaterial is a material as its statements give it, in any order.
type mtlMaterial struct {
	material
	hasOpacity       bool // d was given, so Tr is not needed
	lacksGlowTexture bool
}

// materialLibrary holds an OBJ file's materials. The shape is usable without them, so every fault is a warning.
type materialLibrary struct {
	*source
	materials map[string]*mtlMaterial
	textures  map[vfs.File]*Texture
	loaded    map[vfs.File]bool
	// incomplete means that a warning already explains any material that is not found.
	incomplete bool
}

func newMaterialLibrary(from *source) materialLibrary {
	return materialLibrary{
		source: from, materials: map[string]*mtlMaterial{}, textures: map[vfs.File]*Texture{}, loaded: map[vfs.File]bool{},
	}
}

// load reads what mtllib names: one file whose name may hold spaces, or else several.
func (l *materialLibrary) load(names string) {
	if names == "" {
		return
	}
	_, err := l.locate(l.file, names)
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
	file, err := l.locate(l.file, name)
	if err != nil || l.loaded[file] {
		return err
	}
	l.loaded[file] = true
	data, err := l.read(file)
	if err != nil {
		return err
	}
	current := &mtlMaterial{} // takes any statements before the first newmtl
	return eachStatement(plainText(data), func(keyword, rest string) error {
		var fault error
		switch lower := strings.ToLower(keyword); {
		case lower == "newmtl":
			if l.materials[nameIn(rest)] != nil {
				fault = fmt.Errorf("%.80q is defined twice, and the last is used", nameIn(rest))
			}
			current = &mtlMaterial{material: plainMaterial}
			l.materials[nameIn(rest)] = current
		case isDrawnMap(lower):
			fault = l.setMap(current, lower, rest, file)
		default:
			fault = current.setColor(lower, rest)
		}
		if fault != nil {
			l.warn(fmt.Sprintf("%s in %s: %v", keyword, name, fault))
		}
		return nil
	})
}

func (m *mtlMaterial) setColor(keyword, rest string) error {
	switch keyword {
	case "kd":
		return parseChannels(rest, m.color[:3], 1)
	case "ke":
		return parseChannels(rest, m.finish.Glow[:], brightest)
	case "d":
		err := parseChannels(strings.TrimPrefix(strings.TrimSpace(rest), "-halo"), m.color[3:], 1)
		m.hasOpacity = m.hasOpacity || err == nil
		return err
	case "tr":
		var transparency [3]float32
		err := parseChannels(rest, transparency[:], 1)
		// Some exporters write Tr 1 for a solid, and nobody exports what cannot be seen.
		if err == nil && !m.hasOpacity && transparency[0] < 1 {
			m.color[3] = 1 - transparency[0]
		}
		return err
	}
	return nil
}

func (l *materialLibrary) setMap(m *mtlMaterial, keyword, rest string, namedIn vfs.File) error {
	name, sampler, tiling := parseMap(rest)
	image, err := l.texture(namedIn, name)
	switch finish := &m.finish; keyword {
	case "map_kd":
		m.texture, finish.Sampler, finish.Tiling = image, sampler, tiling
	case "map_d":
		finish.Mask, finish.MaskSampler, finish.MaskTiling = image, sampler, tiling
	case "map_ke":
		finish.GlowTexture, finish.GlowSampler, finish.GlowTiling = image, sampler, tiling
		m.lacksGlowTexture = image == nil
	}
	return err
}

// parseChannels reads a number for each channel, or one for all. It changes nothing if it fails.
func parseChannels(rest string, channels []float32, most float32) error {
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
		channels[i] = min(max(n[i%count], 0), most)
	}
	return nil
}

func (l *materialLibrary) texture(namedIn vfs.File, name string) (*Texture, error) {
	if name == "" {
		return nil, errors.New("no file is named")
	}
	file, err := l.locate(namedIn, name)
	if err != nil {
		return nil, fmt.Errorf("texture %w", err)
	}
	if l.textures[file] == nil {
		l.textures[file] = &Texture{File: file}
	}
	return l.textures[file], nil
}

func (l *materialLibrary) find(name string) material {
	defined, ok := l.materials[name]
	if !ok {
		if name != "" && !l.incomplete {
			l.warn(fmt.Sprintf("material %.80q is not defined", name))
		}
		return plainMaterial
	}
	found := defined.material
	// Maya writes a black Kd beside a texture, meaning that the texture replaces it.
	if found.texture != nil && [3]float32(found.color[:3]) == [3]float32{} {
		copy(found.color[:3], white[:])
	}
	if found.finish.GlowTexture != nil && found.finish.Glow == [3]float32{} {
		copy(found.finish.Glow[:], white[:])
	}
	// The colour is usually white, and without its image would flood the whole part.
	if defined.lacksGlowTexture {
		found.finish.Glow = [3]float32{}
	}
	return found
}
