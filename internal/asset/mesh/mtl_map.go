package mesh

import (
	"strconv"
	"strings"

	"mote/internal/asset/texture"
)

// mapOptions gives the most values that each option of a map takes. Any after the first are numbers.
var mapOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1,
	"-imfchan": 1, "-texres": 1, "-type": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

// isDrawnMap reports whether a material's statement, in lower case, names a picture that is used.
func isDrawnMap(keyword string) bool {
	return keyword == "map_kd" || keyword == "map_d" || keyword == "map_ke"
}

// parseMap reads what follows a keyword such as map_Kd: options, and then a file's name.
func parseMap(rest string) (name string, sampler texture.Sampler, tiling Tiling) {
	scale, offset := [2]float32{1, 1}, [2]float32{}
	for {
		option, after := nextWord(rest)
		option = strings.ToLower(option)
		if mapOptions[option] == 0 {
			break
		}
		var values []string
		values, rest = optionValues(after, mapOptions[option])
		switch option {
		case "-s":
			parsePair(values, &scale)
		case "-o":
			parsePair(values, &offset)
		case "-clamp":
			if strings.EqualFold(values[0], "on") {
				sampler = texture.Sampler{WrapU: texture.Clamp, WrapV: texture.Clamp}
			}
		}
	}
	// The options count v upwards, and UVs count it downwards.
	return nameIn(rest), sampler, Tiling{
		Growth: [2]float32{scale[0] - 1, scale[1] - 1},
		Offset: [2]float32{offset[0], 1 - scale[1] - offset[1]},
	}
}

func optionValues(text string, most int) (values []string, rest string) {
	first, rest := nextWord(text)
	values = append(values, first)
	for len(values) < most {
		word, after := nextWord(rest)
		if _, err := strconv.ParseFloat(word, 64); err != nil {
			break
		}
		values, rest = append(values, word), after
	}
	return values, rest
}

// parsePair leaves alone what is missing, or is no usable number.
func parsePair(values []string, into *[2]float32) {
	const largest = 1e9
	for i, word := range values[:min(len(values), len(into))] {
		if value, err := strconv.ParseFloat(word, 32); err == nil && value >= -largest && value <= largest {
			into[i] = float32(value)
		}
	}
}
