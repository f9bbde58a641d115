package vm

import (
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"mote/internal/kernel"
)

// forbidNewCode makes mprotect refuse to make memory executable, on this thread only, as a sandbox may.
func forbidNewCode() error {
	const callNumber, thirdArgument = 0, 32 // offsets in seccomp_data
	rules := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: callNumber},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_MPROTECT, Jf: 3},
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: thirdArgument},
		{Code: unix.BPF_JMP | unix.BPF_JSET, K: unix.PROT_EXEC, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	filter := unix.SockFprog{Len: uint16(len(rules)), Filter: &rules[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 {
		return errno
	}
	return nil
}

func TestKernelsRunWhereNewCodeIsForbidden(t *testing.T) {
	runtime.LockOSThread() // never unlocked, so the thread ends with the test
	if err := forbidNewCode(); err != nil {
		t.Skipf("no filter can be set here, as under an emulator: %v", err)
	}
	// No other test has a kernel of this shape, whose code would be there already.
	b := kernel.NewBuilder()
	b.Store("c0", b.Load("c0").Sqrt().Div(b.Load("c1")).Floor().Sub(b.Load("c1")))
	program, columns := Compile(b.Finish(nil), bindByName, &Registers{}), NewColumns(2)
	columns[0].Floats(1)[0], columns[1].Floats(1)[0] = 121, 2
	program.Run(columns, nil, 1)
	if got := columns[0].Floats(1)[0]; got != 3 || program.Steps() != 4 {
		t.Errorf("it gives %v in %d passes, want 3 in 4", got, program.Steps())
	}
}
