package nodes_test

import "testing"

func TestNotifyingChangesNoParticleAndNeedsAName(t *testing.T) {
	notifying := func(name string) string {
		return file(system(burst(1, in{"velocity": vec{2, 0, 0}}), atAge(0.5, n("action.notify", in{"name": name}))))
	}
	near(t, "position", only(t, notifying("boom"), 1)["position"], 1e-5, 2, 0, 0)
	refused(t, notifying(""), "needs a name")
}

func TestTheWorldsShapeIsTheReferenceMeshes(t *testing.T) {
	falling := system(burst(1, in{"position": vec{0, 2, 0}, "velocity": vec{0, -3, 0}}), collide(n("shape.world"), in{"bounce": 1}))
	near(t, "with a crate", only(t, file(falling, n("scene.reference")), 1)["position"], 1e-3, 0, 2, 0)
	near(t, "with nothing", only(t, file(falling), 1)["position"], 1e-3, 0, -1, 0)
}
