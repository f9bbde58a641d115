package look

import (
	"slices"
	"strconv"

	"mote/internal/kernel"
)

// The words that a particle carries for its Shader lie in further records, straight after its own. Each has the particle's
// ID and Style, so whatever picks records by those keeps them together, and a negative Radius, so none is ever drawn.

const (
	// CarriedEach is the number of words that one such record holds.
	CarriedEach = 12
	// MostCarried is the number that a particle may carry.
	MostCarried = 20 * CarriedEach
)

// carriedWords are where a record holds them: in its first, second and fourth groups of four.
var carriedWords = [CarriedEach]int{0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15}

// Span is the number of records that each particle takes. The shader may be nil.
func (s *Shader) Span() int {
	if s == nil {
		return 1
	}
	return 1 + (len(s.Carried)+CarriedEach-1)/CarriedEach
}

// Part is 0 for a particle's own record, and counts those that follow it from 1.
func (r *Record) Part() int {
	if r.Radius < 0 {
		return int(-r.Radius)
	}
	return 0
}

// Carried returns where one of its particle's carried words is, given the records from that particle's own on.
func Carried(records []Record, word int) *uint32 {
	return &records[1+word/CarriedEach].Words()[carriedWords[word%CarriedEach]]
}

const zeroPort = portPrefix + "zero"

// spanPorts hold the records of a particle that carries all that it may.
var spanPorts = func() []string {
	ports := slices.Clone(RecordPorts[:])
	for part := 1; part <= MostCarried/CarriedEach; part++ {
		own := numbered(portPrefix+strconv.Itoa(part)+".", RecordWords)
		for word := range own {
			if word == IDWord || word == IDWord+1 || word == StyleWord {
				own[word] = RecordPorts[word]
			} else if word != RadiusWord && !slices.Contains(carriedWords[:], word) {
				own[word] = zeroPort
			}
		}
		ports = append(ports, own...)
	}
	return ports
}()

func storeCarried(b *kernel.Builder, words []kernel.Float) {
	for part := 1; len(words) > 0; part++ {
		ports := spanPorts[part*RecordWords:]
		b.Store(zeroPort, b.Const(0))
		b.Store(ports[RadiusWord], b.Const(-float64(part)))
		for _, word := range carriedWords {
			b.Store(ports[word], b.Const(0))
			if len(words) > 0 {
				b.Store(ports[word], words[0])
				words = words[1:]
			}
		}
	}
}
