package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/export/points"
)

// SystemsOption chooses whose points are written.
var SystemsOption = &Option{Name: "systems", Label: "Systems", Kind: Text,
	Help: "the ids of the systems to write, with commas between (default: all)"}

var (
	_ = register(&Format{
		Name: "ply", Label: "PLY points", Order: 50,
		Help:       "A file of points for each frame, for Blender and most 3D tools.",
		Extensions: []string{".ply"}, Sequence: true,
		Options: []*Option{FramesOption, SystemsOption},
		Write:   pointFiles(points.WritePLY),
	})
	_ = register(&Format{
		Name: "prt", Label: "Krakatoa PRT", Order: 51,
		Help:       "A file of points for each frame, for Krakatoa and tools that read its format.",
		Extensions: []string{".prt"}, Sequence: true,
		Options: []*Option{FramesOption, SystemsOption},
		Write:   pointFiles(points.WritePRT),
	})
	_ = register(&Format{
		Name: "pcache", Label: "Unity point cache", Order: 52,
		Help:       "A file of points for each frame, for Unity's VFX Graph.",
		Extensions: []string{".pcache"}, Sequence: true,
		Options: []*Option{FramesOption, SystemsOption},
		Write:   pointFiles(points.WritePCache),
	})
	_ = register(&Format{
		Name: "usd", Label: "USD points", Order: 53,
		Help:       "One text file with each system's points at every frame.",
		Extensions: []string{".usda", ".usd"},
		Options:    []*Option{FramesOption, SystemsOption},
		Write:      writeUSD,
	})
)

// chosenSystems returns indices of the plan's types: in the order asked for, or else all.
func (t *Task) chosenSystems() (chosen []int, err error) {
	var names []string
	for i, system := range t.Effect.Plan.Types {
		names, chosen = append(names, system.Name), append(chosen, i)
	}
	text := t.Text(SystemsOption)
	if text == "" {
		return chosen, nil
	}
	chosen = nil
	for pieces := strings.Split(text, ","); len(pieces) > 0; {
		// An id may itself hold commas, so the longest that matches is taken.
		index, count := -1, len(pieces)+1
		for index < 0 && count > 1 {
			count--
			name := strings.Join(pieces[:count], ",")
			index = slices.Index(names, name)
			if index < 0 {
				index = slices.Index(names, strings.TrimSpace(name))
			}
		}
		if index < 0 {
			return nil, fmt.Errorf("%s: %w", t.File, noSuchSystem(strings.TrimSpace(pieces[0]), names))
		}
		pieces = pieces[count:]
		if !slices.Contains(chosen, index) {
			chosen = append(chosen, index)
		}
	}
	return chosen, nil
}

func noSuchSystem(name string, names []string) error {
	if near, ok := effect.Nearest(name, names); ok {
		return fmt.Errorf("there is no system %q; did you mean %q?", name, near)
	}
	return fmt.Errorf("there is no system %q; the effect has %q", name, names)
}

// eachCloud calls do with a copy of each frame's points.
func (t *Task) eachCloud(do func(frame int, cloud points.Frame) error) error {
	chosen, err := t.chosenSystems()
	if err != nil {
		return err
	}
	return t.EachFrame(func(frame int) error {
		snapshot, err := t.Snapshot(frame)
		if err != nil {
			return err
		}
		cloud := make(points.Frame, len(chosen))
		for i, system := range chosen {
			if err := snapshot.CheckTable(system); err != nil {
				return err
			}
			cloud[i] = snapshot.Table(system)
		}
		return do(frame, cloud)
	})
}

func pointFiles(write func(io.Writer, points.Frame) error) func(*Task) error {
	return func(t *Task) error {
		return t.eachCloud(func(frame int, cloud points.Frame) error {
			return t.Go(func() error {
				return t.WriteFile(t.FramePath(frame), func(w io.Writer) error { return write(w, cloud) })
			})
		})
	}
}

// newSpool makes a scratch file that goes when the job ends.
func (t *Task) newSpool() (*os.File, error) {
	folder, err := t.Scratch()
	if err != nil {
		return nil, err
	}
	spool, err := os.Create(filepath.Join(folder, "spool"))
	if err != nil {
		return nil, err
	}
	t.closers = append(t.closers, func() { _ = spool.Close() })
	return spool, nil
}

func writeUSD(t *Task) error {
	spool, err := t.newSpool()
	if err != nil {
		return err
	}
	var stage *points.Stage
	turn := make(chan struct{})
	close(turn)
	err = t.eachCloud(func(_ int, cloud points.Frame) error {
		if stage == nil {
			stage = points.NewStage(cloud, t.First, t.Last, t.Document.FPS, spool)
		}
		mine, next := turn, make(chan struct{})
		turn = next
		return t.Go(func() error {
			defer close(next)
			samples := stage.Encode(cloud)
			select {
			case <-mine:
			case <-t.Context.Done():
				return nil
			}
			if err := stage.Add(samples); err != nil {
				return fmt.Errorf("cannot write %s: %w", t.Output, err)
			}
			return nil
		})
	})
	if err == nil {
		err = t.Wait()
	}
	if err != nil {
		return err
	}
	return t.WriteFile(t.Output, func(w io.Writer) error { return stage.Write(writerUntil{t.Context, w}) })
}

// writerUntil fails once its context has ended, so that a long copy can be cancelled.
type writerUntil struct {
	ctx context.Context
	to  io.Writer
}

func (w writerUntil) Write(data []byte) (int, error) {
	if err := context.Cause(w.ctx); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}
