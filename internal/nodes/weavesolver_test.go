package nodes_test

import (
	"fmt"
	"math"
	"testing"
)

// chain hangs from its last particle. Its first is so many times as heavy as the others, which have 10 g.
func chain(count int, spacing, endMass float64, weave in, inputs ...in) *node {
	weave["rules"], weave["pinned"] = "rope", formula(fmt.Sprint("cell.y == ", count-1))
	masses := formula(fmt.Sprintf("cell.y == 0 ? %v : 0.01", endMass/100))
	return grid(vec{1, float64(count), 1}, weave, append([]in{{"spacing": spacing, "mass": masses}}, inputs...)...)
}

func TestAChainHangsByHookesLaw(t *testing.T) {
	for _, c := range []struct {
		count                       int
		spacing, stiffness, endMass float64
	}{
		{100, 0.05, 1e9, 1}, {100, 0.05, 1e4, 1}, {1000, 0.002, 1e12, 1}, {20, 0.05, 1e4, 1000}, {30, 0.02, 1e30, 1e4},
	} {
		links := float64(c.count - 1)
		sag := 0.01 * 9.81 * (c.endMass*links + links*(links-1)/2) / c.stiffness
		text := file(system(chain(c.count, c.spacing, c.endMass, in{"stiffness": c.stiffness}), gravity(), drag(8)))
		near(t, fmt.Sprint("the end of ", c), rows(t, text, 2)[0]["position"], 3e-4, 0, -links*c.spacing/2-sag, 0)
	}
}

func TestAChainBetweenPinsDipsAsACableDoes(t *testing.T) {
	for _, stiffness := range []float64{1e6, 1e9} {
		weave := in{"rules": "rope", "stiffness": stiffness, "pinned": formula("cell.x == 0 || cell.x == 100")}
		all := rows(t, file(system(grid(vec{101, 1, 1}, weave, in{"spacing": 0.05, "mass": 0.01}), gravity(), drag(8))), 2)
		near(t, "the middle", all[50]["position"], 2e-3, 0, -5*math.Cbrt(3*9.81/(64*stiffness*0.05)), 0)
	}
}

func TestAnOverstretchedChainStaysStraight(t *testing.T) {
	weave := in{"rules": "rope", "stiffness": 1e30, "pinned": formula("cell.x == 0 || cell.x == 50")}
	pulled := grid(vec{51, 1, 1}, weave, in{"spacing": formula("0.05 + 0.1 * min(t, 1)"), "mass": 0.01})
	for i, r := range rows(t, file(system(pulled, gravity(), drag(4))), 3) {
		near(t, "a particle", r["position"], 0.01, 0.15*float64(i-25), 0, 0)
	}
}

func TestStiffClothDoesNotSag(t *testing.T) {
	cloth := grid(vec{6, 128, 1}, in{"stiffness": 1e9, "pinned": formula("cell.y == 127")}, in{"spacing": 0.01, "mass": 0.01})
	near(t, "the hem and the top", column(rows(t, file(system(cloth, gravity())), 0.5), "position", 1).ends(), 1e-4, -0.635, 0.635)
}

func TestASpinKeepsItsAngularMomentum(t *testing.T) {
	for _, c := range []struct {
		rules     string
		counts    vec
		stiffness float64
	}{{"jello", vec{4, 4, 4}, 2000}, {"jello", vec{3, 3, 3}, 1e9}, {"cloth", vec{8, 8, 1}, 1e5}, {"rope", vec{20, 1, 1}, 1e9}} {
		weave := n("spring.weave", in{"rules": c.rules, "stiffness": c.stiffness, "damping": 0})
		spin := set("velocity", formula("vec(-10 * y, 10 * x, 0)"))
		text := file(system(shaped("grid", 1, in{"counts": c.counts, "spacing": 0.2, "mass": 0.05, "initializers": list{spin, weave}})))
		momentum := func(seconds float64) (sum float64) {
			for _, r := range rows(t, text, seconds) {
				sum += r["position"][0]*r["velocity"][1] - r["position"][1]*r["velocity"][0]
			}
			return sum
		}
		near(t, fmt.Sprint("the share kept by ", c), vec{momentum(2) / momentum(0)}, 1e-3, 1)
	}
}

func TestAnUndampedSpringKeepsItsAmplitude(t *testing.T) {
	weave := in{"rules": "rope", "stiffness": 400, "damping": 0, "pinned": formula("cell.x == 0")}
	text := file(system(grid(vec{2, 1, 1}, weave, in{"spacing": 2, "velocity": vec{1, 0, 0}})))
	near(t, "the sixteenth crest", rows(t, text, 15.25*2*math.Pi/20)[1]["position"], 1e-4, 1.05, 0, 0)
}

