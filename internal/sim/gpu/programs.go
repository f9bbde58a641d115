package gpu

import (
	"crypto/sha256"
	"sync"
	"unique"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/shaders"
)

// program is a compute shader's text, and the constants that it reads.
type program struct {
	name, source string
	shared       unique.Handle[string] // keeps one copy of a source that many programs have
	key          [sha256.Size]byte
	constants    *shaders.Constants // nil for a fixed program
}

func newProgram(name, source string, constants *shaders.Constants) *program {
	shared := unique.Make(source)
	return &program{name, shared.Value(), shared, sha256.Sum256([]byte(source)), constants}
}

func fixedProgram(name string) *program {
	return newProgram(name, shaders.Version+controlSource+shaders.Compute(name+".comp"), nil)
}

var (
	admitProgram  = fixedProgram("admit")
	selectProgram = fixedProgram("select")
	backupProgram = fixedProgram("backup")
	probeProgram  = fixedProgram("probe")
)

// library keeps compiled programs by their source, so an edit compiles only those whose text it changes.
type library struct {
	mutex    sync.Mutex
	compiled map[[sha256.Size]byte]*compiled
	requests int // how many times prepare has been called
	compiles int

	wanted []*program // for the background
	ready  func()
	wake   chan struct{}
	done   chan struct{}
}

type compiled struct {
	once     sync.Once
	finished bool
	id       uint32
	err      error
	lastUse  int
}

// A program that so many requests have not used is deleted.
const requestsRemembered = 256

// newLibrary compiles in the background if it is given a context for that.
func newLibrary(background *platform.Shared) (*library, error) {
	l := &library{compiled: map[[sha256.Size]byte]*compiled{}}
	if background == nil {
		return l, nil
	}
	l.wake, l.done = make(chan struct{}, 1), make(chan struct{})
	started := make(chan error)
	go func() {
		defer close(l.done)
		err := background.Acquire()
		started <- err
		if err == nil {
			defer background.Release()
			l.work()
		}
	}()
	return l, <-started
}

func (l *library) work() {
	for range l.wake {
		for {
			l.mutex.Lock()
			next, ready := l.missing(l.wanted), l.ready
			l.mutex.Unlock()
			if next == nil {
				ready()
				break
			}
			_, _ = l.require(next) // the library keeps the error for whoever runs the program
		}
	}
}

// entry needs the mutex.
func (l *library) entry(p *program) *compiled {
	if l.compiled[p.key] == nil {
		l.compiled[p.key] = &compiled{}
	}
	l.compiled[p.key].lastUse = l.requests
	return l.compiled[p.key]
}

// missing needs the mutex.
func (l *library) missing(programs []*program) (first *program) {
	for _, p := range programs {
		if !l.entry(p).finished && first == nil {
			first = p
		}
	}
	return first
}

// prepare has the programs compiled in the background, and reports whether they are ready. With no background
// context it reports true, and require compiles them.
func (l *library) prepare(programs []*program, ready func()) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.requests++
	complete := l.missing(programs) == nil
	for key, c := range l.compiled {
		if c.finished && l.requests-c.lastUse > requestsRemembered {
			gl.DeleteProgram(c.id)
			delete(l.compiled, key)
		}
	}
	l.wanted, l.ready = programs, ready
	if complete || l.wake == nil {
		return true
	}
	select {
	case l.wake <- struct{}{}:
	default:
	}
	return false
}

// require returns a program's name in OpenGL, and compiles it if nobody has.
func (l *library) require(p *program) (uint32, error) {
	l.mutex.Lock()
	c := l.entry(p)
	l.mutex.Unlock()
	c.once.Do(func() {
		c.id, c.err = glutil.Program(p.name, glutil.Compute(p.source))
		gl.Finish() // another context may use it next
		l.mutex.Lock()
		defer l.mutex.Unlock()
		c.finished = true
		l.compiles++
	})
	return c.id, c.err
}

func (l *library) close() {
	if l.wake != nil {
		l.mutex.Lock()
		l.wanted = nil
		l.mutex.Unlock()
		close(l.wake)
		<-l.done
	}
	for _, c := range l.compiled {
		gl.DeleteProgram(c.id)
	}
}
