//go:build !amd64 && !arm64 && !wasip1

package vm

import "mote/internal/kernel"

// Other processors run the plain loops, so none of the rest is ever called.
var useVector = false

var vectorRoutines [kernel.OpCount][8]routine

func fillVector(*uint32, uint32, int)                        {}
func gatherVector(_, _ *uint32, _ *float32, _ uint32, _ int) {}
func topBitsVector(_, _ *uint32, _ int)                      {}
func allFiniteVector(_, _, _ *uint32, _ int) bool            { return false }

func packVector(_, _ **[Width]uint32, _ int, _ *uint16, _, _ int, _ *uint64)   {}
func unpackVector(_, _ **[Width]uint32, _ int, _ *uint16, _, _ int, _ *uint64) {}
