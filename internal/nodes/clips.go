package nodes

import (
	"mote/internal/asset"
	"mote/internal/asset/rig"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/skin"
	"mote/internal/kernel"
)

// clipInputs play one of a mesh's clips.
type clipInputs struct {
	name lower.TextInput
	time lower.FloatInput
}

// clipSockets declares `animation` and `animation_time`, for a node that has the input `mesh`.
func clipSockets(n *definition, timeOptions ...schema.Option) clipInputs {
	options := append([]schema.Option{unit("s"), slider(0, 10), optional("`t`"), schema.Wraps, schema.Extra}, timeOptions...)
	return clipInputs{
		n.Text(schema.ClipInput, "", "The name of one of the mesh's clips. With none, it stands in its rest pose.", schema.Extra),
		n.Float("animation_time", 0, "The time within the clip, which loops.", options...),
	}
}

// clip returns nil if none is chosen or there is no mesh, or after reporting that the mesh has no such clip.
func (in clipInputs) clip(p *particle, m *asset.Mesh) *rig.Clip {
	name := in.name.At(p)
	if name == "" || m == nil || m == asset.PlaceholderMesh() {
		return nil
	}
	clip, err := m.Mesh.Rig.Clip(name)
	if err != nil {
		p.Fail(in.name.Input, err.Error())
	}
	return clip
}

// track returns the chosen clip as a table, or nil as clip does.
func (in clipInputs) track(p *particle, m *asset.Mesh) *rig.Track {
	clip := in.clip(p, m)
	if clip == nil {
		return nil
	}
	track, err := m.Mesh.Rig.Track(clip)
	if err != nil {
		p.Fail(in.name.Input, err.Error())
	}
	return track
}

// seconds is the time before it loops. It may be wide.
func (in clipInputs) seconds(p *particle) kernel.Float { return in.time.Or(p, p.Time) }

// moment finds the particle's time in a track.
func (in clipInputs) moment(p *particle, track *rig.Track) skin.Moment {
	return skin.At(p.Node.ID+".animation", track, in.seconds(p))
}

// gameSwitch declares `posed_by_game`, and returns what reads it.
func gameSwitch(n *definition) func(p *particle) bool {
	in, on := fixedSwitch(n, schema.GamePoseInput, false, "Lets a game place the bones. Until it does, they follow `animation`.")
	in.Extra = true
	return on
}
