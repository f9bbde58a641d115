package cache

import (
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim/vm"
)

// This file is the kernels that write and read a tile. Each works on one channel of all the tile's rows.

// The columns that the kernels use. Those from sampleSlot on are followed by one for each further component.
const (
	firstSlot    = iota // the row's first frame
	lastSlot            // and its last
	fromSlot            // the frame of the key in startSlot
	toSlot              // and of that in endSlot
	flagSlot            // a mask, whose meaning each stage gives
	largestSlot         // the row's largest magnitude
	rowSlot             // which row a lane has, once some have been packed together
	sampleSlot          // the value on the present frame
	startSlot    = sampleSlot + motionWidth
	endSlot      = startSlot + motionWidth
	surpriseSlot = endSlot + motionWidth      // a key as it is stored
	baseSlot     = surpriseSlot + motionWidth // the position that a relative channel is an offset from
	curveSlot    = baseSlot + 3
	slotCount    = curveSlot + 2*motionWidth
)

type stage int

const (
	subtractStage stage = iota
	keepEndsStage
	surveyStage
	endsStage
	attemptStage
	checkStage
	advanceStage
	finishStage
	splitBirthStage
	joinBirthStage
	aliveStage
	restoreStage
	interpolateStage
	addStage
	stageCount
)

var stageCode = [stageCount]func(model){
	subtractStage: model.subtractBase, surveyStage: model.survey, endsStage: model.joinEnds, attemptStage: model.attempt,
	checkStage: model.check, advanceStage: model.advance, aliveStage: model.findAlive, restoreStage: model.restore,
	interpolateStage: model.interpolate, addStage: model.addBase, keepEndsStage: model.keepEnds, finishStage: model.finish,
	splitBirthStage: model.splitBirth, joinBirthStage: model.joinBirth,
}

// machine is one thread's kernels and their columns.
type machine struct {
	columns   []*vm.Lanes // by slot
	uniforms  [uniformCount]uint32
	registers vm.Registers
	programs  [stageCount][channelKinds][motionWidth + 1]*vm.Program
}

func newMachine() *machine { return &machine{columns: vm.NewColumns(slotCount)} }

// show makes some columns the samples.
func (m *machine) show(samples []*vm.Lanes) { copy(m.columns[sampleSlot:startSlot], samples) }

// showKeys makes some columns the keys at both ends of each row's curve. Each starts with the keys' frames.
func (m *machine) showKeys(before, after []*vm.Lanes) {
	m.columns[fromSlot], m.columns[toSlot] = before[0], after[0]
	copy(m.columns[startSlot:endSlot], before[1:])
	copy(m.columns[endSlot:surpriseSlot], after[1:])
}

func (m *machine) run(s stage, kind, width, frame, rows int) {
	m.uniforms[frameUniform] = uint32(frame)
	m.program(s, kind, width).Run(m.columns, m.uniforms[:], rows)
}

func (m *machine) program(s stage, kind, width int) *vm.Program {
	program := &m.programs[s][kind][width]
	if *program == nil {
		b := kernel.NewBuilder()
		stageCode[s](model{b, kind, width})
		*program = vm.Compile(b.Finish(func(string) bool { return true }), s.bind, &m.registers)
	}
	return *program
}

// A port is named by its slot. The uniforms follow the columns.
func (s stage) bind(port string) vm.Binding {
	slot, _ := strconv.Atoi(port)
	if slot >= slotCount {
		return vm.Binding{Storage: vm.Uniform, Slot: slot - slotCount}
	}
	return vm.Binding{Storage: vm.Column, Slot: slot, Streamed: s == interpolateStage}
}

func (m model) column(slot int) kernel.Int  { return m.LoadInt(strconv.Itoa(slot)) }
func (m model) uniform(slot int) kernel.Int { return m.column(slotCount + slot) }
func (m model) frame() kernel.Int           { return m.uniform(frameUniform) }
func (m model) flag() kernel.Mask           { return m.LoadMask(strconv.Itoa(flagSlot)) }
func (m model) setFlag(flag kernel.Mask)    { m.Store(strconv.Itoa(flagSlot), flag) }

func (m model) load(slot int) words {
	return m.each(func(part int) kernel.Int { return m.column(slot + part) })
}

func (m model) store(slot int, all ...kernel.Int) {
	for part, word := range all {
		m.Store(strconv.Itoa(slot+part), word)
	}
}

// storeWhere leaves the other rows as they are.
func (m model) storeWhere(where kernel.Mask, slot int, all ...kernel.Int) {
	for part, word := range all {
		m.store(slot+part, where.SelectInt(word, m.column(slot+part)))
	}
}

func (m model) absent() kernel.Mask {
	return m.frame().Less(m.column(firstSlot)).Or(m.column(lastSlot).Less(m.frame()))
}

func (m model) subtractBase() { m.combineBase(kernel.Float.Sub) }
func (m model) addBase()      { m.combineBase(kernel.Float.Add) }

func (m model) combineBase(combine func(x, y kernel.Float) kernel.Float) {
	for part, base := range m.load(baseSlot) {
		m.store(sampleSlot+part, combine(m.column(sampleSlot+part).AsFloat(), base.AsFloat()).Bits())
	}
}

