package hash

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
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
	c      *lower.Compiler
	known  map[*resolve.Node]Digest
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

// Recipes returns each system's recipe, once the compiler has generated the program.
func Recipes(c *lower.Compiler) []Recipe {
	digesters, own := make([]digester, len(c.Systems)), make([][]byte, len(c.Systems))
	for i, s := range c.Systems {
		digesters[i] = digester{c, map[*resolve.Node]Digest{}, map[string]track{}}
		own[i] = fmt.Appendf(nil, "%x", digesters[i].node(s.Node))
		if s.Node.Muted {
			own[i] = append(own[i], " muted"...)
		}
		for _, origin := range s.Origins {
			own[i] = fmt.Appendf(own[i], " %x", origin.Stream)
		}
	}
	for _, spawner := range c.Spawners {
		target := c.Target(spawner).Index
		own[target] = fmt.Appendf(own[target], " %x", digesters[target].content(spawner))
	}
	// In a crowd, the size of a grid's cells decides which neighbours are seen.
	for i, grids := range c.Program.Plan.GridsByType() {
		radii := make([]float32, len(grids))
		for j, g := range grids {
			radii[j] = g.Radius
		}
		slices.Sort(radii)
		for _, radius := range radii {
			own[i] = fmt.Appendf(own[i], " grid %v", radius)
		}
	}
	digests := make([]Digest, len(own))
	for i := range own {
		digests[i] = sha256.Sum256(own[i])
	}
	recipes := make([]Recipe, len(c.Systems))
	for i, ancestors := range c.Program.Plan.Ancestors() {
		var theirs [][]byte
		tracks := maps.Clone(digesters[i].tracks)
		for _, ancestor := range ancestors {
			theirs = append(theirs, digests[ancestor][:])
			maps.Copy(tracks, digesters[ancestor].tracks)
		}
		for _, name := range slices.Sorted(maps.Keys(tracks)) {
			recipes[i].tracks = append(recipes[i].tracks, tracks[name])
		}
		recipes[i].prewarm = float64(c.Program.Prewarm) / c.Doc.FPS
		slices.SortFunc(theirs, bytes.Compare)
		text := fmt.Appendf(nil, "%v %d %d %x %x", c.Doc.FPS, c.Doc.Seed, c.Program.Prewarm, digests[i], theirs)
		recipes[i].digest = sha256.Sum256(text)
	}
	return recipes
}

// node hashes a node as it affects the particles that it acts on. A spawner's inputs affect only the particles that it makes.
func (d digester) node(n *resolve.Node) Digest {
	digest, known := d.known[n]
	switch {
	case known:
	case lower.CodeOf(n).Spawner != nil:
		digest = sha256.Sum256(fmt.Appendf(nil, "%s %x", n.Type.Name, n.Stream))
	default:
		digest = d.content(n)
	}
	d.known[n] = digest
	return digest
}

// content hashes a node with its inputs. It leaves out those at their defaults, so that a node type can gain new ones.
func (d digester) content(n *resolve.Node) Digest {
	var lines []string
	if t := n.Table; t != nil {
		lines = append(lines, d.follow("script "+t.Name, func() track { return scriptTrack(t, d.c.Doc.FPS) }))
	}
	if s := d.c.Searched(n); s != nil {
		lines = append(lines, fmt.Sprintf("searches %x", s.Node.Stream))
	}
	for in, bound := range n.Inputs {
		atDefault := len(bound.Links) == 0 && in.Unset == "" && bound.Literal.Equal(in.Default)
		if !atDefault && in.Kind != schema.Keys && in != lower.SystemInputs.Renderers.Input && in.Kind != schema.SystemID {
			lines = append(lines, fmt.Sprintf("%q %s", in.Name, d.binding(in, bound)))
		}
		// This node passes a value into a group. Its text, like all here, is in stored caches.
		if n.Type.Name == "" {
			lines = append(lines, fmt.Sprint("inlet ", in.Kind, in.Min, in.Max))
		}
	}
	for _, in := range n.Type.Inputs {
		if in.Kind == schema.Formula || in.Kind == schema.Text {
			lines = append(lines, d.mentions(n, n.Literal(in).Text)...)
		}
		if bound := n.Inputs[in]; in.Kind == schema.MeshPath && bound != nil && bound.Mesh != nil && readsRig(n) {
			lines = append(lines, fmt.Sprintf("rig %x", bound.Mesh.Mesh.Rig.Digest()))
		}
		if in.Kind == schema.Keys && n.Type.Name == schema.KeyframesType {
			lines = append(lines, d.follow("keys of "+n.Identity, func() track {
				return keyTrack(schema.ReadKeyframes(n.Literal(in), n.Literal(n.Type.Input("interpolation")).Text))
			}))
		}
	}
	if reads := lower.CodeOf(n).Reads; reads != nil && reads(n) != "" {
		lines = append(lines, reads(n))
	}
	for _, name := range slices.Sorted(maps.Keys(n.Attributes)) {
		lines = append(lines, fmt.Sprintf("attribute %q %s", name, d.binding(schema.AttributeInput(name), n.Attributes[name])))
	}
	slices.Sort(lines)
	return sha256.Sum256(fmt.Appendf(nil, "%s %x %q", n.Type.Name, n.Stream, slices.Compact(lines)))
}

// readsRig reports whether a node names a clip or a bone of its mesh, or lets a game pose it.
func readsRig(n *resolve.Node) bool {
	return slices.ContainsFunc(n.Type.Inputs, func(in *schema.Input) bool {
		return (in.Name == schema.ClipInput || in.Name == schema.BoneInput) && n.Literal(in).Text != "" ||
			in.Name == schema.GamePoseInput && n.Inputs[in] != nil
	})
}

func (d digester) binding(in *schema.Input, bound *resolve.Binding) string {
	switch {
	case len(bound.Links) > 0:
		var text []byte
		for _, l := range bound.Links {
			text = fmt.Appendf(text, "%x.%d ", d.node(l.Node), l.Output)
		}
		return string(text)
	case in.Kind == schema.MeshPath && bound.Mesh != nil:
		return fmt.Sprintf("mesh %x", bound.Mesh.Digest())
	case in.Kind == schema.ImagePath && bound.Image != nil:
		return fmt.Sprintf("image %x", bound.Image.Digest())
	}
	return bound.Literal.String()
}

var namePattern = regexp.MustCompile(`(inputs\s*\.\s*)?([\pL\pN_$]+)`)

// mentions lists the parameters and the group's inputs that a text may name.
func (d digester) mentions(n *resolve.Node, text string) (lines []string) {
	for _, match := range append(namePattern.FindAllStringSubmatch(text, -1), []string{text, "", text}) {
		name := match[2]
		if parameter, ok := d.c.Doc.Parameters[name]; ok && match[1] == "" {
			lines = append(lines, d.parameter(name, parameter))
		}
		if match[1] == "" {
			continue
		}
		if bound, _ := n.Space.Argument(name); bound != nil {
			lines = append(lines, fmt.Sprintf("argument %q %s", name, d.binding(n.Space.Owner.Type.Input(name), bound)))
		}
	}
	return lines
}

func (d digester) parameter(name string, parameter effect.Parameter) string {
	if !parameter.IsKeyed() {
		return fmt.Sprintf("parameter %q %s", name, parameter.Value)
	}
	return d.follow("parameter "+name, func() track {
		return keyTrack(schema.ReadKeyframes(parameter.Keys, parameter.Interpolation))
	})
}
