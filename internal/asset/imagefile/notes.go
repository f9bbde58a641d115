package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
)

// MotionScale is how far right and down the fullest red and green of a sheet of motion vectors move, as shares of a cell.
// Down is negative if more green means up.
type MotionScale struct{ Right, Down float64 }

const motionNote = "Motion vectors\x00right %g down %g"

// EncodeMotion writes a PNG of motion vectors, with a note of their scale.
func EncodeMotion(w io.Writer, picture image.Image, scale MotionScale) error {
	return encodeWithNote(w, picture, fmt.Sprintf(motionNote, scale.Right, scale.Down))
}

// MotionScale returns what EncodeMotion noted, or nil if the file has no such note.
func (f *File) MotionScale() *MotionScale {
	if !bytes.HasPrefix(f.data, []byte(pngSignature)) {
		return nil
	}
	for name, body := range pngChunks(f.data) {
		if name != "tEXt" {
			continue
		}
		var s MotionScale
		_, err := fmt.Fscanf(bytes.NewReader(body), motionNote, &s.Right, &s.Down)
		if err == nil && math.Abs(s.Right) <= 1 && math.Abs(s.Down) <= 1 {
			return &s
		}
	}
	return nil
}

// encodeWithNote writes a PNG that has a text chunk.
func encodeWithNote(w io.Writer, picture image.Image, text string) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	note := append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), "tEXt"+text...)
	note = binary.BigEndian.AppendUint32(note, crc32.ChecksumIEEE(note[4:]))
	const headerEnd = len(pngSignature) + 25
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(file.Next(headerEnd)), bytes.NewReader(note), &file))
	return err
}
