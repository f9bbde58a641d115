package timeline

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"mote/internal/cache"
	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/program"
	"mote/internal/runner"
	"mote/internal/sim"
)

// Baked is an effect read from a .motecache. What the file does not hold is simulated: the times between frames, and
// whatever needs an attribute that it lacks. One goroutine at a time may use it.
type Baked struct {
	// Simulate starts the exact run, at most once. Unless it is replaced, that is on the CPU.
	Simulate func() (runner.FrameReader, error)

	effect    *compile.Effect
	file      *os.File
	systems   []cache.System // by type
	lack      lack
	differing string // a system whose frames in the file are not the simulation's
	composer  *composer
	exact     runner.FrameReader
	own       *runner.Simulation // the one to close, if any
}

// lack is an attribute that an effect needs and its cache does not have. The zero value is none.
type lack struct {
	system, attribute string
	beyondLooks       bool // it is needed even where nothing is drawn
}

// OpenBaked refuses a cache that is damaged, or was baked from other particles than the effect's.
func OpenBaked(path string, e *compile.Effect, threads int) (*Baked, error) {
	b := &Baked{effect: e, composer: newComposer(threads)}
	b.Simulate = func() (runner.FrameReader, error) {
		b.own = runner.NewSimulation(e.Program, threads)
		return b.own, nil
	}
	if err := b.open(path); err != nil {
		b.Close()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func (b *Baked) open(path string) (err error) {
	b.file, err = os.Open(path)
	if err != nil {
		return err
	}
	info, err := b.file.Stat()
	if err != nil {
		return err
	}
	systems, err := cache.ReadFile(b.file, info.Size())
	if err != nil {
		return err
	}
	for i, t := range b.effect.Plan.Types {
		stale := func(cause string) error {
			return fmt.Errorf("the cache is stale for %s: system %q %s; bake it again", b.effect.File, t.Name, cause)
		}
		found := slices.IndexFunc(systems, func(s cache.System) bool { return s.Name == t.Name })
		if found < 0 || len(systems[found].Spans) == 0 {
			return stale("is not in it")
		}
		system := systems[found]
		// Keys that only matter after the baked end leave it good.
		if system.Fingerprint != recipeUntil(b.effect, i, system.Spans[len(system.Spans)-1].Last()-b.effect.Prewarm) {
			return stale("has changed since it was baked")
		}
		b.addSystem(system, cache.Layout(t.Attributes).Attributes, b.effect.Reports[i])
	}
	return nil
}

// addSystem completes a system's layout with the attributes that the effect needs and the file does not store.
func (b *Baked) addSystem(system cache.System, needed []sim.Attribute, report program.Report) {
	attributes := system.Layout.Attributes
	for _, a := range needed {
		stored := slices.IndexFunc(attributes, func(stored sim.Attribute) bool { return stored.Name == a.Name })
		lacking := stored < 0 && !a.Shared || stored >= 0 && attributes[stored].Kind != a.Kind
		if lacking && !b.lack.beyondLooks {
			reported := slices.ContainsFunc(a.Ports(), func(port string) bool {
				return slices.Contains(report.Kernel.Inputs, port)
			})
			b.lack = lack{system.Name, a.Name, reported || !a.Optional}
		}
		if stored < 0 {
			a.Shared = true
			attributes = append(attributes, a)
		}
	}
	system.Layout = sim.NewLayout(attributes)
	b.systems = append(b.systems, system)
}

// Warnings says so if the effect has been simulated, and the file lacks an attribute or has other particles.
func (b *Baked) Warnings() diag.Problems {
	var cause string
	switch {
	case b.differing != "":
		cause = fmt.Sprintf("its frames of system %q differ from the simulation, which gives the times between them; "+
			"it may be from an earlier Mote", b.differing)
	case b.exact == nil || b.lack == (lack{}):
		return nil
	case strings.HasPrefix(b.lack.attribute, "@"):
		cause = fmt.Sprintf("the cache lacks what the look of system %q needs, as it is from an earlier look "+
			"or an earlier Mote, so the effect was simulated", b.lack.system)
	default:
		cause = fmt.Sprintf("the cache lacks the attribute %q of system %q, so the effect was simulated",
			b.lack.attribute, b.lack.system)
	}
	return diag.Problems{{File: b.file.Name(), Cause: cause + "; bake it again", Warning: true}}
}

// compare notes a system whose frame in the file is visibly not the simulation's, as after a correction to Mote's motion.
func (b *Baked) compare(frame int) error {
	stored, err := b.Read(frame)
	if err != nil {
		return err
	}
	exact, err := b.exact.At(float64(frame) / b.effect.Plan.FPS)
	if err != nil {
		return err
	}
	const visible = 10 // tolerances
	for i, system := range b.systems {
		if !samePlaces(stored.Table(i), exact.Table(i), visible*cache.SpanAt(system.Spans, frame+b.effect.Prewarm).Tolerance) {
			b.differing = system.Name
		}
	}
	return nil
}

func samePlaces(a, b runner.Table, within float64) bool {
	if !slices.Equal(a.IDs, b.IDs) {
		return false
	}
	column := slices.IndexFunc(a.Columns, func(c runner.Column) bool { return c.Name == sim.Position })
	for row := range a.IDs {
		for axis := range 3 {
			const rounding = 1e-6
			x, y := a.Columns[column].Float(row, axis), b.Columns[column].Float(row, axis)
			if math.Abs(x-y) > within+rounding*math.Abs(x) {
				return false
			}
		}
	}
	return true
}

// Close ends its threads.
func (b *Baked) Close() {
	if b.own != nil {
		b.own.Close()
	}
	b.composer.close()
	_ = b.file.Close() // it was only read
}

// LastFrame is the last one that it holds.
func (b *Baked) LastFrame() int {
	if len(b.systems) == 0 {
		return b.effect.LastFrame
	}
	spans := b.systems[0].Spans
	return spans[len(spans)-1].Last() - b.effect.Prewarm
}

// Read returns any frame as the file has it, with defaults for what it lacks. That is valid until the next call.
func (b *Baked) Read(frame int) (runner.Snapshot, error) {
	data := make([]particleData, len(b.systems))
	for i, system := range b.systems {
		data[i] = particleData{span: cache.SpanAt(system.Spans, frame+b.effect.Prewarm), layout: system.Layout}
		if data[i].span == nil {
			return runner.Snapshot{}, b.endsBefore(float64(frame) / b.effect.Plan.FPS)
		}
	}
	snapshot, err := b.composer.compose(b.effect, clockAt(b.effect, frame, 0), data)
	if err != nil {
		err = fmt.Errorf("%s: %w", b.file.Name(), err)
	}
	return snapshot, err
}

func (b *Baked) endsBefore(seconds float64) error {
	end := float64(b.LastFrame()) / b.effect.Plan.FPS
	return fmt.Errorf("%s: the cache ends at %.6g s, and has nothing for %.6g s", b.file.Name(), end, seconds)
}

// locate returns the frame to read for a time, or else the simulation that gives it. Once that has started it gives
// frames too, so that a series of pictures does not alternate between two runs, which may be of different back ends.
func (b *Baked) locate(seconds float64, drawn bool) (frame int, exact runner.FrameReader, err error) {
	fps := b.effect.Plan.FPS
	frame, phase := sim.Locate(min(seconds, forever/fps), fps)
	if len(b.systems) > 0 && float64(frame)+phase > float64(b.LastFrame()) {
		return 0, nil, b.endsBefore(seconds)
	}
	if b.exact == nil && (phase > 0 || b.lack.beyondLooks || drawn && b.lack != (lack{})) {
		exact, err := b.Simulate()
		if err != nil {
			return 0, nil, err
		}
		b.exact = exact
		// Other commands read this effect's frames from the file, so the user is warned if the two differ.
		if b.lack == (lack{}) {
			err = b.compare(frame)
		}
		return frame, exact, err
	}
	return frame, b.exact, nil
}

// At implements runner.FrameReader.
func (b *Baked) At(seconds float64) (runner.Snapshot, error) {
	frame, exact, err := b.locate(seconds, false)
	if err != nil {
		return runner.Snapshot{}, err
	}
	if exact != nil {
		return exact.At(seconds)
	}
	return b.Read(frame)
}

// Visit implements runner.FrameReader.
func (b *Baked) Visit(seconds float64, use func(runner.Snapshot) error) error {
	frame, exact, err := b.locate(seconds, true)
	if err != nil {
		return err
	}
	if exact != nil {
		return exact.Visit(seconds, use)
	}
	snapshot, err := b.Read(frame)
	if err != nil {
		return err
	}
	return use(snapshot)
}

// DrawAt implements runner.FrameReader.
func (b *Baked) DrawAt(seconds float64, into *runner.Frame) error {
	frame, exact, err := b.locate(seconds, true)
	if err != nil {
		return err
	}
	if exact != nil {
		return exact.DrawAt(seconds, into)
	}
	snapshot, err := b.Read(frame)
	if err == nil {
		err = snapshot.CheckRecords(into)
	}
	if err == nil {
		snapshot.Draw(into)
	}
	return err
}
