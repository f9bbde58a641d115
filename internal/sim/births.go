package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mote/internal/kernel"
)

// Births collects requests for new particles, and warnings.
type Births struct {
	Queues   []Queue // by source
	Warnings []Warning
	notices  []Notice
}

// Queue holds one source's requests.
type Queue struct {
	Counts  []uint32
	Carried []uint32 // the words of each request in turn

	full  error // set if a request did not fit in memory
	asked uint64
	most  uint64 // if not 0, asking for more fails the step, so later requests need not be stored
}

// MostAsked is the most births that may compete for a type's places in one wave. MaxParticles can be raised no further.
const MostAsked = 8 * DefaultMaxParticles

// wordsPerParticle is the storage allowed for each of the most particles, since a count alone does not bound memory.
const wordsPerParticle = 64

// MaxRequest is the most births that one request counts for. It is far beyond any that can be granted.
const MaxRequest = 1<<30 - 1

// Request asks a source for count particles, and hands it the words that it carries.
func (b *Births) Request(source int, count uint64, carried []uint32) {
	q := &b.Queues[source]
	count = min(count, MaxRequest)
	if count > 0 && (q.most == 0 || q.asked <= q.most) {
		q.add([]uint32{uint32(count)}, carried)
		q.asked += count
	}
}

func (q *Queue) add(counts, carried []uint32) {
	if q.full == nil {
		q.Counts, q.full = grown(q.Counts, len(counts))
	}
	if q.full == nil {
		q.Carried, q.full = grown(q.Carried, len(carried))
	}
	if q.full == nil {
		q.Counts, q.Carried = append(q.Counts, counts...), append(q.Carried, carried...)
	}
}

// Warn reports a fault. Repeats are dropped.
func (b *Births) Warn(w Warning) {
	if !slices.Contains(b.Warnings, w) {
		b.Warnings = append(b.Warnings, w)
	}
}

// Reset empties the queues, and makes one for each source.
func (b *Births) Reset(sources int) {
	b.Queues = slices.Grow(b.Queues[:0], sources)[:sources]
	for i := range b.Queues {
		b.Queues[i].reset()
	}
}

func (q *Queue) reset() {
	if !q.empty() {
		q.Counts, q.Carried, q.full, q.asked = q.Counts[:0], q.Carried[:0], nil, 0
	}
}

func (q *Queue) empty() bool { return len(q.Counts) == 0 && q.full == nil }

// RequestCap is the most births of one request that compete for a place under a type's limit. A request's
// births come in order of time, so the cap changes nothing unless most of them are called off.
func RequestCap(limit int) uint32 {
	if limit == Unlimited {
		return MaxRequest
	}
	return uint32(min(MaxRequest, 4*max(limit, 0)+4096))
}

// TooManyError reports that an emitter would pass the most particles allowed.
type TooManyError struct {
	Type, Emitter string
	Limit         int
	BytesEach     int   // set if it is their size that passes Limit, which is then in bytes
	Memory        error // set if it is the process's memory that they pass, and not Limit
}

func (e *TooManyError) Error() string {
	if e.Memory != nil {
		return fmt.Sprintf("too many particles: emitter %q would take system %q past what fits in memory: %v",
			e.Emitter, e.Type, e.Memory)
	}
	if e.BytesEach > 0 {
		return fmt.Sprintf("too many particles: at %d bytes each, emitter %q would take system %q "+
			"past the limit of %d MB of live particles; use fewer attributes, or raise --max-particles",
			e.BytesEach, e.Emitter, e.Type, e.Limit/1e6)
	}
	return fmt.Sprintf("too many particles: emitter %q would take system %q past the limit of %d live particles, "+
		"which --max-particles sets", e.Emitter, e.Type, e.Limit)
}

// WavesWarning is the warning for births that the last wave asked for.
func WavesWarning(sourceName string) Warning {
	return Warning{sourceName, fmt.Sprintf("births were dropped: more than %d generations were born within one step", MaxWaves)}
}

// birthBatch is up to BlockSize births from one source.
type birthBatch struct {
	source  int
	request int
	skip    uint32 // births of that request which belong to earlier batches
	count   int
}

// birthKey orders births for admission under a limit.
type birthKey struct {
	phase float32
	id    uint64
	slot  uint32 // of its instance, if there are any; compare ignores it
}

