// Package gpu steps a plan in OpenGL 4.3 compute shaders, printed from the kernels that the CPU runs.
//
// The CPU only issues work. It knows from the plan which programs a step can need, and the shaders size
// each other's dispatches, so it learns what happened a few steps later, through a fence. If a buffer was
// too small, the shaders have halted by then; the buffers grow, and the steps since a backup are issued again.
package gpu

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/look"
	"mote/internal/platform"
	"mote/internal/shaders"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
)

// Limits are those of the driver's that shape the shaders and buffers.
type Limits struct {
	BlockWords   int // the largest storage block
	Blocks       int // storage blocks in one shader
	UniformWords int // the largest uniform block
}

// GuaranteedLimits are the least that OpenGL 4.3 allows a driver.
var GuaranteedLimits = Limits{BlockWords: 1 << 22, Blocks: 8, UniformWords: 1 << 12}

// Stats counts what a device has been made to do.
type Stats struct {
	Compiles   int
	Dispatches int
	Stalls     int // times that the CPU needed the GPU to finish all its work
	Replays    int // after an overflow
}

// Device is the GPU of the context that was current when it was opened. It implements backend.Device.
type Device struct {
	// Limits may be lowered before the device is first used.
	Limits Limits

	name         string
	fusedFMA     bool
	alignment    int // of a bound range, in words
	programCache *programCache
	stats        Stats
	release      func()

	blueprint *blueprint // the last one printed
	looks     *looks
	outputs   map[buffer]*outputRoom // for each buffer of records
}

// Unavailable says why a driver cannot simulate, or is nil. It goes by the version, since some drivers
// compile compute shaders in contexts that must not have them.
func Unavailable(info glutil.Info) error {
	if !info.AtLeast(4, 3) {
		return fmt.Errorf("the GPU back end needs OpenGL 4.3, and this is %s", info)
	}
	return nil
}

// Opener opens a device that works in one context and compiles in the other.
func Opener(work, compile *platform.Shared) backend.Opener {
	return func() (backend.Device, error) {
		if err := work.Acquire(); err != nil {
			return nil, failure(err)
		}
		d, err := Open(compile)
		if err != nil {
			work.Release()
			return nil, err
		}
		d.release = work.Release
		return d, nil
	}
}

