package gpu

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"unsafe"

	"mote/internal/shaders"
	"mote/internal/sim"
)

// The control buffer is a header, a record for each type and each source, and a word for each warning.
// The shaders keep their counters there, and size each other's dispatches through it. They know a field
// by its name in capitals, and a record by the place of its first word.

type header struct {
	Halt          uint32 // with any value but running, no shader does anything
	Types         uint32
	MostParticles uint32
	KeyRoom       uint32
	TrialTurns    uint32 // the length of a loop that shows whether the driver still runs loops
	CutShort      uint32
}

// The values of header.Halt.
const (
	running = iota
	overflowed
	tooMany
)

type typeRecord struct {
	Capacity, Limit, FirstSource uint32

	Used    uint32 // no slot from here on has held a particle
	Free    uint32 // the length of the free list
	Claimed uint32 // slots taken by this wave's births
	Died    uint32 // slots freed since the last admission

	Asked, Admitted, Busiest uint32
	Keys                     uint32    // births that compete under the limit
	Last                     [3]uint32 // the last key admitted

	WantedSlots, WantedKeys   uint32 // the most that any wave has needed
	SlotGroups, NewbornGroups [3]uint32
}

func (t *typeRecord) live() int { return int(t.Used - t.Free) }

type sourceRecord struct {
	Next               uint32 // of the same type
	Feed               uint32 // where the CPU's feed describes its requests, or 0 if they come from the GPU
	Stride, RequestCap uint32
	DroppedWarning     uint32

	Records, Owners        uint32 // places in the queue
	RequestRoom, BirthRoom uint32

	Requests, Births, Excess     uint32 // being gathered for the next wave
	WaveRequests, WaveBirths     uint32
	WantedRequests, WantedBirths uint32
	BirthGroups, RankingGroups   [3]uint32
}

const (
	wordBytes   = 4
	headerWords = int(unsafe.Sizeof(header{})) / wordBytes
	typeWords   = int(unsafe.Sizeof(typeRecord{})) / wordBytes
	sourceWords = int(unsafe.Sizeof(sourceRecord{})) / wordBytes

	// A request starts with its first birth's number and its count.
	requestHeaderWords = 2
	keyWords           = 3
	// Counts of births stop here, far beyond any that can be granted.
	mostCounted = 1 << 30
	// vacant in the column of birth phases marks a dead slot.
	vacant = math.MaxUint32

	groupSize = 128
	// Groups are laid out in rows, since only 65,535 are guaranteed in one dimension.
	groupsAcross = 1024
)

// The modes of admit.comp.
const (
	firstWave = iota
	laterWave
	closing
)

// The storage blocks, of which OpenGL guarantees 8. The rest hold particles.
const (
	controlBinding = shaders.FirstFreeBinding + iota
	queueBinding
	outputBinding
	firstBankBinding
)

// places locates the records of one plan's control buffer.
type places struct{ types, sources int }

func (p places) ofType(i int) int    { return headerWords + i*typeWords }
func (p places) ofSource(i int) int  { return p.ofType(p.types) + i*sourceWords }
func (p places) ofWarning(i int) int { return p.ofSource(p.sources) + i }

// control is the CPU's copy of a control buffer.
type control struct {
	places
	words []uint32
}

func (c control) header() *header       { return (*header)(unsafe.Pointer(&c.words[0])) }
func (c control) typ(i int) *typeRecord { return (*typeRecord)(unsafe.Pointer(&c.words[c.ofType(i)])) }
func (c control) source(i int) *sourceRecord {
	return (*sourceRecord)(unsafe.Pointer(&c.words[c.ofSource(i)]))
}

func (c control) live() int {
	count := 0
	for i := range c.types {
		count += c.typ(i).live()
	}
	return count
}

func groupsFor(invocations int) [3]uint32 {
	groups := (invocations + groupSize - 1) / groupSize
	return [3]uint32{uint32(min(groups, groupsAcross)), uint32((groups + groupsAcross - 1) / groupsAcross), 1}
}

// controlGLSL declares all of the above to a shader.
var controlGLSL = func() string {
	var text strings.Builder
	define := func(name string, value uint32) { fmt.Fprintf(&text, "#define %s %du\n", name, value) }
	wordStart := regexp.MustCompile(`\B[A-Z]`)
	fields := func(prefix string, record reflect.Type) {
		for field := range record.Fields() {
			define(prefix+strings.ToUpper(wordStart.ReplaceAllString(field.Name, "_$0")), uint32(field.Offset/wordBytes))
		}
		define(prefix+"WORDS", uint32(record.Size()/wordBytes))
	}
	fields("HEADER_", reflect.TypeFor[header]())
	fields("TYPE_", reflect.TypeFor[typeRecord]())
	fields("SOURCE_", reflect.TypeFor[sourceRecord]())
	define("RUNNING", running)
	define("OVERFLOWED", overflowed)
	define("TOO_MANY", tooMany)
	define("FIRST_WAVE", firstWave)
	define("CLOSING", closing)
	define("MOST_COUNTED", mostCounted)
	define("VACANT", vacant)
	define("GROUPS_ACROSS", groupsAcross)
	define("MOST_ASKED", sim.MostAsked)
	define("NEVER", math.Float32bits(sim.Never))
	fmt.Fprintf(&text, "#define GROUP_SIZE %d\n#define MAX_EVENTS %d\n#define MAX_ROUNDS %d\n",
		groupSize, sim.MaxEvents, sim.MaxRounds)
	fmt.Fprintf(&text, "#define CONTROL_BINDING %d\n#define QUEUE_BINDING %d\n#define OUTPUT_BINDING %d\n",
		controlBinding, queueBinding, outputBinding)
	return text.String() + shaders.Compute("control.glsl")
}()