var admitAll = birthKey{phase: math.MaxFloat32}

func (k birthKey) compare(other birthKey) int {
	return cmp.Or(cmp.Compare(k.phase, other.phase), cmp.Compare(k.id, other.id))
}

// create fills the main batch with the new particles of a birthBatch.
func (w *worker) create(job birthBatch) {
	s, main := w.stepper, &w.main
	source, queue, place := &s.description.Sources[job.source], &s.wave.Queues[job.source], &w.bySource[job.source]
	space := w.spaceOf(source.Type)
	if place.space != space {
		place.space, place.carried = space, place.carried[:0]
		for _, port := range source.Carried {
			place.carried = append(place.carried, space.slot(port))
		}
	}
	carried := place.carried
	main.use(space)
	for c, bits := range space.layout.Defaults {
		main.columns[c].Fill(job.count, bits)
	}
	for request, skip := job.request, job.skip; main.N < job.count; request, skip = request+1, 0 {
		end := main.N + min(int(queue.Counts[request]-skip), job.count-main.N)
		indices := main.work(indexColumn)[main.N:end]
		for i := range indices {
			indices[i] = skip + uint32(i)
		}
		for c, word := range queue.Carried[request*len(carried):][:len(carried)] {
			if main.N == 0 && end > 0 {
				main.columns[carried[c]].Fill(end, word)
				continue
			}
			lanes := main.columns[carried[c]][main.N:end]
			for i := range lanes {
				lanes[i] = word
			}
		}
		main.N = end
	}
	if d := s.description; d.Instances != nil && !d.Single {
		main.columns[birthStepColumn].Gather(main.N, d.Instances.Steps(), main.columns[space.instance])
	} else {
		main.columns[birthStepColumn].Fill(main.N, w.uniforms[0])
	}
	main.work(deadColumn).Fill(main.N, 0)
	source.Creator.Create(main)
}

func (b *Batch) birthKey(lane int32) birthKey {
	id := uint64(b.columns[idHighColumn][lane])<<32 | uint64(b.columns[idLowColumn][lane])
	return birthKey{math.Float32frombits(b.columns[birthPhaseColumn][lane]), id, b.columns[b.space.instance][lane]}
}

// rankBirths creates a batch's particles only to note their keys, which decide who is admitted under a limit.
func (w *worker) rankBirths(job birthBatch) {
	w.create(job)
	w.dropDead()
	for lane := range int32(w.main.N) {
		w.keys = append(w.keys, w.main.birthKey(lane))
	}
}

// spawn creates a batch's particles and simulates them for the rest of the step.
func (w *worker) spawn(job birthBatch) {
	w.create(job)
	s, main := w.stepper, &w.main
	typeIndex := s.description.Sources[job.source].Type
	in := s.description.Instances
	if in != nil && s.competing || in == nil && s.lastAdmitted[typeIndex] != admitAll {
		for lane := range int32(main.N) {
			if key := main.birthKey(lane); key.compare(s.lastAdmittedOf(typeIndex, key.slot)) > 0 {
				main.work(deadColumn)[lane] = kernel.True
			}
		}
	}
	w.dropDead()
	if main.N > 0 {
		copy(main.work(startColumn)[:], main.columns[birthPhaseColumn][:main.N])
		w.settleNewborn(s.description.Types[typeIndex])
		w.dropDead()
		w.allocate(typeIndex)
	}
}

func (s *Stepper) lastAdmittedOf(typeIndex int, slot uint32) birthKey {
	if in := s.description.Instances; in != nil {
		return in.lastAdmitted[slot]
	}
	return s.lastAdmitted[typeIndex]
}

func (w *worker) settleNewborn(t *Type) {
	main, aside, stored := &w.main, &w.aside, w.main.space.stored
	if t.FirstShortcut == nil {
		w.settle(t, main, true)
		return
	}
	main.Run(t.FirstShortcut)
	if !main.work(flaggedColumn).Any(main.N) {
		return
	}
	main.Run(markSurvivors)
	aside.use(main.space)
	aside.N = main.choose(&main.going, flaggedColumn)
	if aside.N > 0 {
		main.going.Pack(aside.columns[:stored+startColumn+1], 0, main.columns)
		w.settle(t, aside, true)
		main.going.Unpack(main.columns[positionColumn:stored+deadColumn+1], aside.columns[positionColumn:], 0)
	}
}
