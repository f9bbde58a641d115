package gpu

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/sysmem"
)

// buffer is the name of an OpenGL buffer. Sizes and offsets are in words.
type buffer uint32

func newBuffer(words int, usage uint32) (buffer, error) {
	var name uint32
	gl.GenBuffers(1, &name)
	if err := buffer(name).resize(words, usage); err != nil {
		buffer(name).delete()
		return 0, err
	}
	return buffer(name), nil
}

// resize discards the contents.
func (b buffer) resize(words int, usage uint32) error {
	if err := checkRoom(int64(words) * wordBytes); err != nil {
		return fmt.Errorf("too many particles: %w", err)
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, uint32(b))
	gl.BufferData(gl.COPY_WRITE_BUFFER, max(words, 4)*wordBytes, nil, usage)
	err := glutil.TakeError()
	if errors.Is(err, glutil.ErrOutOfMemory) {
		return fmt.Errorf("%w: it has no %d MiB for a buffer", err, (words*wordBytes)>>20)
	}
	return err
}

// unchecked is the bytes of buffers that have been made since the system was last asked for room.
var unchecked atomic.Int64

// checkRoom refuses a buffer that a software driver would take from the last of the process's own memory.
func checkRoom(bytes int64) error {
	const mostUnchecked = 16 << 20
	if unchecked.Add(bytes) < mostUnchecked {
		return nil
	}
	unchecked.Store(0)
	if !glutil.CurrentInfo().Software {
		return nil
	}
	return sysmem.Check(bytes)
}

func (b buffer) delete() { gl.DeleteBuffers(1, (*uint32)(&b)) }

func (b buffer) bind(binding int) {
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, uint32(binding), uint32(b))
}

func (b buffer) write(at int, words []uint32) {
	if len(words) > 0 {
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, uint32(b))
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, at*wordBytes, len(words)*wordBytes, unsafe.Pointer(&words[0]))
	}
}

// stream replaces the contents, without waiting for the commands that use the old ones.
func (b buffer) stream(words []uint32) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, uint32(b))
	gl.BufferData(gl.COPY_WRITE_BUFFER, len(words)*wordBytes, unsafe.Pointer(&words[0]), gl.STREAM_DRAW)
}

// read waits for the GPU, unless a fence has shown that it is done with the buffer.
func (b buffer) read(at int, words []uint32) {
	if len(words) > 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, uint32(b))
		gl.GetBufferSubData(gl.COPY_READ_BUFFER, at*wordBytes, len(words)*wordBytes, unsafe.Pointer(&words[0]))
	}
}

func (b buffer) copyFrom(at int, from buffer, start, words int) {
	if words > 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, uint32(from))
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, uint32(b))
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, start*wordBytes, at*wordBytes, words*wordBytes)
	}
}

// fence tells when the GPU has done all that came before it.
type fence uintptr

func newFence() fence {
	f := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return fence(f)
}

func (f fence) delete() { gl.DeleteSync(uintptr(f)) }

// passed never waits. A lost context passes every fence.
func (f fence) passed() bool { return gl.ClientWaitSync(uintptr(f), 0, 0) != gl.TIMEOUT_EXPIRED }

func (f fence) wait() {
	const second = 1e9
	for gl.ClientWaitSync(uintptr(f), gl.SYNC_FLUSH_COMMANDS_BIT, second) == gl.TIMEOUT_EXPIRED {
		if gl.GetError() == gl.CONTEXT_LOST {
			return
		}
	}
}

// barrier makes what shaders have written visible to all that follows.
func barrier() {
	gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT | gl.COMMAND_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
}
