package rework

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/session"
)

// anyEdit returns a random edit of any kind, which may well break the effect.
func anyEdit(random *rand.Rand, g Graph) (effect.Edit, error) {
	id, other, ids := one(random, g.IDs()), one(random, g.IDs()), some(random, g.Document)
	ids = ids[:min(len(ids), 4)]
	input, parameter := "rate", one(random, append(sorted(g.Parameters), "power"))
	if in := one(random, g.describe(g.Nodes, id).Inputs); in != nil {
		input = in.Name
	}
	x := float64(random.IntN(50) + 1)
	value, t := one(
		random,
		[]effect.Value{effect.NumberOf(x), effect.NumbersOf(x, 1, 2), effect.BoolOf(true)},
	), one(
		random,
		nodes.Types(),
	)
	switch random.IntN(8) {
	case 0, 1:
		return reshape(random, g)
	case 2:
		edit, _ := g.Duplicate([2]float64{x, x}, ids...)
		if random.IntN(2) == 0 {
			edit, _ = g.Paste(Graph{Document: g.Copy(ids...)}, [2]float64{x, 0})
		}
		return edit, nil
	case 4:
		return anyFrameEdit(random, g.Frames, x), nil
	case 3:
		if group := g.Groups[g.Inside]; group != nil && len(group.Inputs) > 0 && len(group.Outputs) > 0 {
			in, out := one(random, group.Inputs).Name, one(random, group.Outputs).Name
			switch random.IntN(3) {
			case 0:
				return g.RenameInput(in, in+"x")
			case 1:
				return g.RenameOutput(out, out+"x")
			}
			return one(random, []effect.Edit{g.RemoveInput(in), g.RemoveOutput(out)}), nil
		}
	}
	return one(random, []effect.Edit{
		effect.AddNode(
			g.FreeID("new"),
			effect.Node{Type: t.Name},
		),
		effect.DeleteNodes(id),
		effect.SetType(one(random, sorted(g.pick(ids))), t.Name),
		effect.MoveNodes(map[string][2]float64{id: {x, -x}}),
		effect.SetInput(id, input, value),
		effect.ResetInput(id, input),
		effect.Connect(id, input, other),
		effect.ConnectList(id, input, other),
		effect.Disconnect(id, input, other),
		effect.SetAttribute(
			id,
			"heat",
			value,
		),
		effect.RemoveAttribute(id, "heat"),
		effect.SetMuted(x > 20, ids...),
		effect.SetSolo(x > 20, ids...),
		effect.SetTiming(x, 1),
		effect.SetPrewarm(x),
		effect.SetSeed(int64(x)),
		effect.SetCache(effect.Cache{Tolerance: x, MaxGap: 2}),
		effect.SetCamera(new(effect.DefaultCamera())),
		effect.SetCamera(nil),
		effect.RemoveParameter(parameter),
		effect.SetParameter("free", value),
		effect.SetParameterKeys("free", effect.KeysOf(effect.Key{Time: x, Value: value}), "step"),
		session.ChangeParameter(parameter, parameter+"x", effect.Parameter{Value: value}),
	}), nil
}

// anyFrameEdit adds, changes or removes a comment frame.
func anyFrameEdit(random *rand.Rand, frames []effect.Frame, x float64) effect.Edit {
	frames = slices.Clone(frames)
	frame := effect.Frame{
		Title: fmt.Sprintf("a \"note\" %v", x),
		At:    [2]float64{x, -x},
		Size:  [2]float64{100 + x, 100},
		Color: one(random, []string{"", "red"}),
	}
	switch i := random.IntN(len(frames) + 1); {
	case i == len(frames):
		frames = append(frames, frame)
	case random.IntN(2) == 0:
		frames[i] = frame
	default:
		frames = slices.Delete(frames, i, i+1)
	}
	return effect.SetFrames("Change frames", frames)
}

func TestAnyEditsUndoneRestoreTheDocument(t *testing.T) {
	all := examples()
	for seed, name := range sorted(all) {
		random, history := rand.New(rand.NewPCG(uint64(seed), 9)), effect.NewHistory(parse(t, all[name]))
		// Kept as text, so that an edit which changed a shared node in place would show.
		saved := [][]byte{history.Document().Marshal()}
		for range 60 {
			history.Enter(one(random, append(sorted(history.Document().Groups), "")))
			before := history.Document()
			for range 1 + random.IntN(2) {
				if edit, err := anyEdit(random, Graph{Document: history.Graph()}); err == nil {
					history.Continue(edit)
				}
			}
			history.EndGesture()
			if history.Document() != before {
				saved = append(saved, history.Document().Marshal())
				parse(t, string(saved[len(saved)-1]))
			}
		}
		if len(saved) < 30 {
			t.Fatalf("%s: only %d steps", name, len(saved))
		}
		expect := func(step int) {
			if now := history.Document().Marshal(); !bytes.Equal(now, saved[step]) {
				t.Fatalf("%s: step %d was\n%s\nand is now\n%s", name, step, saved[step], now)
			}
		}
		for step := len(saved) - 2; step >= 0; step-- {
			history.Undo()
			expect(step)
		}
		if _, more := history.UndoLabel(); more || history.Dirty() {
			t.Fatalf("%s is not as it was opened", name)
		}
		for step := 1; step < len(saved); step++ {
			history.Redo()
			expect(step)
		}
	}
}
