package playfile

import "mote/internal/program"

const HeaderSize = headerSize

var Seal = seal

// EncodeUnchecked writes any program, sound or not, with no compression.
func EncodeUnchecked(p *program.Playable) ([]byte, error) { return encode(p, asItIs) }
