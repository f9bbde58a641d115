package sim

import (
	"cmp"
	"slices"

	"mote/internal/sysmem"
)

// runWaves spawns the particles asked for, then those that they ask for, and so on.
func (s *Stepper) runWaves(state *State) error {
	for wave := 0; s.collect(); wave++ {
		if wave == MaxWaves {
			for i, queue := range s.wave.Queues {
				if len(queue.Counts) > 0 {
					s.wave.Warn(WavesWarning(s.description.Sources[i].Name))
				}
			}
			break
		}
		spawn := (*Stepper).spawnWave
		if s.description.Instances != nil {
			spawn = (*Stepper).spawnInstances
		}
		if err := spawn(s, state); err != nil {
			return err
		}
	}
	return nil
}

// spawnWave creates one wave of births.
func (s *Stepper) spawnWave(state *State) error {
	s.birthBatches, s.lastAdmitted = s.birthBatches[:0], s.lastAdmitted[:0]
	live, words, stored := s.census(state)
	s.memory.pending = 0
	for i := range s.description.Types {
		if !slices.ContainsFunc(s.sourcesOf[i], func(source int) bool { return !s.wave.Queues[source].empty() }) {
			s.lastAdmitted = append(s.lastAdmitted, admitAll)
			continue
		}
		admitted, err := s.admit(i, live, words, stored)
		if err != nil {
			return err
		}
		live, words = live+admitted, words+admitted*len(s.containers[i].Layout.Ports)
	}
	s.spawnBatches()
	return nil
}

// spawnBatches creates the particles of birthBatches, and adds them to their containers.
func (s *Stepper) spawnBatches() {
	s.pool.Run(len(s.birthBatches), s.spawnTask, nil)
	for _, w := range s.workers {
		w.tail = nil
		for i, c := range s.containers {
			if len(w.fresh[i]) > 0 {
				c.blocks = append(c.blocks, w.fresh[i]...)
				clear(w.fresh[i])
				w.fresh[i] = w.fresh[i][:0]
			}
		}
	}
	s.recount()
}

func (s *Stepper) spawnBatch(w *worker, task int) {
	start, sources := s.effortClock(), s.description.Sources
	typeIndex := sources[s.birthBatches[task].source].Type
	// Whoever has a type's first batch may fill its last block, so a small system's births need no block of their own.
	first := task == 0 || sources[s.birthBatches[task-1].source].Type != typeIndex
	if blocks := s.containers[typeIndex].blocks; first && len(blocks) > 0 {
		w.tail, w.tailOf = blocks[len(blocks)-1], typeIndex
	}
	w.spawn(s.birthBatches[task])
	w.addEffort(typeIndex, start)
}

// collect moves the workers' requests into the wave, and reports whether there are any.
func (s *Stepper) collect() bool {
	found := false
	s.wave.Reset(len(s.description.Sources))
	for _, w := range s.workers {
		for i := range w.births.Queues {
			if queue := &w.births.Queues[i]; !queue.empty() {
				all := &s.wave.Queues[i]
				all.full = cmp.Or(all.full, queue.full)
				all.add(queue.Counts, queue.Carried)
				queue.reset()
				found = true
			}
		}
		for _, warning := range w.births.Warnings {
			s.wave.Warn(warning)
		}
		w.births.Warnings = w.births.Warnings[:0]
		if in := s.description.Instances; in != nil {
			in.Notices, w.births.notices = append(in.Notices, w.births.notices...), w.births.notices[:0]
		}
	}
	return found
}

// census returns the number of live particles, the words that they take, and the bytes of their blocks.
func (s *Stepper) census(state *State) (live, words int, stored int64) {
	for _, c := range s.containers {
		live, words, stored = live+c.count, words+c.count*len(c.Layout.Ports), stored+int64(c.Bytes())
	}
	if len(state.Containers) > len(s.containers) {
		return state.Count(), words, int64(state.Bytes())
	}
	return live, words, stored
}

