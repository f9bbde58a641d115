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
	name, glsl string
	shared     unique.Handle[string] // keeps one copy of a text that many programs have
	key        [sha256.Size]byte
	constants  *shaders.Constants // nil for a fixed program
}

func newProgram(name, glsl string, constants *shaders.Constants) *program {
	shared := unique.Make(glsl)
	return &program{name, shared.Value(), shared, sha256.Sum256([]byte(glsl)), constants}
}

func fixedProgram(name string) *program {
	return newProgram(name, shaders.Version+controlGLSL+shaders.Compute(name+".comp"), nil)
}

var (
	admitProgram  = fixedProgram("admit")
	selectProgram = fixedProgram("select")
	backupProgram = fixedProgram("backup")
	probeProgram  = fixedProgram("probe")
)

// programCache keeps compiled programs by their GLSL, so an edit compiles only those whose text it changes.
type programCache struct {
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

// A program is deleted once this many calls of prepare have not used it.
const requestsRemembered = 256

// newProgramCache compiles in the background if it is given a context for that.
func newProgramCache(background *platform.Shared) (*programCache, error) {
	l := &programCache{compiled: map[[sha256.Size]byte]*compiled{}}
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

func (l *programCache) work() {
	for range l.wake {
		for {
			l.mutex.Lock()
			next, ready := l.missing(l.wanted), l.ready
			l.mutex.Unlock()
			if next == nil {
				ready()
				break
			}
			_, _ = l.require(next) // the cache keeps the error for whoever runs the program
		}
	}
}

// entry needs the mutex.
func (l *programCache) entry(p *program) *compiled {
	if l.compiled[p.key] == nil {
		l.compiled[p.key] = &compiled{}
	}
	l.compiled[p.key].lastUse = l.requests
	return l.compiled[p.key]
}

// missing needs the mutex.
func (l *programCache) missing(programs []*program) (first *program) {
	for _, p := range programs {
		if !l.entry(p).finished && first == nil {
			first = p
		}
	}
	return first
}

// prepare has the programs compiled in the background, and reports whether they are ready. With no background
// context it reports true, and require compiles them.
func (l *programCache) prepare(programs []*program, ready func()) bool {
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
func (l *programCache) require(p *program) (uint32, error) {
	l.mutex.Lock()
	c := l.entry(p)
	l.mutex.Unlock()
	c.once.Do(func() {
		c.id, c.err = glutil.Program(p.name, glutil.Compute(p.glsl))
		gl.Finish() // another context may use it next
		l.mutex.Lock()
		defer l.mutex.Unlock()
		c.finished = true
		l.compiles++
	})
	return c.id, c.err
}

func (l *programCache) close() {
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
