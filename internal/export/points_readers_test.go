package export_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// cloud is what a reader finds: each column's numbers, by name.
type cloud map[string][]float64

type packedColumn struct{ kind, name string }

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[xyzrgba0-3])?$`)

func unpackRecords(t *testing.T, body []byte, count int, columns []packedColumn) cloud {
	t.Helper()
	found, seen := cloud{}, map[string]bool{}
	for _, c := range columns {
		if !plainName.MatchString(c.name) || seen[strings.ToLower(c.name)] {
			t.Fatalf("the name %q is not plain, or is there twice", c.name)
		}
		found[c.name], seen[strings.ToLower(c.name)] = []float64{}, true
	}
	for range count {
		for _, c := range columns {
			if c.kind == "uchar" {
				found[c.name], body = append(found[c.name], float64(body[0])), body[1:]
				continue
			}
			word := binary.LittleEndian.Uint32(body)
			value, known := map[string]float64{"float": float64(math.Float32frombits(word)),
				"int": float64(int32(word)), "uint": float64(word)}[c.kind]
			if !known {
				t.Fatalf("%s has the type %q", c.name, c.kind)
			}
			found[c.name], body = append(found[c.name], value), body[4:]
		}
	}
	if len(body) != 0 {
		t.Fatalf("%d bytes follow the last record", len(body))
	}
	return found
}

// headedReader reads PLY or pcache, which differ in their first lines and how they give the count.
func headedReader(opening, counted string) func(*testing.T, []byte) cloud {
	return func(t *testing.T, data []byte) cloud {
		t.Helper()
		header, body, _ := strings.Cut(string(data), "end_header\n")
		header, opens := strings.CutPrefix(header, opening)
		count, columns := -1, []packedColumn(nil)
		for line := range strings.Lines(header) {
			switch words := strings.Fields(line); {
			case words[0] == "comment":
			case words[0] == "property" && len(words) == 3:
				columns = append(columns, packedColumn{words[1], words[2]})
			case strings.HasPrefix(line, counted):
				count, _ = strconv.Atoi(words[len(words)-1])
			default:
				t.Fatalf("the header has the line %q", line)
			}
		}
		if !opens || count < 0 {
			t.Fatalf("the header is wrong: %s", header)
		}
		return unpackRecords(t, []byte(body), count, columns)
	}
}

var (
	readPLY    = headedReader("ply\nformat binary_little_endian 1.0\n", "element vertex ")
	readPCache = headedReader("pcache\nformat binary 1.0\n", "elements ")
)

func readPRT(t *testing.T, data []byte) cloud {
	t.Helper()
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if !bytes.HasPrefix(data, []byte("\xc0PRT\r\n\x1a\n\x38\x00\x00\x00Extensible Particle Format\x00")) ||
		word(44) != 1 || word(56) != 4 || word(64) != 44 {
		t.Fatalf("the header is wrong: %q", data[:68])
	}
	var columns []packedColumn
	end := 68 + 44*word(60)
	for at := 68; at < end; at += 44 {
		name, _, ended := strings.Cut(string(data[at:at+32]), "\x00")
		kind, words := map[int]string{1: "int", 2: "uint", 4: "float"}[word(at+32)], word(at+36)
		if !ended || word(at+40) != 4*len(columns) || at == end-44 && words != 1 {
			t.Fatalf("the channel %q is wrong", name)
		}
		if kind == "uint" { // an int64, as its two halves
			words *= 2
		}
		for i := range words {
			columns = append(columns, packedColumn{kind, fmt.Sprintf("%s.%d", name, i)})
		}
	}
	packed, err := zlib.NewReader(bytes.NewReader(data[end:]))
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(packed)
	if err != nil {
		t.Fatal(err)
	}
	return unpackRecords(t, body, int(binary.LittleEndian.Uint64(data[48:])), columns)
}

// readUSD returns each sample's numbers under "system/attribute@frame". An id is its two halves.
func readUSD(t *testing.T, data []byte) cloud {
	t.Helper()
	found, prims := cloud{}, map[string]bool{}
	var system, attribute string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		words := strings.Fields(line)
		if quoted, ok := strings.CutPrefix(line, "string system = "); ok {
			system, _ = strconv.Unquote(quoted)
		} else if strings.HasPrefix(line, "def Points ") {
			if !plainName.MatchString(strings.Trim(words[2], `"`)) || prims[words[2]] {
				t.Fatalf("the prim %s is not plain, or is there twice", words[2])
			}
			prims[words[2]] = true
		} else if strings.HasSuffix(line, ".timeSamples = {") {
			attribute = strings.TrimSuffix(words[1], ".timeSamples")
		} else if frame, array, ok := strings.Cut(line, ": ["); ok {
			key := system + "/" + attribute + "@" + frame
			if found[key] != nil || strings.Contains(array, "Inf") {
				t.Fatalf("%s is there twice, or USD cannot read it", key)
			}
			found[key] = []float64{}
			for _, text := range strings.FieldsFunc(array, func(r rune) bool { return strings.ContainsRune("(),]", r) }) {
				if id, _ := strconv.ParseInt(text, 10, 64); attribute == "ids" {
					found[key] = append(found[key], float64(uint32(id)), float64(uint32(id>>32)))
				} else if n, err := strconv.ParseFloat(text, 32); err == nil {
					found[key] = append(found[key], n)
				} else {
					t.Fatal(err)
				}
			}
		}
	}
	return found
}
