package vm

import (
	"os"

	"golang.org/x/sys/cpu"
)

var useVector = cpu.X86.HasAVX2 && os.Getenv("MOTE_NO_VECTOR") == ""
