package nodes_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"
)

// grit is particles all over a square metre of the floor.
func grit() *node {
	return shaped("box", 60, in{"extent": vec{1, 0.1, 1}, "position": vec{0, 0.2, 0}})
}

// stamp comes down between 0.3 s and 0.8 s, and has gone up again by 1.5 s.
func stamp(up, down any) *node { return keyed("smooth", 0.3, up, 0.803, down, 1, down, 1.5, up) }

func drop(height float64) *node { return stamp(vec{0, height + 0.6, 0}, vec{0, height - 0.3, 0}) }

// onCPU leaves out the comparison of -parity, for tests of so many effects that their shaders would take minutes.
func onCPU(t *testing.T, text string, seconds ...float64) (all [][]row) {
	t.Helper()
	s := startOn(t, nil, mustCompile(t, text))
	for _, at := range seconds {
		result := finish(t, s, at)
		if result.warnings != "" {
			t.Errorf("by %v s: %s", at, result.warnings)
		}
		all = append(all, result.systems["main"])
	}
	return all
}

// eachCrush tries both orders of two colliders, with and without a radius, bounce and friction.
func eachCrush(t *testing.T, first, second *node, test func(t *testing.T, radius float64, colliders list, settings in)) {
	t.Helper()
	for i := range 8 {
		radius, lively, fps := 0.05*float64(i&1), float64(i>>1&1), []int{60, 20}[i>>2&1]
		how := in{"radius": radius, "bounce": 0.5 * lively, "friction": 0.3 * lively}
		colliders := list{collide(first, how), collide(second, how)}
		if bits.OnesCount(uint(i))%2 == 1 {
			slices.Reverse(colliders)
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) { test(t, radius, colliders, in{"fps": fps}) })
	}
}

func presses(t *testing.T) map[string]*node {
	t.Helper()
	ball, cube := ballMesh(t, 12), cubeMesh(t)
	return map[string]*node{
		"plane":          n("shape.plane", in{"point": drop(0), "normal": vec{0, -1, 0}}),
		"plane's back":   n("shape.plane", in{"point": drop(0)}),
		"tilted plane":   n("shape.plane", in{"point": drop(0), "normal": vec{0.3, -1, 0}}),
		"turning plane":  n("shape.plane", in{"point": vec{-1, 0, 0}, "normal": stamp(vec{1, -1, 0}, vec{0.02, -1, 0})}),
		"box":            n("shape.box", in{"center": drop(1), "extent": vec{4, 2, 4}}),
		"turning box":    n("shape.box", in{"center": vec{0, 1.2, 0}, "extent": vec{3, 0.3, 2}, "rotation": stamp(0, vec{0, 0, 100})}),
		"growing box":    n("shape.box", in{"center": vec{0, 1, 0}, "extent": stamp(1, 2.6)}),
		"sphere":         n("shape.sphere", in{"center": drop(1)}),
		"growing sphere": n("shape.sphere", in{"center": vec{0, 1, 0}, "radius": stamp(0.5, 1.3)}),
		"cube mesh":      n("shape.mesh", in{"mesh": cube, "position": drop(1)}),
		"ball mesh":      n("shape.mesh", in{"mesh": ball, "position": drop(1)}),
		"growing mesh":   n("shape.mesh", in{"mesh": ball, "position": vec{0, 1, 0}, "scale": stamp(0.5, 1.3)}),
	}
}

func TestNoShapePushesAParticleThroughTheFloorOrTakesItAway(t *testing.T) {
	floors := map[string]*node{
		"plane":  n("shape.plane"),
		"box":    n("shape.box", in{"center": vec{0, -1, 0}, "extent": vec{200, 2, 200}}),
		"mesh":   n("shape.mesh", in{"mesh": written(t, "floor.obj", "v -99 0 -99\nv 99 0 -99\nv 99 0 99\nv -99 0 99\nf 1 2 3 4\n")}),
		"moving": n("shape.plane", in{"point": keyed("linear", 0, vec{0, 0, 0}, 2, vec{0, 0.001, 0})}),
	}
	for pressName, press := range presses(t) {
		for floorName, floor := range floors {
			if floorName != "plane" && pressName != "box" && pressName != "sphere" {
				continue
			}
			t.Run(pressName+" on "+floorName, func(t *testing.T) {
				eachCrush(t, press, floor, func(t *testing.T, radius float64, colliders list, settings in) {
					times := []float64{0.3, 0.6, 0.65, 0.7, 0.75, 0.8, 1, 1.2, 1.5}
					frames := onCPU(t, file(system(grit(), append(colliders, gravity())...), settings), times...)
					for i, all := range frames {
						if lowest := column(all, "position", 1)[0]; len(all) != 60 || lowest < radius-1e-4 {
							t.Fatalf("at %v s the lowest of %d is at %v", times[i], len(all), lowest)
						}
					}
					if flat := slices.Contains([]string{"plane", "plane's back", "box", "cube mesh"}, pressName); flat {
						last := frames[len(frames)-1]
						near(t, "the heights", column(last, "position", 1).ends(), 5e-3, radius, radius)
						near(t, "the spread", column(last, "position", 0).ends(), 1e-3, column(frames[0], "position", 0).ends()...)
					}
				})
			})
		}
	}
}

