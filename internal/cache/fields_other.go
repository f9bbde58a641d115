//go:build !amd64

package cache

import "mote/internal/sim/vm"

func unpack(into []uint32, packed []byte, base uint32, width int, _ *vm.Lanes) {
	unpackPlain(into, packed, base, width)
}

func extremes(list []uint32) (low, high int32) { return extremesPlain(list) }

func sumUp(list []uint32) { sumUpPlain(list, 0) }
