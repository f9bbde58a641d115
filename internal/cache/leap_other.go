//go:build !amd64

package cache

import "mote/internal/sim/vm"

// leaper has nothing to gain without vectors.
type leaper struct{}

func (*leaper) leap(*channelKeys, int, int, *machine, []*vm.Lanes) {}
