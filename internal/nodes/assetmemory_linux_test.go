package nodes_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"mote/internal/nodes"
	"mote/internal/sysmem"
)

// hugePicture has the header of a PNG of 16,384 pixels a side, and 16 bits a channel.
func hugePicture(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA64(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	header := file.Bytes()[12:]
	copy(header[4:], "\x00\x00\x40\x00\x00\x00\x40\x00")
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return written(t, "huge.png", file.String())
}

func TestAPictureThatWillNotFitIsRefusedOnlyIfItIsDrawn(t *testing.T) {
	var before unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &before); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: min(4<<30, before.Cur), Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Setrlimit(unix.RLIMIT_DATA, &before) }()
	if sysmem.Room() >= 4<<30 {
		t.Fatal("the limit was not set")
	}

	huge := hugePicture(t)
	library := written(t, "a.mtl", "newmtl m\nmap_Kd "+huge)
	model := written(t, "a.obj", "mtllib "+library+"\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	for _, renderer := range []*node{n("render.billboard", in{"texture": huge}), n("render.mesh", in{"mesh": model})} {
		_, problems := compileFor(t, nodes.Options{}, renderer)
		if !problems.Fatal() || !strings.Contains(problems.Error(), "huge.png: 16384 by 16384 pixels will not fit") {
			t.Errorf("drawing gave %v", problems)
		}
		if _, problems := compileFor(t, nodes.Options{Purpose: nodes.ForSimulating}, renderer); len(problems) > 0 {
			t.Errorf("simulating gave %v", problems)
		}
	}
}
