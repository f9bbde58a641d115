// Command replay exports every example for games into a folder, and plays each natively. It prints, as JSON, the moves that
// it made and digests of what came of them. web/test/parity.test.ts makes the same moves in WebAssembly,
// and scripts/test-arm runs this on two processors. Names after the folder choose some of the examples.
package main

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/playfile"
	"mote/play"
)

// stage is some time of play. A second instance joins the first in the earliest stage that has a place for it.
type stage struct {
	Updates int             `json:"updates"`
	Seconds float64         `json:"seconds"` // of each update
	Second  *play.Transform `json:"second"`  // where that instance glides to
}

func placed(x, turn, scale float32) *play.Transform {
	transform := mgl32.Translate3D(x, 1, 0).Mul4(mgl32.HomogRotate3DZ(turn)).Mul4(mgl32.Scale3D(scale, scale, scale))
	return (*play.Transform)(&transform)
}

var stages = []stage{
	{Updates: 6, Seconds: 1.0 / 60},
	{Updates: 16, Seconds: 1.0 / 20},
	{Updates: 8, Seconds: 1.0 / 90, Second: placed(3, 0.7, 2)},
	{Updates: 3, Seconds: 1.0 / 25, Second: placed(4, 0.9, 1.5)},
}

const secondSeed = 7

type report struct {
	Stages     []stage             `json:"stages"`
	SecondSeed int                 `json:"secondSeed"`
	Digests    map[string][]string `json:"digests"` // by example and stage
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("it takes a folder, and perhaps the names of examples")
	}
	names := args[1:]
	if len(names) == 0 {
		names = assets.Examples()
	}
	r := report{Stages: stages, SecondSeed: secondSeed, Digests: map[string][]string{}}
	for _, name := range names {
		file, err := export(name)
		if err == nil {
			r.Digests[name], err = replay(file)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(args[0], name+".moteplay"), file, 0o644); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

func export(name string) ([]byte, error) {
	text, found := assets.Example(name)
	if !found {
		return nil, errors.New("there is no such example")
	}
	doc, err := effect.Parse(name+".mote", text)
	if err != nil {
		return nil, err
	}
	// Painting and packing the pictures would take most of the time, and they move no particle.
	for _, node := range doc.Nodes {
		if strings.HasPrefix(node.Type, "render.") {
			delete(node.Inputs, "texture")
		}
	}
	playable, problems := compile.Playable(nodes.All, doc, compile.Options{})
	if playable == nil {
		return nil, fmt.Errorf("it does not compile: %w", problems)
	}
	return playfile.Encode(playable)
}

func replay(file []byte) ([]string, error) {
	w, err := play.NewWorld(play.Settings{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	loaded, err := w.Load(file)
	if err != nil {
		return nil, err
	}
	first, err := loaded.Play(play.At(0, 0, 0), play.FileSeed)
	if err != nil {
		return nil, err
	}
	info, err := loaded.Info()
	errs, instances, digests := []error{err}, []play.Instance{first}, []string{}
	for _, s := range stages {
		if s.Second != nil && len(instances) == 1 {
			second, err := loaded.Play(*s.Second, secondSeed)
			instances, errs = append(instances, second), append(errs, err)
		} else if s.Second != nil && instances[1].Alive() {
			errs = append(errs, instances[1].Move(*s.Second))
		}
		for range s.Updates {
			errs = append(errs, w.Update(s.Seconds))
		}
		sum, err := digest(instances, info.Systems)
		digests, errs = append(digests, sum), append(errs, err)
	}
	return digests, errors.Join(errs...)
}

// digest covers the particles and the bounds, which show that the looks are the same too. All numbers count as float64.
func digest(instances []play.Instance, systems []string) (string, error) {
	var numbers []float64
	add := func(vectors ...[3]float32) {
		for _, v := range vectors {
			numbers = append(numbers, float64(v[0]), float64(v[1]), float64(v[2]))
		}
	}
	for _, in := range instances {
		if !in.Alive() {
			continue
		}
		bounds, err := in.Bounds()
		if err != nil {
			return "", err
		}
		add(bounds.Low, bounds.High)
		for _, system := range systems {
			particles, err := in.Particles(nil, system)
			if err != nil {
				return "", err
			}
			for _, p := range particles {
				numbers = append(numbers, float64(p.ID>>32), float64(uint32(p.ID)), float64(p.Age), float64(p.Lifetime))
				add(p.Position, p.Velocity)
			}
		}
	}
	hash := sha256.New()
	err := binary.Write(hash, binary.LittleEndian, numbers)
	return fmt.Sprintf("%d numbers, %s", len(numbers), hex.EncodeToString(hash.Sum(nil))), err
}
