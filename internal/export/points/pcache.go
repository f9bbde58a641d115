package points

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// WritePCache writes a point cache for Unity's VFX Graph, whose importer takes only floats.
func WritePCache(w io.Writer, frame Frame) error {
	var properties strings.Builder
	var fields []field
	names := newNamer(60, "id system")
	for _, a := range append([]attribute{position, velocity, color}, frame.others(position, velocity, color)...) {
		name, suffixes := names.name(a.name), a.suffixes(".")
		for part, value := range a.fields() {
			if a.whole {
				value = value.asFloat(math.MaxUint32)
			}
			fmt.Fprintf(&properties, "property float %s%s\n", name, suffixes[part])
			fields = append(fields, value)
		}
	}
	const exact = 1<<24 - 1
	properties.WriteString("property float id\nproperty float system\n")
	fields = append(fields, field(idLow).asFloat(exact), field(systemIndex).asFloat(exact))
	if _, err := fmt.Fprintf(w, "pcache\nformat binary 1.0\n%selements %d\n%send_header\n",
		frame.systemComments(), frame.count(), &properties); err != nil {
		return err
	}
	return frame.writeRecords(w, fields)
}
