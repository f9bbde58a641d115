package flipbook

import (
	"fmt"
	"os"
	"slices"
	"unsafe"

	"mote/internal/look"
)

// recording holds frames, with their records in a scratch file so that memory does not grow with them.
type recording struct {
	file   *os.File
	size   int64
	frames []recordedFrame
}

type recordedFrame struct {
	look.Content // without its records
	offset       int64
	records      int
}

func (r *recording) add(c look.Content) error {
	written, err := r.file.Write(bytesOf(c.Records))
	if err != nil {
		return fmt.Errorf("cannot keep the frames: %w", err)
	}
	kept := look.Content{Materials: slices.Clone(c.Materials), Props: slices.Clone(c.Props),
		Picture: c.Picture, Seconds: c.Seconds}
	r.frames, r.size = append(r.frames, recordedFrame{kept, r.size, len(c.Records)}), r.size+int64(written)
	return nil
}

// content returns a copy that the caller may change.
func (r *recording) content(i int) (look.Content, error) {
	s := r.frames[i]
	c := s.Content
	if err := checkRecords(s.records); err != nil {
		return c, err
	}
	c.Records, c.Materials, c.Props = make([]look.Record, s.records), slices.Clone(c.Materials), slices.Clone(c.Props)
	if _, err := r.file.ReadAt(bytesOf(c.Records), s.offset); err != nil {
		return c, fmt.Errorf("cannot read the frames back: %w", err)
	}
	return c, nil
}

func bytesOf(records []look.Record) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(look.Record{})))
}

// identity names one layer's record of one particle.
type identity struct {
	layer int
	id    uint64
	part  int
}

func identityOf(r *look.Record) identity { return identity{r.Style.Layer(), idOf(r), r.Part()} }

func idOf(r *look.Record) uint64 { return uint64(r.ID[1])<<32 | uint64(r.ID[0]) }

func setID(r *look.Record, id uint64) { r.ID = [2]uint32{uint32(id), uint32(id >> 32)} }
