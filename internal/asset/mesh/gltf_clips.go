package mesh

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"mote/internal/asset/rig"
	"mote/internal/sysmem"
)

// gltfName forgives a name that is no text, since nothing else depends on it.
type gltfName string

func (n *gltfName) UnmarshalJSON(text []byte) error {
	if text[0] != '"' {
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

type gltfAnimation struct {
	Name     gltfName
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
	Samplers []gltfKeys
}

type gltfKeys struct {
	Input, Output int
	Interpolation string
}

var (
	gltfPaths = map[string]struct {
		path rig.Path
		kind string
	}{
		"translation": {rig.Move, "VEC3"}, "rotation": {rig.Turn, "VEC4"},
		"scale": {rig.Scale, "VEC3"}, "weights": {rig.Weights, "SCALAR"},
	}
	gltfInterpolations = map[string]rig.Interpolation{
		"": rig.Linear, "LINEAR": rig.Linear, "STEP": rig.Step, "CUBICSPLINE": rig.Cubic,
	}
)

// clipReader reads each accessor once, since channels share them.
type clipReader struct {
	*rigger
	numbers map[int][]float32
}

// readClips keeps a clip's fault for whoever plays it, since the model and its other clips are usable without it.
func (g *rigger) readClips() {
	r, taken := clipReader{g, map[int][]float32{}}, map[string]bool{"": true}
	for i, text := range g.file.Animations {
		var spec gltfAnimation
		clip := &rig.Clip{Fault: json.Unmarshal(text, &spec)}
		if clip.Fault == nil {
			clip.Fault = r.readChannels(&spec, clip)
		}
		clip.Name = string(spec.Name)
		if clip.Name == "" {
			clip.Name = fmt.Sprintf("clip %d", i+1)
		}
		for taken[clip.Name] {
			clip.Name += fmt.Sprintf(" (%d)", i+1)
		}
		g.Clips, taken[clip.Name] = append(g.Clips, clip), true
	}
}

// readChannels passes over those that an extension aims at something else, such as a material.
func (r clipReader) readChannels(spec *gltfAnimation, clip *rig.Clip) error {
	for i, entry := range spec.Channels {
		aim, known := gltfPaths[entry.Target.Path]
		if !known || entry.Target.Node == nil {
			continue
		}
		channel := rig.Channel{Path: aim.path, Width: componentCounts[aim.kind]}
		keys, err := element(spec.Samplers, "sampler", entry.Sampler)
		if err == nil {
			err = r.aim(&channel, *entry.Target.Node)
		}
		if err == nil && channel.Width == 0 {
			continue
		}
		if err == nil {
			err = r.readKeys(&channel, keys, aim.kind)
		}
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		clip.Channels = append(clip.Channels, channel)
		clip.Duration = max(clip.Duration, float64(channel.Times[len(channel.Times)-1]))
	}
	return nil
}

// aim leaves a channel of weights with no width if its node has no morph targets.
func (r clipReader) aim(channel *rig.Channel, index int) error {
	node, err := element(r.file.Nodes, "node", index)
	if err != nil {
		return err
	}
	if channel.Path != rig.Weights {
		channel.Target = r.boneOf[index]
		if r.Bones[channel.Target].Fixed != nil {
			return fmt.Errorf("node %d is given as a matrix, which cannot be animated", index)
		}
		return nil
	}
	if _, known := r.morphs[index]; !known && node.Mesh != nil {
		spec, err := element(r.file.Meshes, "mesh", *node.Mesh)
		if err != nil {
			return err
		}
		count := 0
		for _, p := range spec.Primitives {
			count = max(count, len(p.Targets))
		}
		rest := make([]float64, count)
		copy(rest, r.file.restWeights(index, *node.Mesh))
		r.morphs[index], r.Morphs = rig.Span{First: uint32(len(r.Morphs)), Count: uint32(count)}, append(r.Morphs, rest...)
	}
	channel.Target, channel.Width = int(r.morphs[index].First), int(r.morphs[index].Count)
	return nil
}

func (r clipReader) readKeys(channel *rig.Channel, keys *gltfKeys, kind string) (err error) {
	interpolation, known := gltfInterpolations[keys.Interpolation]
	if !known {
		return fmt.Errorf("the interpolation %.40q is unknown", keys.Interpolation)
	}
	channel.Interpolation = interpolation
	channel.Times, err = r.read(keys.Input, "SCALAR")
	if err != nil {
		return err
	}
	if len(channel.Times) == 0 || !slices.IsSorted(channel.Times) {
		return errors.New("it needs keys whose times increase")
	}
	channel.Values, err = r.read(keys.Output, kind)
	wanted := len(channel.Times) * channel.Width
	if interpolation == rig.Cubic {
		wanted *= 3
	}
	if err == nil && len(channel.Values) != wanted {
		return fmt.Errorf("its %d keys need %d numbers, and have %d", len(channel.Times), wanted, len(channel.Values))
	}
	return err
}

func (r clipReader) read(index int, kind string) ([]float32, error) {
	values, err := r.file.accessor(index, kind)
	if err != nil {
		return nil, err
	}
	if known := r.numbers[index]; known != nil {
		return known, nil
	}
	const worthChecking = 1 << 16 // a character has thousands of small accessors
	count := values.count * values.components
	if count > worthChecking {
		if err := sysmem.Check(4 * int64(count)); err != nil {
			return nil, err
		}
	}
	numbers := make([]float32, 0, count)
	for i := range values.count {
		value := values.at(i)
		for _, x := range value[:values.components] {
			numbers = append(numbers, float32(x))
		}
	}
	if !finite(numbers...) {
		return nil, fmt.Errorf("accessor %d holds a number that is not finite", index)
	}
	r.numbers[index] = numbers
	return numbers, nil
}
