package play_test

import (
	"fmt"

	"mote/internal/compile"
	"mote/internal/nodes"
	"mote/internal/playfile"
	"mote/play"
)

// sparks stands in for a file that "mote export --format play" wrote. Its gun fires for each trigger, and its shots
// tell the game where they hit.
func sparks() []byte {
	text := source(`"parameters": {"power": {"value": 10, "min": 1, "max": 50}},`, `
		"power": {"type": "value.parameter", "inputs": {"name": "power"}},
		"gun": {"type": "emitter.pushed", "inputs": {"rate": 0, "speed": {"link": "power"}}},
		"world": {"type": "shape.world"},
		"tell": {"type": "action.notify", "inputs": {"name": "hit"}},
		"end": {"type": "action.kill"},
		"hit": {"type": "event.collision", "inputs": {"shape": {"link": "world"}, "actions": [{"link": "tell"}, {"link": "end"}]}},
		"look": {"type": "render.billboard"},
		"shots": {"type": "system", "inputs": {
			"emitters": [{"link": "gun"}], "behaviors": [{"link": "hit"}], "renderers": [{"link": "look"}]}}`)
	playable, _ := compile.Playable(nodes.All, document(text), compile.Options{})
	return must(playfile.Encode(playable))
}

// A shot is fired at a wall, and the game hears of the hit. The helper must panics on an error.
func Example() {
	world := must(play.NewWorld(play.Settings{}))
	defer world.Close()
	must(world.AddPlane(play.At(5, 0, 0), play.Vec3{-1, 0, 0}))
	gun := must(must(world.Load(sparks())).Play(play.At(0, 0, 0), play.AnySeed))

	_ = gun.Set("power", 20)
	_ = gun.Trigger("gun", play.Vec3{0, 1, 0}, play.Vec3{1, 0, 0})
	events := make([]play.Event, 64)
	for range 60 {
		_ = world.Update(1.0 / 60)
		for _, event := range events[:world.Events(events)] {
			fmt.Printf("%s at %.1f after %.2f s\n", event.Name, event.Position, event.Time)
		}
	}
	// Output: hit at [5.0 1.0 0.0] after 0.25 s
}

func ExampleEffect_Info() {
	world := must(play.NewWorld(play.Settings{}))
	defer world.Close()
	info := must(must(world.Load(sparks())).Info())
	for _, p := range info.Parameters {
		fmt.Println(p.Name, p.Default[:p.Width], p.Min, p.Max)
	}
	fmt.Println(info.Triggers, info.Events)
	// Output:
	// observer [0 0 0] -Inf +Inf
	// power [10] 1 50
	// [gun] [hit]
}

// This game has Z up, and counts in centimetres.
func ExampleWorld_Draw() {
	world := must(play.NewWorld(play.Settings{Axes: play.LeftHandedZUp, UnitsPerMeter: 100}))
	defer world.Close()
	gun := must(must(world.Load(sparks())).Play(play.At(0, 0, 0), play.AnySeed))
	for range 3 {
		_ = gun.Trigger("gun", play.Vec3{0, 0, 0}, play.Vec3{0, 0, 1})
		_ = world.Update(1.0 / 30)
	}

	var list play.DrawList // keep this from frame to frame
	camera := play.Camera{Position: play.Vec3{-900, 0, 0}, Forward: play.Vec3{1, 0, 0}, FOV: 60, Width: 800, Height: 600}
	_ = world.Draw(camera, &list)
	for _, batch := range list.Batches {
		fmt.Println(batch.IndexCount/3, "triangles")
	}
	// Output: 6 triangles
}
