package mesh

import (
	"math"
	"strconv"
	"strings"
)

// plainInteger writes a whole number such as 3.0 or 1e3 as an integer, which encoding/json insists on for an index or a count.
func plainInteger(number string) string {
	if !strings.ContainsAny(number, ".eE") {
		return number
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxUint32 {
		return number
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}
