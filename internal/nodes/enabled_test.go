package nodes_test

import "testing"

func TestAnEmitterThatIsSwitchedOffCountsTowardsNoLimit(t *testing.T) {
	later := formula("t > 5")
	count(t, file(system(list{burst(3), burst(1e9, in{"enabled": later})})), 0.1, 3)
	count(t, file(system(n("emitter.point", in{"rate": 1e11, "enabled": later}))), 0.1, 0)
	count(t, file(system(burst(5000, in{"start": 0.05, "enabled": formula("t > 0.04")}))), 0.1, 5000)
}

func TestEachPointOfAGridIsEnabledByItself(t *testing.T) {
	count(t, file(system(shaped("grid", 1, in{"counts": vec{4, 1, 1}, "enabled": formula("x > 0")}))), 0.1, 2)
}
