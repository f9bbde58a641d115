package points

import (
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zlib"
)

// The types of PRT's channels that are used.
const (
	prtInt32   = 1
	prtInt64   = 2
	prtFloat32 = 4
)

type prtHeader struct {
	Magic       [8]byte
	Length      int32
	Signature   [32]byte
	Version     int32
	Count       int64
	Reserved    int32
	Channels    int32
	ChannelSize int32
}

type prtChannel struct {
	Name                [32]byte
	Type, Arity, Offset int32
}

// WritePRT writes a Krakatoa PRT file of version 1.
func WritePRT(w io.Writer, frame Frame) error {
	var channels []prtChannel
	var fields []field
	names := newNamer(len(prtChannel{}.Name)-1, "Normal")
	add := func(name string, kind int32, arity int, values ...field) {
		channel := prtChannel{Type: kind, Arity: int32(arity), Offset: int32(4 * len(fields))}
		copy(channel.Name[:], name)
		channels, fields = append(channels, channel), append(fields, values...)
	}
	floats := func(name string, values ...field) { add(names.name(name), prtFloat32, len(values), values...) }
	floats("Position", position.fields()...)
	floats("Velocity", velocity.fields()...)
	floats("Color", color.fields()[:3]...)
	floats("Alpha", color.fields()[3])
	floats("Density", density.fields()...)
	floats("Age", age.fields()...)
	floats("LifeSpan", lifetime.fields()...)
	floats("Scale", size.fields()...)
	add(names.name("ID"), prtInt64, 1, idLow, idHigh)
	system := names.name("System")
	for _, a := range frame.others(position, velocity, color, density, age, lifetime, size) {
		if a.whole {
			add(names.name(a.name), prtInt32, a.width, a.fields()...)
		} else {
			floats(a.name, a.fields()...)
		}
	}
	add(system, prtInt32, 1, systemIndex) // partio takes the last channel for a single number

	header := prtHeader{Magic: [8]byte{0xc0, 'P', 'R', 'T', '\r', '\n', 0x1a, '\n'}, Length: 56, Version: 1,
		Count: int64(frame.count()), Reserved: 4, Channels: int32(len(channels)), ChannelSize: 44}
	copy(header.Signature[:], "Extensible Particle Format")
	if err := binary.Write(w, binary.LittleEndian, header); err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, channels); err != nil {
		return err
	}
	packed := zlib.NewWriter(w)
	if err := frame.writeRecords(packed, fields); err != nil {
		return err
	}
	return packed.Close()
}
