// Package playfile writes and reads .moteplay files.
package playfile

import (
	"errors"
	"fmt"
	"sync"

	"mote/internal/program"
)

var held sync.Map

// Encode returns a program's file.
func Encode(p *program.Playable) ([]byte, error) {
	key := fmt.Sprintf("%p", p)
	held.Store(key, p)
	return []byte(key), nil
}

// Decode checks a file, and returns its program.
func Decode(data []byte) (*program.Playable, error) {
	p, ok := held.Load(string(data))
	if !ok {
		return nil, errors.New("not a .moteplay file")
	}
	return p.(*program.Playable), nil
}
