package points

import (
	"fmt"
	"io"
	"strings"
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
	add("float", []string{"red", "green", "blue", "alpha"}, color.fields()...)
	add("uint", []string{"id", "id_high", "system"}, idLow, idHigh, systemIndex)
	// Readers take the last of these for normals, texture coordinates and colours.
	names := newNamer(60, "x y z vx vy vz red green blue alpha id id_high system nx ny nz s t u v Col")
	for _, a := range frame.others(position, velocity, color) {
		kind, parts := "float", a.suffixes("_")
		if a.whole {
			kind = "int"
		}
		name := names.name(a.name, parts...)
		for i := range parts {
			parts[i] = name + parts[i]
		}
		add(kind, parts, a.fields()...)
	}
	if _, err := fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\n%selement vertex %d\n%send_header\n",
		frame.systemComments(), frame.count(), &properties); err != nil {
		return err
	}
	return frame.writeRecords(w, fields)
}
