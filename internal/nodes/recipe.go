package nodes

import (
	"bytes"
	"crypto/sha256"
	byteorder "encoding/binary"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"mote/internal/effect"
	"mote/internal/mesh"
)

// Digest is a SHA-256 hash.
type Digest = [sha256.Size]byte

// Recipe identifies all that decides one system's particles, and nothing else: no look, and no system that does not
// lead to it. It is made from the graph and not from the kernels, because cache files hold it, and must stay good
// when the compiler improves. So what goes into it for an existing effect can never change.
type Recipe struct {
	digest  Digest // of all but the tracks' content
	tracks  []track
	prewarm float64 // seconds
}

// track is something that changes along the timeline, such as keys. It returns a hash of all that decides its
// values up to a time of the timeline, which may be negative or infinite. Any goroutine may call it, and often.
type track func(seconds float64) Digest

// Until is the same for two recipes only if they give the same particles up to a time, which includes the prewarm.
func (r Recipe) Until(seconds float64) Digest {
	digest := r.digest
	for _, until := range r.tracks {
		next := until(seconds - r.prewarm)
		digest = sha256.Sum256(append(digest[:], next[:]...))
	}
	return digest
}

// digester hashes one system's nodes, each once.
type digester struct {
	c      *compiler
	known  map[*node]Digest
	tracks map[string]track
}

// follow makes the system depend on a track, and returns the text that stands for it in a node's hash.
// One name means one track throughout the effect.
func (d digester) follow(name string, build func() track) string {
	if d.tracks[name] == nil {
		d.tracks[name] = build()
	}
	return fmt.Sprintf("track %q", name)
}

func (c *compiler) recipes() []Recipe {
	digesters, own := make([]digester, len(c.systems)), make([][]byte, len(c.systems))
	for i, s := range c.systems {
		digesters[i] = digester{c, map[*node]Digest{}, map[string]track{}}
		own[i] = fmt.Appendf(nil, "%x", digesters[i].node(s.node))
		if s.node.muted {
			own[i] = append(own[i], " muted"...)
		}
		for _, origin := range s.origins {
			own[i] = fmt.Appendf(own[i], " %x", origin.stream)
		}
	}
	for _, spawner := range c.spawners {
		target := c.target(spawner).index
		own[target] = fmt.Appendf(own[target], " %x", digesters[target].content(spawner))
	}
	digests := make([]Digest, len(own))
	for i := range own {
		digests[i] = sha256.Sum256(own[i])
	}
	recipes := make([]Recipe, len(c.systems))
	for i, ancestors := range c.effect.Plan.Ancestors() {
		var theirs [][]byte
		tracks := maps.Clone(digesters[i].tracks)
		for _, ancestor := range ancestors {
			theirs = append(theirs, digests[ancestor][:])
			maps.Copy(tracks, digesters[ancestor].tracks)
		}
		for _, name := range slices.Sorted(maps.Keys(tracks)) {
			recipes[i].tracks = append(recipes[i].tracks, tracks[name])
		}
		recipes[i].prewarm = float64(c.effect.Prewarm) / c.doc.FPS
		slices.SortFunc(theirs, bytes.Compare)
		recipes[i].digest = sha256.Sum256(fmt.Appendf(nil, "%v %d %d %x %x", c.doc.FPS, c.doc.Seed, c.effect.Prewarm, digests[i], theirs))
	}
	return recipes
}

// node is what a node means to the particles that it acts on. What a spawner makes is no concern of theirs.
func (d digester) node(n *node) Digest {
	digest, known := d.known[n]
	switch {
	case known:
	case n.def.spawner != nil:
		digest = sha256.Sum256(fmt.Appendf(nil, "%s %x", n.def.Name, n.stream))
	default:
		digest = d.content(n)
	}
	d.known[n] = digest
	return digest
}

// content leaves out the inputs that are at their defaults, so that a node type can gain new ones.
func (d digester) content(n *node) Digest {
	var lines []string
	if t := n.def.table; t != nil {
		lines = append(lines, d.follow("script "+t.name, func() track { return t.track(d.c.doc.FPS) }))
	}
	for in, bound := range n.inputs {
		atDefault := len(bound.links) == 0 && in.Unset == "" && bound.literal.Equal(in.Default)
		if !atDefault && in.Kind != Keys && in != systemInputs.renderers.Input && in.Kind != SystemID {
			lines = append(lines, fmt.Sprintf("%q %s", in.Name, d.binding(in, bound)))
		}
		if n.def.Name == "" {
			lines = append(lines, fmt.Sprint("inlet ", in.Kind, in.Min, in.Max))
		}
	}
	for _, in := range n.def.Inputs {
		if in.Kind == Formula || in.Kind == Text {
			lines = append(lines, d.mentions(n, socket{in}.of(n).Text)...)
		}
		if in.Kind == Keys && n.def.Name == KeyframesType {
			lines = append(lines, d.follow("keys of "+n.identity, func() track {
				return readKeyframes(socket{in}.of(n), socket{n.def.Input("interpolation")}.of(n).Text).track()
			}))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(n.attributes)) {
		lines = append(lines, fmt.Sprintf("attribute %q %s", name, d.binding(attributeInput(name), n.attributes[name])))
	}
	slices.Sort(lines)
	return sha256.Sum256(fmt.Appendf(nil, "%s %x %q", n.def.Name, n.stream, slices.Compact(lines)))
}

func (d digester) binding(in *Input, bound *binding) string {
	switch {
	case len(bound.links) > 0:
		var text []byte
		for _, l := range bound.links {
			text = fmt.Appendf(text, "%x.%d ", d.node(l.node), l.output)
		}
		return string(text)
	case in.Kind == MeshPath && bound.mesh != nil:
		return fmt.Sprintf("mesh %x", bound.mesh.digest())
	}
	return bound.literal.String()
}

var namePattern = regexp.MustCompile(`(inputs\s*\.\s*)?([\pL\pN_$]+)`)

// mentions lists the parameters and the group's inputs that a text may name.
func (d digester) mentions(n *node, text string) (lines []string) {
	for _, match := range append(namePattern.FindAllStringSubmatch(text, -1), []string{text, "", text}) {
		name := match[2]
		if parameter, ok := d.c.doc.Parameters[name]; ok && match[1] == "" {
			lines = append(lines, d.parameter(name, parameter))
		}
		if match[1] == "" {
			continue
		}
		if bound, _ := n.space.argument(name); bound != nil {
			lines = append(lines, fmt.Sprintf("argument %q %s", name, d.binding(n.space.owner.def.Input(name), bound)))
		}
	}
	return lines
}

func (d digester) parameter(name string, parameter effect.Parameter) string {
	if !parameter.IsKeyed() {
		return fmt.Sprintf("parameter %q %s", name, parameter.Value)
	}
	return d.follow("parameter "+name, func() track { return readKeyframes(parameter.Keys, parameter.Interpolation).track() })
}

func digestOfMesh(m *mesh.Mesh) Digest {
	h, data := sha256.New(), []byte(nil)
	for triangles := range slices.Chunk(m.Triangles, 1<<10) {
		data = data[:0]
		for _, corners := range triangles {
			for _, corner := range corners {
				for _, x := range m.Positions[corner] {
					data = byteorder.LittleEndian.AppendUint32(data, math.Float32bits(x))
				}
			}
		}
		h.Write(data)
	}
	return Digest(h.Sum(nil))
}
