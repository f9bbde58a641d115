package program

import "strings"

// A bone that a game may place is a pair of Playable.Parameters, so that it glides as they do. The first holds its origin
// and its scale, and the next its turn. They are named by these prefixes and the bone's name.
const (
	BonePlacePrefix = "@place of "
	BoneTurnPrefix  = "@turn of "
)

// OfBone reports whether the parameter is half of a bone, and not one of the artist's.
func (p *Parameter) OfBone() bool {
	return strings.HasPrefix(p.Name, BonePlacePrefix) || strings.HasPrefix(p.Name, BoneTurnPrefix)
}

// Bone returns the place in Parameters of the first of a bone's pair, or -1.
func (p *Playable) Bone(name string) int {
	for i := 1; i < len(p.Parameters); i++ {
		if bone, ok := strings.CutPrefix(p.Parameters[i].Name, BoneTurnPrefix); ok && bone == name {
			return i - 1
		}
	}
	return -1
}

// Bones lists those that a game may place.
func (p *Playable) Bones() (names []string) {
	for _, parameter := range p.Parameters {
		if name, ok := strings.CutPrefix(parameter.Name, BoneTurnPrefix); ok {
			names = append(names, name)
		}
	}
	return names
}