// keepEnds keeps the values of the rows that start or end on the present frame.
func (m model) keepEnds() {
	m.storeWhere(m.frame().Equal(m.column(firstSlot)), startSlot, m.load(sampleSlot)...)
	m.storeWhere(m.frame().Equal(m.column(lastSlot)), endSlot, m.load(sampleSlot)...)
}

// survey sees each frame in turn. It flags motion that is too large to round, and an attribute that changes.
func (m model) survey() {
	plain, largest := m.Bool(true), m.column(largestSlot)
	for part, word := range m.load(sampleSlot) {
		size := magnitude(word)
		if m.kind == curvedChannel {
			plain = plain.And(size.AsFloat().Less(m.quantum(part).MulConst(mostQuanta)))
		} else {
			plain = plain.And(word.Equal(m.column(startSlot + part)))
			largest = largest.Less(size).And(size.Less(m.Int(exponentBits))).SelectInt(size, largest)
		}
	}
	if m.kind == blendedChannel {
		m.storeWhere(m.absent().Not(), largestSlot, largest)
	}
	m.setFlag(m.flag().Or(plain.Or(m.absent()).Not()))
}

// joinEnds rounds the first and last values to keys, and tries one curve between them.
func (m model) joinEnds() {
	start, end := m.key(m.load(startSlot)), m.key(m.load(endSlot))
	frames := m.column(lastSlot).Sub(m.column(firstSlot))
	m.store(curveSlot, m.curve(start, end, frames)...)
	m.store(fromSlot, m.column(firstSlot), m.column(lastSlot))
	m.store(startSlot, start...)
	m.store(endSlot, end...)
	m.setFlag(m.Bool(false))
}

// finish works out how each row's last key is stored.
func (m model) finish() {
	m.store(surpriseSlot, m.surprise(m.load(startSlot), m.load(endSlot), m.column(lastSlot).Sub(m.column(fromSlot)))...)
}

// restore works out a key from how it is stored, and the key before.
func (m model) restore() {
	m.store(endSlot, m.follow(m.load(startSlot), m.load(surpriseSlot), m.column(toSlot).Sub(m.column(fromSlot)))...)
}

// A birth is stored as three words. The second is a clock that ticks so many times in a step, and so rises evenly if the
// rate is steady. The first and the third are what the clock lacks of the step, and of the phase's bits.
const birthWords, tickBits = 3, 24

func phaseOfTicks(ticks kernel.Int) kernel.Int {
	return ticks.ToFloat().MulConst(1.0 / (1 << tickBits)).Bits()
}

func (m model) splitBirth() {
	step, phase := m.column(startSlot+birthStepColumn), m.column(startSlot+birthPhaseColumn)
	ticks := phase.AsFloat().MulConst(1 << tickBits).ToInt()
	clock := step.ShiftLeft(tickBits).Add(ticks)
	m.store(surpriseSlot, step.Sub(clock.ShiftRight(tickBits)), clock, phase.Sub(phaseOfTicks(ticks)))
}

func (m model) joinBirth() {
	clock := m.column(surpriseSlot + 1)
	step := m.column(surpriseSlot).Add(clock.ShiftRight(tickBits))
	m.store(sampleSlot+birthStepColumn, step, m.column(surpriseSlot+2).Add(phaseOfTicks(clock.Sub(step.ShiftLeft(tickBits)))))
}

// attempt tries a curve from each row's latest key to the present frame, unless the row has ended.
func (m model) attempt() {
	m.store(curveSlot, m.curve(m.load(startSlot), m.key(m.load(sampleSlot)), m.frame().Sub(m.column(fromSlot)))...)
	m.store(toSlot, m.column(lastSlot).Less(m.frame()).SelectInt(m.Int(0), m.frame()))
	m.setFlag(m.Bool(false))
}

// check flags the rows whose curves miss on the present frame.
func (m model) check() {
	from := m.column(fromSlot)
	got := m.at(append(m.load(curveSlot), m.load(curveSlot+m.width)...), m.frame().Sub(from))
	between := from.Less(m.frame()).And(m.frame().Less(m.column(toSlot)))
	m.setFlag(m.flag().Or(between.AndNot(m.near(got, m.load(sampleSlot), m.column(largestSlot)))))
}

// advance gives the flagged rows a key on the present frame.
func (m model) advance() {
	key := m.key(m.load(sampleSlot))
	m.store(surpriseSlot, m.surprise(m.load(startSlot), key, m.frame().Sub(m.column(fromSlot)))...)
	m.storeWhere(m.flag(), startSlot, key...)
	m.storeWhere(m.flag(), fromSlot, m.frame())
}

// findAlive flags the rows that are neither dead nor unborn.
func (m model) findAlive() { m.setFlag(m.absent().Not()) }

// interpolate makes the samples from the keys around the present frame.
func (m model) interpolate() {
	from, to, end := m.column(fromSlot), m.column(toSlot), m.load(endSlot)
	between, last := m.at(m.curve(m.load(startSlot), end, to.Sub(from)), m.frame().Sub(from)), m.value(end)
	m.store(sampleSlot, m.each(func(part int) kernel.Int { return m.frame().Equal(to).SelectInt(last[part], between[part]) })...)
}
