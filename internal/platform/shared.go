package platform

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
)

var (
	errCannotShare = errors.New("the graphics driver cannot make a shared OpenGL context")
	errClosed      = errors.New("the OpenGL context is closed")
)

// Shared is a context that shares buffers, textures and programs with the one that made it.
// It is a debug context if that one is. One goroutine at a time may hold it.
type Shared struct {
	attach  func() error
	detach  func()
	destroy func()
	held    atomic.Bool
	closed  atomic.Bool
}

// Acquire locks the calling goroutine to its thread and makes the context current there.
// The goroutine must hold no other context.
func (s *Shared) Acquire() error {
	if s.closed.Load() {
		return errClosed
	}
	if !s.held.CompareAndSwap(false, true) {
		return errors.New("the shared OpenGL context is in use")
	}
	runtime.LockOSThread()
	if err := s.attach(); err != nil {
		runtime.UnlockOSThread()
		s.held.Store(false)
		return fmt.Errorf("cannot use the shared OpenGL context: %w", err)
	}
	return nil
}

// Release undoes a successful Acquire, on the same goroutine. A second call does nothing.
func (s *Shared) Release() {
	if s.held.Load() {
		s.detach()
		runtime.UnlockOSThread()
		s.held.Store(false)
	}
}

// Close destroys the released context. Call it from the goroutine that made it. A second call does nothing.
func (s *Shared) Close() {
	if s.closed.CompareAndSwap(false, true) {
		s.destroy()
	}
}
