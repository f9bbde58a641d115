package points

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Spool is a scratch file.
type Spool interface {
	io.Writer
	io.ReaderAt
}

// Stage is a USD text file with a Points prim for each system. USD wants all of an attribute's samples together,
// so they wait in a spool, where each frame has a table of offsets and then its samples. No frame stays in memory.
type Stage struct {
	prims       []usdPrim
	tracks      int
	spool       Spool
	first, last int
	fps         float64
}

// NewStage starts one for a range of frames. It takes the systems and their attributes from any frame.
func NewStage(frame Frame, first, last int, fps float64, spool Spool) *Stage {
	s := &Stage{spool: spool, first: first, last: last, fps: fps}
	names := newNamer(200, "")
	for _, table := range frame {
		prim := usdPrim{name: names.name(table.System), system: table.System, tracks: tracksOf(table)}
		s.prims, s.tracks = append(s.prims, prim), s.tracks+len(prim.tracks)
	}
	return s
}

type usdPrim struct {
	name, system string
	tracks       []usdTrack
}

// Samples is a frame as text.
type Samples []byte

// Encode may be called for several frames at once.
func (s *Stage) Encode(frame Frame) Samples {
	out, track := bytes.Repeat([]byte{0}, 8*(s.tracks+1)), 0 // room for the offsets
	for i, prim := range s.prims {
		for _, t := range prim.tracks {
			binary.LittleEndian.PutUint64(out[8*track:], uint64(len(out)))
			out, track = append(t.appendSample(append(out, '['), frame[i]), ']'), track+1
		}
	}
	binary.LittleEndian.PutUint64(out[8*track:], uint64(len(out)))
	return out
}

// Add takes the next frame.
func (s *Stage) Add(samples Samples) error {
	_, err := s.spool.Write(samples)
	return err
}

// Write writes the file, once every frame has been added.
func (s *Stage) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 1<<16) // which keeps the first error
	fps := strconv.FormatFloat(s.fps, 'f', -1, 64)
	fmt.Fprintf(out, `#usda 1.0
(
    defaultPrim = "Effect"
    upAxis = "Y"
    metersPerUnit = 1
    startTimeCode = %d
    endTimeCode = %d
    timeCodesPerSecond = %s
    framesPerSecond = %s
)

def Xform "Effect"
{
`, s.first, s.last, fps, fps)
	track := 0
	for _, prim := range s.prims {
		fmt.Fprintf(out, "    def Points %q (\n        customData = {\n            string system = %s\n        }\n    )\n    {\n",
			prim.name, usdString(prim.system))
		for _, t := range prim.tracks {
			if strings.HasPrefix(t.name, "primvars:") {
				fmt.Fprintf(out, "        %s[] %s (interpolation = \"vertex\")\n", t.kind, t.name)
			}
			fmt.Fprintf(out, "        %s[] %s.timeSamples = {\n", t.kind, t.name)
			if err := s.copySamples(out, track); err != nil {
				return err
			}
			fmt.Fprint(out, "        }\n")
			track++
		}
		fmt.Fprint(out, "    }\n")
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

func (s *Stage) copySamples(out io.Writer, track int) error {
	offsets, start := make([]byte, 8*(s.tracks+1)), int64(0)
	offset := func(track int) int64 { return int64(binary.LittleEndian.Uint64(offsets[8*track:])) }
	for frame := s.first; frame <= s.last; frame++ {
		if _, err := s.spool.ReadAt(offsets, start); err != nil {
			return err
		}
		fmt.Fprintf(out, "            %d: ", frame)
		if _, err := io.Copy(out, io.NewSectionReader(s.spool, start+offset(track), offset(track+1)-offset(track))); err != nil {
			return err
		}
		fmt.Fprint(out, ",\n")
		start += offset(s.tracks)
	}
	return nil
}

// usdString quotes text byte by byte, since USD knows no \u.
func usdString(text string) string {
	out := []byte{'"'}
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			out = fmt.Appendf(out, `\%03o`, b)
		} else {
			out = append(out, b)
		}
	}
	return string(append(out, '"'))
}
