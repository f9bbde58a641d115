package points

import (
	"fmt"
	"io"
	"math"
	"strings"

	"mote/internal/runner"
)

// WritePLY writes a binary PLY file of vertices alone.
func WritePLY(w io.Writer, frame Frame) error {
	var properties strings.Builder
	var fields []field
	add := func(kind string, names []string, values ...field) {
		for _, name := range names {
			fmt.Fprintf(&properties, "property %s %s\n", kind, name)
		}
		fields = append(fields, values...)
	}
	add("float", []string{"x", "y", "z"}, position.fields()...)
	add("float", []string{"vx", "vy", "vz"}, velocity.fields()...)
	add("uchar", []string{"red", "green", "blue", "alpha"}, displayColor)
	add("uint", []string{"id", "id_high", "system"}, idLow, idHigh, systemIndex)
	// Readers take the last of these for normals, texture coordinates and colours.
	names := newNamer(60, "x y z vx vy vz red green blue alpha id id_high system nx ny nz s t u v Col")
	for _, a := range append([]attribute{color}, frame.others(position, velocity, color)...) {
		parts := a.suffixes("_")
		name := names.name(a.name, parts...)
		for i := range parts {
			parts[i] = name + parts[i]
		}
		add(a.typeName(), parts, a.fields()...)
	}
	if _, err := fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\n%selement vertex %d\n%send_header\n",
		frame.systemComments(), frame.count(), &properties); err != nil {
		return err
	}
	return frame.writeRecords(w, fields)
}

// displayColor packs sRGB and opacity into four bytes, since readers divide these by 255 whatever their type.
func displayColor(_ int, table runner.Table) func(int) uint32 {
	channels, densities := color.in(table), density.in(table)[0]
	return func(row int) uint32 {
		word := level(float64(math.Float32frombits(channels[3][row])*math.Float32frombits(densities[row]))) << 24
		for i, channel := range channels[:3] {
			word |= level(toSRGB(float64(math.Float32frombits(channel[row])))) << (8 * i)
		}
		return word
	}
}

func toSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// level takes a share to 0..255, and NaN to 0.
func level(share float64) uint32 {
	if !(share > 0) {
		return 0
	}
	return uint32(math.Round(255 * min(share, 1)))
}