func TestAPendulumKeepsItsEnergy(t *testing.T) {
	for _, endMass := range []float64{100, 1e4} {
		text := file(system(chain(31, 0.05, endMass, in{"stiffness": 1e12, "damping": 0}, in{"rotation": vec{0, 0, 60}}), gravity()))
		// It is 0 for a chain that hangs still.
		energy := func(all []row) (sum float64) {
			for i, r := range all {
				height := r["position"][1] - all[30]["position"][1] + 0.05*float64(30-i)
				sum += r["mass"][0] * (9.81*height + math.Pow(r["velocity"].length(), 2)/2)
			}
			return sum
		}
		late := rows(t, text, 3)
		near(t, "the share of energy kept", vec{energy(late) / energy(rows(t, text, 0))}, 0.01, 1)
		near(t, "the length", vec{late[0]["position"].minus(late[30]["position"]).length()}, 2e-3, 1.5)
	}
}

func TestATautChainFallsFreelyWhenItsPinLetsGo(t *testing.T) {
	weave := in{"rules": "rope", "stiffness": 1e12, "pinned": formula("cell.y == 499 && t < 0.499")}
	all := rows(t, file(system(grid(vec{1, 500, 1}, weave, in{"spacing": 0.004, "mass": 0.01}), gravity())), 1)
	near(t, "the ends", column(all, "position", 1).ends(), 0.01, -0.998-9.81/8, 0.998-9.81/8)
}

func TestALongChainTearsAtItsTrueStrain(t *testing.T) {
	// At rest the top spring is stretched by 1.9%.
	for tear, want := range map[float64]int{0.018: 98, 0.021: 99} {
		if got := springs(t, file(system(chain(100, 0.05, 1, in{"tear": tear}), gravity(), drag(40))), 0.5); got != want {
			t.Errorf("with a tear of %v there are %d springs, want %d", tear, got, want)
		}
	}
}

func TestNoSpringBridgesADeadParticle(t *testing.T) {
	for _, c := range []struct {
		counts vec
		weave  in
		want   int
	}{
		{vec{1, 7, 1}, in{"rules": "rope", "bend": 1}, 2 * 3},
		{vec{1, 7, 1}, in{"rules": list{vec{0, 1, 0}, vec{0, 3, 0}}}, 2 * 2},
		{vec{3, 7, 1}, in{"rules": "cloth"}, 2 * 26},
	} {
		c.weave["pinned"] = formula("cell.y == 6")
		text := file(system(grid(c.counts, c.weave, in{"lifetime": formula("cell.y == 3 ? 0.495 : 100")}), gravity()))
		if soon, later := springs(t, text, 0.5), springs(t, text, 1); soon != c.want || later != c.want {
			t.Errorf("%v has %d springs and then %d, want %d", c.weave, soon, later, c.want)
		}
		near(t, "the speed of what was cut off", rows(t, text, 1)[0]["velocity"], 0.5, 0, -9.81/2, 0)
	}
}

func TestTheGPUSolvesSpringsAsTheCPUDoes(t *testing.T) {
	device, stiff := openGPU(t), in{"stiffness": 1e9, "pinned": formula("cell.x == 0 && cell.y == 0"), "solver_rate": 240}
	sizes := in{"rate": 20, "burst": 0, "counts": formula("vec(3 + ordinal, 4, 1)"), "lifetime": n("value.random", in{"max": 1})}
	for name, emitter := range map[string]*node{
		"a steadied chain":     chain(40, 0.01, 1e4, in{"stiffness": 1e12}, in{"rotation": vec{0, 0, 40}}),
		"cloths of many sizes": grid(nil, stiff, sizes),
		"a cloth that tears":   grid(vec{20, 6, 1}, in{"tear": 0.02, "pinned": formula("cell.x == 0"), "solver_rate": 240}),
	} {
		t.Log(name)
		onBoth(t, device, mustCompile(t, file(system(emitter, gravity()))), 0.21)
	}
}

func TestAViolentShakeGainsNoEnergy(t *testing.T) {
	shake := formula(
		"8 * vec(sin(cell.x * cell.x * 7 + cell.y * 3), sin(cell.y * cell.x * 5 + cell.z), sin(cell.x * 11 + cell.z * 5))",
	)
	for _, stiffness := range []float64{1e3, 3e3, 3e4, 1e9} {
		weave := in{"rules": "jello", "stiffness": stiffness, "damping": 0}
		text := file(system(grid(vec{5, 5, 5}, weave, in{"spacing": 0.05, "mass": 0.01, "velocity": shake})))
		energy := func(seconds float64) (sum float64) {
			for _, r := range rows(t, text, seconds) {
				sum += math.Pow(r["velocity"].length(), 2)
			}
			return sum
		}
		if share := energy(2) / energy(0); share > 1 {
			t.Errorf("at a stiffness of %v the kinetic energy grows %v times", stiffness, share)
		}
	}
}
