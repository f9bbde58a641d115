//go:build !amd64

package cache

func unpack(into []uint32, packed []byte, base uint32, width int) {
	unpackPlain(into, packed, base, width)
}

func extremes(list []uint32) (low, high int32) { return extremesPlain(list) }
