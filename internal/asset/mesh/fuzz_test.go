package mesh

import (
	"testing"

	"mote/internal/asset/vfs"
)

// fuzz answers every name in a file with one companion held in memory, so no input can reach the disk.
func fuzz(f *testing.F, parse parser) {
	f.Fuzz(func(t *testing.T, content, companion string) {
		from := &source{
			locate:   func(vfs.File, string) (vfs.File, error) { return vfs.At("companion"), nil },
			contents: map[vfs.File][]byte{vfs.At("companion"): []byte(companion)},
		}
		if m, err := from.build(parse, []byte(content)); err == nil {
			checkPromises(t, m)
		}
	})
}

func FuzzOBJ(f *testing.F) {
	f.Add(paintedOBJ, paintsMTL)
	f.Add(squareVertices+"v 0.5 0.2 0 1 0.5 0\r\nvt 0 1\nvn 0 0 1\nf 1/1/1 -1//1 2/1 \\\n3 4 1 3 # note", "")
	fuzz(f, parseOBJ)
}

func FuzzGLTF(f *testing.F) {
	f.Add(squareGLB(), "")
	f.Add(squareGLTF(paintedEdits...), squareBuffer())
	f.Add(squareGLTF(sparseEdits...), squareBuffer())
	f.Add(squareGLTF(`{"mesh":0}`, `{"children":[1],"scale":[-1,2,1]},{"mesh":0,"rotation":[0,1,0,0]}`,
		`"indices":2`, `"mode":5`), squareBuffer())
	fuzz(f, parseGLTF)
}
