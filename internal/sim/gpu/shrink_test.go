package gpu

import (
	"slices"
	"testing"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/sim/plan"
	"mote/internal/slack"
)

// Every five seconds a shell spawns a brief crowd. A trickle joins the same system, so survivors are left in far slots.
const bursting = `{"format": 1, "duration": 30, "nodes": {
	"shell": {"type": "emitter.point", "inputs": {"rate": 0.2, "lifetime": 0.05}},
	"crowd": {"type": "emitter.point", "inputs": {"batch": 30000, "lifetime": 0.1, "speed": 1}},
	"spawn": {"type": "action.spawn", "inputs": {"system": "all", "emitter": {"link": "crowd"}}},
	"burst": {"type": "event.death", "inputs": {"actions": [{"link": "spawn"}]}},
	"shells": {"type": "system", "inputs": {"emitters": [{"link": "shell"}], "behaviors": [{"link": "burst"}]}},
	"trickle": {"type": "emitter.point", "inputs": {"rate": 100, "lifetime": 4, "speed": 1}},
	"dot": {"type": "render.billboard"},
	"all": {"type": "system", "inputs": {"emitters": [{"link": "trickle"}], "renderers": [{"link": "dot"}]}}}}`

func bytesOf(buffers ...buffer) (sum int) {
	for _, b := range buffers {
		var size int32
		gl.BindBuffer(gl.COPY_READ_BUFFER, uint32(b))
		gl.GetBufferParameteriv(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE, &size)
		sum += int(size)
	}
	return sum
}

func bytesOfStorage(all []*storage) (sum int) {
	for _, s := range all {
		sum += bytesOf(s.banks...)
	}
	return sum
}

// twins are two engines of one effect, of which the second never shrinks.
type twins struct {
	*testing.T
	shrinking, steady *engine
	layers            []look.Layer
}

func newTwins(t *testing.T, d *Device, e *compile.Effect) twins {
	t.Helper()
	open := func() *engine {
		opened, _ := must(d.NewEngine(e.Plan, plan.Pushes{})).(*engine)
		t.Cleanup(opened.Close)
		return opened
	}
	return twins{t, open(), open(), e.Look.Layers}
}

func (w twins) step() {
	w.Helper()
	clear(w.steady.slack)
	for _, e := range []*engine{w.shrinking, w.steady} {
		if err := e.Step(1); err != nil {
			w.Fatal(err)
		}
	}
}

func (w twins) wantAlike() {
	w.Helper()
	var got, want runner.Frame
	must(w.shrinking.Records(w.layers, &got.Device))
	must(w.steady.Records(w.layers, &want.Device))
	if want := recordsOf(&want); len(want) == 0 || !slices.Equal(recordsOf(&got), want) {
		w.Errorf("at step %d, shrinking has changed the particles", w.steady.host.Clock.Step)
	}
}

func TestBuffersShrinkAfterABurstButNotBetweenRepeatedOnes(t *testing.T) {
	compiled, problems := compile.Compile(nodes.All, must(effect.Parse("bursting", []byte(bursting))), compile.Options{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	w := newTwins(t, openDevice(t), compiled)
	e := w.shrinking
	var output look.DeviceRecords
	sizesAfter := func(steps int) [4]int {
		for range steps {
			w.step()
			must(e.Records(w.layers, &output))
		}
		w.wantAlike()
		return [...]int{bytesOfStorage(e.particles), bytesOfStorage(e.backups), bytesOf(e.queueBuffer), bytesOf(buffer(output.Buffer))}
	}
	large, small := sizesAfter(20), sizesAfter(slack.LeastWait)
	for i, name := range [...]string{"particles", "backups", "queues", "records"} {
		if small[i] > large[i]/4 {
			t.Errorf("the %s went from %d bytes to %d", name, large[i], small[i])
		}
	}
	again := sizesAfter(300 - slack.LeastWait)
	if later := sizesAfter(270); again[0] < large[0] || later != again {
		t.Errorf("the second burst took %d bytes, and before the third they are %d", again, later)
	}
}

func TestShrinkingKeepsParticlesThatSpawnAndTheirAttributes(t *testing.T) {
	w := newTwins(t, openDevice(t), example(t, "fireworks"))
	for range 150 {
		w.step()
	}
	e := w.shrinking
	if err := e.Wait(); err != nil {
		t.Fatal(err)
	}
	const ample = 1 << 17
	for i := range e.types {
		e.wanted.slots[i] = ample
	}
	if err := e.grow(); err != nil {
		t.Fatal(err)
	}
	// This spares the test most of the wait.
	clear(e.slack)
	for i := range e.types * (slack.LeastWait - 2) {
		e.slack[i%e.types].Note(0, ample, leastRoom)
	}
	for range 20 {
		w.step()
	}
	if slots := slices.Max(e.room.slots); slots >= ample {
		t.Errorf("there are still %d slots", slots)
	}
	w.wantAlike()
}
