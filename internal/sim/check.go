package sim

import (
	"fmt"
	"slices"
	"strings"
)

// CheckAttributes returns an error unless each of the attributes' ports is its own, since a batch has one column for a name.
func CheckAttributes(attributes []Attribute) error {
	taken := map[string]bool{}
	for _, port := range slices.Concat(NewLayout(nil).Ports, workPorts) {
		taken[port] = true
	}
	for _, a := range attributes {
		for _, port := range a.Ports() {
			if taken[port] || IsReadOnly(port) || strings.HasPrefix(port, PortWhen) {
				return fmt.Errorf("attribute %q has a name that is taken", a.Name)
			}
			taken[port] = true
		}
	}
	return nil
}

// IsReadOnly reports whether a port is one that no kernel may write: the clock's, or one of an instance's.
func IsReadOnly(port string) bool {
	return port == PortInstance || IsLive(port) || slices.Contains(UniformPorts[:], port)
}
