//go:build amd64 || wasm

package sorting

import (
	"unsafe"

	"mote/internal/look"
)

// Assembly finds a record's fields by these.
//
//nolint:unused // the linter does not read assembly
const (
	recordBytes = unsafe.Sizeof(look.Record{})
	positionAt  = unsafe.Offsetof(look.Record{}.Position)
	radiusAt    = unsafe.Offsetof(look.Record{}.Radius)
	biasAt      = unsafe.Offsetof(look.Record{}.Bias)
	ageAt       = unsafe.Offsetof(look.Record{}.Age)
	styleAt     = unsafe.Offsetof(look.Record{}.Style)
)
