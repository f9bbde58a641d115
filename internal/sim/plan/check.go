package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"mote/internal/sim"
)

// Check returns an error unless a plan from elsewhere is safe to step, given sound kernels and a sound FPS.
func (p *Plan) Check() error {
	names := map[string]bool{}
	for _, t := range p.Types {
		if names[t.Name] {
			return fmt.Errorf("two systems are named %q", t.Name)
		}
		names[t.Name] = true
		if err := p.checkType(t); err != nil {
			return fmt.Errorf("system %q: %w", t.Name, err)
		}
	}
	for _, s := range p.Sources {
		if s.Type < 0 || s.Type >= len(p.Types) {
			return fmt.Errorf("source %q: there is no system %d", s.Name, s.Type)
		}
		if err := p.checkPass(s.Creator); err != nil {
			return fmt.Errorf("source %q: %w", s.Name, err)
		}
	}
	for i, s := range slices.Concat(p.Schedules, p.Triggered) {
		words := len(s.Carried())
		if i >= len(p.Schedules) {
			words += len(PushPorts) - len(RunPorts)
		}
		if err := p.checkSchedule(s, words); err != nil {
			return fmt.Errorf("schedule %q: %w", s.Key, err)
		}
	}
	return p.checkGrids()
}

func (p *Plan) checkType(t *Type) error {
	if t.Limit < sim.NoRoom || t.Limit > math.MaxInt32 {
		return fmt.Errorf("it cannot have a limit of %d", t.Limit)
	}
	for _, pass := range t.Passes() {
		if err := p.checkPass(pass); err != nil {
			return err
		}
	}
	if t.Springs != nil {
		if err := t.Springs.Check(p.FPS); err != nil {
			return fmt.Errorf("springs: %w", err)
		}
	}
	return sim.CheckAttributes(t.Attributes)
}

func (p *Plan) checkPass(pass *Pass) error {
	if pass.Kernel == nil {
		return errors.New("a pass has no kernel")
	}
	for _, spawn := range pass.Spawns {
		if err := p.checkRequest(spawn.Source, len(spawn.Carried)); err != nil {
			return err
		}
	}
	return nil
}

// checkRequest needs the words to be exact, since a queue's requests are told apart by their length alone.
func (p *Plan) checkRequest(source, words int) error {
	if source < 0 || source >= len(p.Sources) {
		return fmt.Errorf("there is no source %d", source)
	}
	if s := p.Sources[source]; len(s.Carried) != words {
		return fmt.Errorf("source %q takes %d words, and is given %d", s.Name, len(s.Carried), words)
	}
	return nil
}

func (p *Plan) checkSchedule(s *Schedule, words int) error {
	switch {
	case s.Track != nil && len(s.Track.Outputs) != 2 && !s.measures(), s.Switch != nil && len(s.Switch.Outputs) != 1:
		return errors.New("its track or its switch has the wrong number of outputs")
	case !slices.IsSorted(s.Breaks) || slices.ContainsFunc(s.Breaks, math.IsNaN):
		return errors.New("its breaks are out of order")
	}
	return p.checkRequest(s.Source, words)
}

// CheckTiming returns an error unless a pass from elsewhere, whose kernel is sound, can be given to NewSchedule.
func CheckTiming(pass *Pass) error {
	if pass.Kernel == nil {
		return errors.New("its timing has no kernel")
	}
	k := pass.Kernel.Specialise(nil, nil)
	for _, port := range timingPorts {
		if _, written := k.Output(port); !written && (port != PortFault || len(pass.Faults) > 0) {
			return fmt.Errorf("its timing has no output %q", port)
		}
	}
	return nil
}
