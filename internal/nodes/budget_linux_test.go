package nodes_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"mote/internal/sim/gpu"
	"mote/internal/sysmem"
)

// inChild runs the test again in a process of its own, whose heap no other test has grown, and reports
// whether this is that process.
func inChild(t *testing.T) bool {
	t.Helper()
	if os.Getenv("MOTE_TEST_CHILD") != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$") //nolint:gosec // this very test binary
	child.Env = append(os.Environ(), "MOTE_TEST_CHILD=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %.2000s", err, output)
	}
	return false
}

// leaveRoom caps the process's memory so that it may take so many megabytes more.
func leaveRoom(t *testing.T, megabytes int64) {
	t.Helper()
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_DATA, &limit)
	limit.Cur = min(limit.Max, 2<<30)
	// Each turn corrects the cap by what is left over.
	for range 4 {
		if err == nil {
			err = unix.Setrlimit(unix.RLIMIT_DATA, &limit)
		}
		limit.Cur = uint64(int64(limit.Cur) + megabytes<<20 - sysmem.Room())
	}
	if err != nil {
		t.Fatal(err)
	}
	sysmem.LimitHeap()
}

func emitters(count int) (all list) {
	for i := range count {
		all = append(all, burst(1, in{"position": vec{float64(i), 0, 0}}))
	}
	return all
}

func TestAnEmitterTakesAFewKilobytes(t *testing.T) {
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	text, before := file(system(emitters(500))), heap()
	e := mustCompile(t, text)
	if each := int64(heap()-before) / 500; each > 15_000 {
		t.Errorf("an emitter takes %d bytes", each)
	}
	runtime.KeepAlive(e)
}

func TestTheFirstOfManyEmittersGivesAnAttributeThatTheLastBrings(t *testing.T) {
	last := burst(1, in{"initializers": set("serial", attribute("emitter"))})
	all := rows(t, file(system(append(emitters(99), last))), 0)
	evenlySpaced(t, column(all, "emitter", 0), 1, 0)
	near(t, "the attribute", column(all, "serial", 0).ends(), 0, 0, 99)
}

func TestAGraphTooLargeForMemoryIsRefusedByName(t *testing.T) {
	if !inChild(t) {
		return
	}
	shared, systems := emitters(200), []any{}
	for i := range 200 {
		systems = append(systems, system(shared).named(fmt.Sprint("system", i)))
	}
	text := file(systems...)
	leaveRoom(t, 40)
	refused(t, text, "too large to compile", "memory", "node")
}

func TestParticlesTooManyForMemoryAreRefusedByName(t *testing.T) {
	if !inChild(t) {
		return
	}
	device := openGPU(t)
	device.Limits.BlockWords *= 8
	child := n("emitter.point", in{"batch": 15_000}).named("jet")
	for name, text := range map[string]string{
		"a burst":  file(system(burst(5_000_000).named("jet"))),
		"a stream": file(system(n("emitter.point", in{"rate": 2e7}).named("jet"))),
		"spawns":   file(system(burst(300), atAge(0.1, spawn("main", child)))),
	} {
		for _, on := range []*gpu.Device{nil, device} {
			s := startOn(t, on, mustCompile(t, text))
			leaveRoom(t, 100)
			if err := s.RunTo(0.5); err == nil || !strings.Contains(err.Error(), "memory") || !strings.Contains(err.Error(), `"main"`) {
				t.Errorf("%s gave %v", name, err)
			}
		}
	}
}