// admit queues one type's birth batches, and returns how many births there can be. It allocates no particle
// until it knows that they are not too many.
func (s *Stepper) admit(typeIndex, live, words int, stored int64) (int, error) {
	t, first := s.description.Types[typeIndex], len(s.birthBatches)
	s.lastAdmitted = append(s.lastAdmitted, admitAll)
	room := t.Limit - s.containers[typeIndex].count
	if t.Limit != Unlimited && room <= 0 {
		return 0, nil
	}
	asked, most, busiest := 0, 0, 0
	for _, source := range s.sourcesOf[typeIndex] {
		if err := s.wave.Queues[source].full; err != nil {
			return 0, &TooManyError{Type: t.Name, Emitter: s.description.Sources[source].Name, Memory: err}
		}
		counts, sum := s.wave.Queues[source].Counts, 0
		for i := range counts {
			counts[i] = min(counts[i], RequestCap(t.Limit))
			sum += int(counts[i])
		}
		asked += sum
		if sum > most {
			most, busiest = sum, source
		}
	}
	admitted := asked
	if t.Limit != Unlimited {
		admitted = min(asked, room)
	}
	if live+admitted > s.MaxParticles || asked > MostAsked {
		return 0, &TooManyError{Type: t.Name, Emitter: s.description.Sources[busiest].Name, Limit: s.MaxParticles}
	}
	width, mostWords := len(s.containers[typeIndex].Layout.Ports), max(s.MaxParticles, DefaultMaxParticles)*wordsPerParticle
	if admitted > 0 && words+admitted*width > mostWords {
		emitter := s.description.Sources[busiest].Name
		return 0, &TooManyError{Type: t.Name, Emitter: emitter, Limit: 4 * mostWords, BytesEach: 4 * width}
	}
	s.containers[typeIndex].expect(admitted)
	if err := s.makeRoom(typeIndex, asked, admitted, stored); err != nil {
		return 0, &TooManyError{Type: t.Name, Emitter: s.description.Sources[busiest].Name, Memory: err}
	}
	if coupling := s.couplings[typeIndex]; coupling != nil && admitted > 0 {
		if err := coupling.Fits(s.description.Sources[busiest].Name, min(most, admitted)); err != nil {
			return 0, err
		}
	}
	for _, source := range s.sourcesOf[typeIndex] {
		s.birthBatches = appendBirthBatches(s.birthBatches, source, s.wave.Queues[source].Counts)
	}
	if admitted < asked {
		s.lastAdmitted[typeIndex] = s.nthBirth(s.birthBatches[first:], room)
	}
	return admitted, nil
}

// makeRoom checks that the process has the memory to choose among a type's births, and to store those admitted.
func (s *Stepper) makeRoom(typeIndex, asked, admitted int, stored int64) error {
	if admitted == 0 {
		return nil
	}
	workers := len(s.workers)
	if admitted < asked {
		// Each worker keeps up to twice the keys wanted, in a list that grows, and all are then copied into one.
		const keyBytes = 3 * 16
		if err := sysmem.CheckLarge(keyBytes * int64(min(asked, 2*admitted*workers))); err != nil {
			return err
		}
	}
	// Each worker may leave a block part full, and all of them a sheet.
	unused, c := (min(admitted, workers)-1)*BlockSize, s.containers[typeIndex]
	if c.sheets.wanted {
		unused += sheetBlocks(len(c.Layout.Ports)) * BlockSize
	}
	return s.memory.take(stored, StorageBytes(admitted+unused, len(c.Layout.Ports)))
}

func appendBirthBatches(batches []birthBatch, source int, counts []uint32) []birthBatch {
	open := birthBatch{source: source}
	for request, count := range counts {
		for taken := uint32(0); taken < count; {
			if open.count == 0 {
				open.request, open.skip = request, taken
			}
			n := min(int(count-taken), BlockSize-open.count)
			taken += uint32(n)
			open.count += n
			if open.count == BlockSize {
				batches, open.count = append(batches, open), 0
			}
		}
	}
	if open.count > 0 {
		batches = append(batches, open)
	}
	return batches
}

// nthBirth returns the key of the last of the n earliest births.
func (s *Stepper) nthBirth(batches []birthBatch, n int) birthKey {
	earliest := func(keys []birthKey) []birthKey {
		slices.SortFunc(keys, birthKey.compare)
		return keys[:min(n, len(keys))]
	}
	s.pool.Run(len(batches), func(w *worker, i int) {
		w.rankBirths(batches[i])
		if len(w.keys) > 2*n+BlockSize {
			w.keys = earliest(w.keys)
		}
	}, nil)
	first := s.workers[0]
	for _, w := range s.workers[1:] {
		first.keys, w.keys = append(first.keys, w.keys...), w.keys[:0]
	}
	keys := earliest(first.keys)
	first.keys = first.keys[:0]
	if len(keys) < n {
		return admitAll
	}
	return keys[n-1]
}