// Open uses the current context. It compiles in the background if it is given a context for that.
func Open(background *platform.Shared) (*Device, error) {
	info := glutil.CurrentInfo()
	if err := Unavailable(info); err != nil {
		return nil, err
	}
	limit := func(name uint32) int {
		var value int64
		gl.GetInteger64v(name, &value)
		return int(min(value, math.MaxInt32))
	}
	d := &Device{
		Limits: Limits{
			BlockWords:   limit(gl.MAX_SHADER_STORAGE_BLOCK_SIZE) / wordBytes,
			Blocks:       min(limit(gl.MAX_COMPUTE_SHADER_STORAGE_BLOCKS), limit(gl.MAX_SHADER_STORAGE_BUFFER_BINDINGS)),
			UniformWords: limit(gl.MAX_UNIFORM_BLOCK_SIZE) / wordBytes,
		},
		name: info.Renderer, outputs: map[buffer]*outputRoom{}, release: func() {},
		alignment: max(limit(gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT),
			limit(gl.SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 16) / wordBytes,
	}
	var err error
	d.programCache, err = newProgramCache(background)
	if err != nil {
		return nil, failure(err)
	}
	if err := d.probe(); err != nil {
		d.Close()
		return nil, failure(err)
	}
	return d, nil
}

func failure(cause error) error { return &backend.DeviceError{Cause: cause} }

func (d *Device) probe() error {
	answer, err := newBuffer(1, gl.STREAM_READ)
	if err != nil {
		return err
	}
	defer answer.delete()
	answer.bind(outputBinding)
	if err := d.use(probeProgram, math.Float32bits(1+1.0/(1<<13))); err != nil {
		return err
	}
	d.dispatch(1)
	barrier()
	var fused [1]uint32
	answer.read(0, fused[:])
	d.fusedFMA = fused[0] != 0
	return glutil.TakeError()
}

// Name is the driver's name for the GPU.
func (d *Device) Name() string { return d.name }

// Stats returns the counts so far.
func (d *Device) Stats() Stats {
	d.programCache.mutex.Lock()
	defer d.programCache.mutex.Unlock()
	stats := d.stats
	stats.Compiles = d.programCache.compiles
	return stats
}

// Prepare implements backend.Device.
func (d *Device) Prepare(p *plan.Plan, layers []look.Layer, ready func()) bool {
	b := d.print(p)
	fixed := []*program{admitProgram, selectProgram, backupProgram}
	return d.programCache.prepare(slices.Concat(fixed, b.programs(), d.printLooks(b, layers).programs), ready)
}

// Close implements backend.Device.
func (d *Device) Close() {
	d.programCache.close()
	for output := range d.outputs {
		output.delete()
	}
	d.release()
}

func (d *Device) target() shaders.Target {
	return shaders.Target{UniformWords: d.Limits.UniformWords, FusedFMA: d.fusedFMA}
}

func (d *Device) print(p *plan.Plan) *blueprint {
	// More banks than this cost binds, and hold more particles than any effect may have.
	const mostBanks = 6
	if d.blueprint == nil || d.blueprint.plan != p {
		d.blueprint = newBlueprint(p, d.target(), min(d.Limits.Blocks-firstBankBinding, mostBanks))
	}
	return d.blueprint
}

// use makes a program current, with the one uniform that the skeletons have.
func (d *Device) use(p *program, mode uint32) error {
	id, err := d.programCache.require(p)
	if err != nil {
		return err
	}
	gl.UseProgram(id)
	if location := gl.GetUniformLocation(id, gl.Str("mode\x00")); location >= 0 {
		gl.Uniform1ui(location, mode)
	}
	return nil
}

func (d *Device) dispatch(invocations int) {
	groups := groupsFor(invocations)
	gl.DispatchCompute(groups[0], groups[1], groups[2])
	d.stats.Dispatches++
}

// dispatchFrom takes its size from a field of a record in the control buffer.
func (d *Device) dispatchFrom(record int, field uintptr) {
	gl.DispatchComputeIndirect(record*wordBytes + int(field))
	d.stats.Dispatches++
}

// constants is the constants of some programs, laid out in one buffer.
type constants struct {
	buffer buffer
	words  []uint32
	starts map[*program]int
}

func (d *Device) upload(c *constants, programs []*program, clock sim.Clock) {
	if c.starts == nil {
		c.starts = map[*program]int{}
	}
	clear(c.starts)
	uniforms := clock.Words()
	c.words = append(c.words[:0], 0)
	for _, p := range programs {
		c.words = append(c.words, make([]uint32, d.alignment-1-(len(c.words)-1)%d.alignment)...)
		c.starts[p] = len(c.words)
		c.words = p.constants.Append(c.words, uniforms[:])
	}
	c.buffer.stream(c.words)
}

// useWith is use for a printed program.
func (d *Device) useWith(c *constants, p *program, mode uint32) error {
	target := uint32(gl.UNIFORM_BUFFER)
	if p.constants.Len() > d.Limits.UniformWords {
		target = gl.SHADER_STORAGE_BUFFER
	}
	gl.BindBufferRange(target, shaders.ConstantsBinding, uint32(c.buffer), c.starts[p]*wordBytes, p.constants.Len()*wordBytes)
	return d.use(p, mode)
}

// uploadTables leaves some spare words behind the tables, for shaders to write.
func (d *Device) uploadTables(tables *shaders.Tables, spare int) (buffer, error) {
	if err := d.fits("its meshes, pictures and curves", tables.Words); err != nil {
		return 0, err
	}
	usage := uint32(gl.STATIC_DRAW)
	if spare > 0 {
		usage = stateUsage
	}
	b, err := newBuffer(tables.Words+spare, usage)
	if err != nil {
		return 0, err
	}
	at := 0
	for _, table := range tables.List {
		b.write(at, unsafe.Slice((*uint32)(unsafe.Pointer(&table.Words[0])), len(table.Words)))
		at += len(table.Words)
	}
	return b, nil
}

func (d *Device) fits(what string, words int) error {
	if words > d.Limits.BlockWords {
		return fmt.Errorf("%s need %d MiB in one buffer, and the driver allows %d MiB",
			what, (words*wordBytes+1<<20-1)>>20, (d.Limits.BlockWords*wordBytes)>>20)
	}
	return nil
}
