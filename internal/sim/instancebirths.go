package sim

import (
	"cmp"
	"iter"
	"slices"
)

// This file admits the births of many instances, each within its own limits.

// announceWave tells the instances' owner how many births are asked for.
func (s *Stepper) announceWave(in *Instances, clock Clock) {
	asked := 0
	for _, queue := range s.wave.Queues {
		for _, count := range queue.Counts {
			asked += int(count)
		}
	}
	in.BeforeBirths(asked)
	for _, w := range s.workers {
		w.setClock(clock)
	}
}

// requests yields each request for one type's births: the slot that made it, and its count.
func (s *Stepper) requests(typeIndex int) iter.Seq2[uint32, *uint32] {
	return func(yield func(uint32, *uint32) bool) {
		for _, source := range s.sourcesOf[typeIndex] {
			queue, width := &s.wave.Queues[source], len(s.description.Sources[source].Carried)
			for i := range queue.Counts {
				if !yield(queue.Carried[(i+1)*width-1], &queue.Counts[i]) {
					return
				}
			}
		}
	}
}

// screenRequests empties the requests of instances that have no room, or that ask for too many. It returns how many
// births there can be, and whether some instance has room for only a part of its own.
func (s *Stepper) screenRequests(typeIndex int) (admitted int, competing bool) {
	in, t := s.description.Instances, s.description.Types[typeIndex]
	for slot, count := range s.requests(typeIndex) {
		if in.asked[slot] == 0 {
			in.askers = append(in.askers, slot)
		}
		*count = min(*count, RequestCap(t.Limit))
		in.asked[slot] += int(*count)
	}
	refused := false
	for _, slot := range in.askers {
		asked := in.asked[slot]
		granted := asked
		if t.Limit != Unlimited {
			granted = min(asked, max(t.Limit-int(in.Counts[typeIndex][slot]), 0))
		}
		if granted > 0 && (in.Count(int(slot))+granted > in.MostEach || asked > MostAsked) {
			in.Runaways = append(in.Runaways, Runaway{slot, t.Name, s.emitterOf(typeIndex, slot)})
			granted = 0
		}
		in.asked[slot] = granted
		admitted += granted
		refused = refused || granted == 0
		competing = competing || granted > 0 && granted < asked
	}
	if refused {
		for slot, count := range s.requests(typeIndex) {
			if in.asked[slot] == 0 {
				*count = 0
			}
		}
	}
	for _, slot := range in.askers {
		in.asked[slot] = 0
	}
	in.askers = in.askers[:0]
	return admitted, competing
}

// emitterOf names the source that has one slot's largest request.
func (s *Stepper) emitterOf(typeIndex int, slot uint32) (name string) {
	most := uint32(0)
	for _, source := range s.sourcesOf[typeIndex] {
		queue, width := &s.wave.Queues[source], len(s.description.Sources[source].Carried)
		for i, count := range queue.Counts {
			if queue.Carried[(i+1)*width-1] == slot && count > most {
				most, name = count, s.description.Sources[source].Name
			}
		}
	}
	return name
}

// spawnInstances creates one wave of births, a type at a time.
func (s *Stepper) spawnInstances(state *State) error {
	in := s.description.Instances
	s.announceWave(in, state.Clock)
	s.memory.pending = 0
	stored := int64(state.Bytes())
	for i, t := range s.description.Types {
		s.birthBatches = s.birthBatches[:0]
		admitted, competing := s.screenRequests(i)
		for _, source := range s.sourcesOf[i] {
			queue := &s.wave.Queues[source]
			if err := cmp.Or(queue.full, s.makeRoom(i, admitted, admitted, stored)); err != nil {
				return &TooManyError{Type: t.Name, Emitter: s.description.Sources[source].Name, Memory: err}
			}
			s.birthBatches, admitted = appendBirthBatches(s.birthBatches, source, queue.Counts), 0
		}
		if len(s.birthBatches) == 0 {
			continue
		}
		s.competing = competing
		if competing {
			s.findLastAdmitted(i)
		}
		s.spawnBatches()
	}
	return nil
}

// findLastAdmitted ranks a type's births, so that each instance takes the earliest that it has room for.
func (s *Stepper) findLastAdmitted(typeIndex int) {
	in, limit := s.description.Instances, s.description.Types[typeIndex].Limit
	w := s.workers[0]
	for _, batch := range s.birthBatches {
		w.rankBirths(batch)
	}
	slices.SortFunc(w.keys, func(a, b birthKey) int { return cmp.Or(cmp.Compare(a.slot, b.slot), a.compare(b)) })
	rank := 0
	for i, key := range w.keys {
		if i == 0 || key.slot != w.keys[i-1].slot {
			rank, in.lastAdmitted[key.slot] = 0, admitAll
		}
		rank++
		if rank == limit-int(in.Counts[typeIndex][key.slot]) {
			in.lastAdmitted[key.slot] = key
		}
	}
	w.keys = w.keys[:0]
}
