package sysmem

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestRoomFollowsTheDataLimit(t *testing.T) {
	var before unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &before); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: 1 << 30, Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Setrlimit(unix.RLIMIT_DATA, &before) }()

	if err := Check(2 << 30); err == nil || !strings.Contains(err.Error(), "needs 2048 MB") {
		t.Errorf("2 GB under a cap of 1 GB gave %v", err)
	}
	if err := Check(400 << 20); err != nil {
		t.Fatal(err)
	}
	held := make([]byte, 400<<20)
	if Check(400<<20) == nil {
		t.Error("memory in use was not counted")
	}
	runtime.KeepAlive(held)
	if err := Check(400 << 20); err != nil {
		t.Errorf("garbage was counted: %v", err)
	}
}