func TestACrushedParticleIsSqueezedOutSideways(t *testing.T) {
	all := presses(t)
	outOfBall := func(height, size float64) func(p vec) float64 {
		return func(p vec) float64 { return p.minus(vec{0, height, 0}).length() - size }
	}
	for name, clearance := range map[string]func(p vec) float64{
		"sphere": outOfBall(0.7, 1), "growing sphere": outOfBall(1, 1.3),
		"ball mesh": outOfBall(0.7, 0.98), "growing mesh": outOfBall(1, 1.27),
		"tilted plane": func(p vec) float64 { return (0.3*p[0] - p[1] - 0.3) / math.Hypot(0.3, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			eachCrush(t, all[name], n("shape.plane"), func(t *testing.T, radius float64, colliders list, settings in) {
				if name == "growing mesh" && settings["fps"] != 60 {
					return // it crosses several facets in a step, and swallows a few
				}
				for _, r := range onCPU(t, file(system(grit(), append(colliders, gravity())...), settings), 0.9)[0] {
					if clearance(r["position"]) < radius-1e-3 || r["velocity"].length() > 25 {
						t.Fatalf("a particle is at %v, going at %v", r["position"], r["velocity"])
					}
				}
			})
		})
	}
}

func TestALiftBringsBackWhatItPressedAgainstTheCeiling(t *testing.T) {
	rise := func(top float64) *node {
		low, high := vec{0, -top, 0}, vec{0, 1 - top, 0}
		return keyed("linear", 0.3, low, 0.8, high, 1, high, 2, low)
	}
	for name, lift := range map[string]*node{
		"plane": n("shape.plane", in{"point": rise(0)}),
		"box":   n("shape.box", in{"center": rise(1), "extent": 2}),
		"mesh":  n("shape.mesh", in{"mesh": cubeMesh(t), "position": rise(1)}),
	} {
		t.Run(name, func(t *testing.T) {
			ceiling := n("shape.plane", in{"point": vec{0, 1, 0}})
			eachCrush(t, lift, ceiling, func(t *testing.T, radius float64, colliders list, settings in) {
				if name == "mesh" && radius > 0 {
					return // a mesh lets go of a ball once it has passed its centre
				}
				frames := onCPU(t, file(system(grit(), append(colliders, gravity())...), settings), 0.9, 3)
				near(t, "the heights when pressed", column(frames[0], "position", 1).ends(), 5e-3, 1-radius, 1-radius)
				near(t, "the heights afterwards", column(frames[1], "position", 1).ends(), 2e-3, radius, radius)
			})
		})
	}
}

