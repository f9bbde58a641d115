package plan

import (
	"strconv"

	"mote/internal/sim"
)

// Notice is a pass's message to the game. Its ports hold what a sim.Notice says.
type Notice struct {
	Name            string
	Sent            string // a mask
	Position, Value [3]string
}

// NewNotice gives ports to the nth notice of a pass.
func NewNotice(name string, nth int) Notice {
	prefix := "@notice." + strconv.Itoa(nth)
	ports := func(part string) [3]string {
		return [3]string(sim.Attribute{Name: prefix + part, Kind: sim.Float3}.Ports())
	}
	return Notice{Name: name, Sent: prefix, Position: ports(".position"), Value: ports(".value")}
}

func (n *Notice) send(b *sim.Batch) {
	var position, value [3][]float32
	for axis := range 3 {
		position[axis], value[axis] = b.Floats(n.Position[axis]), b.Floats(n.Value[axis])
	}
	slots, phases := b.Words(sim.PortInstance), b.Floats(sim.PortStart)
	low, high := b.Words(sim.PortIDLow), b.Words(sim.PortIDHigh)
	for lane, sent := range b.Words(n.Sent) {
		if sent != 0 {
			b.Notify(sim.Notice{
				Name: n.Name, Slot: slots[lane], ID: uint64(high[lane])<<32 | uint64(low[lane]), Phase: phases[lane],
				Position: [3]float32{position[0][lane], position[1][lane], position[2][lane]},
				Value:    [3]float32{value[0][lane], value[1][lane], value[2][lane]},
			})
		}
	}
}