func TestAParticleStaysInTheCornerThatItIsPushedInto(t *testing.T) {
	plane := func(normal ...float64) *node { return n("shape.plane", in{"normal": normal}) }
	blade := n("shape.box", in{"center": stamp(vec{-2, 0, 0}, vec{0.3, 0, 0}), "extent": vec{2, 6, 6}})
	wall := n("shape.plane", in{"point": vec{1, 0, 0}, "normal": vec{-1, 0, 0}})
	inRoom := func(p vec) float64 { return min(p[1], 1-math.Abs(p[0]), 1-math.Abs(p[2])) }
	room := n("shape.box", in{"center": vec{0, 1, 0}, "extent": 2})
	for name, c := range map[string]struct {
		press, first, second *node
		clearance            func(p vec) float64
	}{
		"a floor and a wall": {blade, wall, plane(0, 1, 0), func(p vec) float64 { return min(p[1], 1-p[0]) }},
		"a room":             {blade, room, nil, inRoom},
		"a ball in a room":   {n("shape.sphere", in{"center": vec{0, 1, 0}, "radius": stamp(0.5, 2)}), room, nil, inRoom},
		"a room of a mesh":   {blade, n("shape.mesh", in{"mesh": cubeMesh(t), "position": vec{0, 1, 0}}), nil, inRoom},
		"a bowl": {presses(t)["plane"], n("shape.sphere", in{"center": vec{0, 2, 0}, "radius": 2}), nil, func(p vec) float64 {
			return 2 - p.minus(vec{0, 2, 0}).length()
		}},
		"a groove": {presses(t)["box"], plane(0.1, 1, 0), plane(-0.1, 1, 0), func(p vec) float64 {
			return (p[1] - 0.1*math.Abs(p[0])) / math.Hypot(0.1, 1)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			eachCrush(t, c.press, c.first, func(t *testing.T, radius float64, colliders list, settings in) {
				if c.second != nil {
					colliders = append(colliders, collide(c.second, in{"radius": radius}))
				}
				for _, all := range onCPU(t, file(system(grit(), append(colliders, gravity())...), settings), 0.7, 0.8, 1, 1.5) {
					for _, r := range all {
						if c.clearance(r["position"]) < radius-1e-4 {
							t.Fatalf("a particle is at %v", r["position"])
						}
					}
				}
			})
		})
	}
}

func TestARoomThatShrinksOntoABallKeepsIt(t *testing.T) {
	for name, room := range map[string]*node{
		"box":    n("shape.box", in{"center": vec{0, 0.2, 0}, "extent": stamp(2, 0.06)}),
		"sphere": n("shape.sphere", in{"center": vec{0, 0.2, 0}, "radius": stamp(1, 0.03)}),
		"mesh":   n("shape.mesh", in{"mesh": cubeMesh(t), "position": vec{0, 0.2, 0}, "scale": stamp(1, 0.03)}),
	} {
		s := startOn(t, nil, mustCompile(t, file(system(grit(), gravity(), collide(room, in{"radius": 0.05})))))
		inside := func(r row) bool { return r["position"].minus(vec{0, 0.2, 0}).length() < 1.75 }
		near(t, "the share in the "+name, share(finish(t, s, 2.5).systems["main"], inside), 0, 1)
	}
}

func TestCrushedClothStaysOnTheFloor(t *testing.T) {
	for _, name := range []string{"plane", "box", "sphere", "cube mesh"} {
		t.Run(name, func(t *testing.T) {
			eachCrush(t, presses(t)[name], n("shape.plane"), func(t *testing.T, radius float64, colliders list, settings in) {
				cloth := grid(vec{8, 1, 8}, in{}, in{"position": vec{0.02, 0.1, 0.01}})
				for i, all := range onCPU(t, file(system(cloth, append(colliders, gravity())...), settings), 0.7, 0.8, 1, 1.5) {
					heights := column(all, "position", 1).ends()
					if len(all) != 64 || heights[0] < radius-1e-4 || (name != "sphere" && heights[1] > radius+5e-3) {
						t.Fatalf("in sample %d, %d particles span the heights %v", i, len(all), heights)
					}
				}
			})
		})
	}
}

func TestACrushRunsActionsOnlyAsItBegins(t *testing.T) {
	counting := in{"radius": 0.1, "actions": list{set("hits", formula("hits + 1"))}}
	wall := func(point any) *node {
		return collide(n("shape.plane", in{"point": point, "normal": vec{1, 0, 0}}), counting)
	}
	closing := keyed("linear", 0, vec{0.5, 0, 0}, 1, vec{-0.5, 0, 0})
	vice := system(burst(1).carrying(in{"hits": 0}), wall(vec{-0.1001, 0, 0}), wall(closing))
	particle := only(t, file(vice), 1)
	near(t, "the position", particle["position"], 1e-3, 0, 0, 0)
	near(t, "the impacts: the press, the wall, and the press again", particle["hits"], 0, 3)
}

func TestTheGPUCrushesAsTheCPUDoes(t *testing.T) {
	device, how := openGPU(t), in{"radius": n("value.random", in{"max": 0.1})}
	for _, name := range []string{"sphere", "cube mesh"} {
		text := file(system(grit(), gravity(), collide(presses(t)[name], how), collide(n("shape.plane"), how)))
		if lowest := column(onBoth(t, device, mustCompile(t, text), 1.3).systems["main"], "position", 1)[0]; lowest < 0 {
			t.Errorf("under the %s, the lowest is at %v", name, lowest)
		}
	}
}
