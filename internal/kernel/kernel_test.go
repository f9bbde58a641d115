package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// function compiles f once, so that it runs on inputs instead of being folded.
func function(f func(x, y Float) Float) func(x, y float64) float64 {
	b := NewBuilder()
	b.Store("out", f(b.Load("x"), b.Load("y")))
	k := b.Finish(nil)
	return func(x, y float64) float64 {
		inputs := map[string]float64{"x": x, "y": y}
		return float64(floatOf(k.Eval(func(port string) uint32 { return bitsOf(float32(inputs[port])) })[0]))
	}
}

func TestElementaryFunctionsAreAccurate(t *testing.T) {
	cases := []struct {
		name      string
		ours      func(x, y Float) Float
		want      func(x, y float64) float64
		low, high float64
	}{
		{"sin", func(x, _ Float) Float { return x.SinTurns() },
			func(x, _ float64) float64 { return math.Sin(2 * math.Pi * x) }, -50, 50},
		{"cos", func(x, _ Float) Float { _, c := x.SinCosTurns(); return c },
			func(x, _ float64) float64 { return math.Cos(2 * math.Pi * x) }, -50, 50},
		{"exp2", func(x, _ Float) Float { return x.Exp2() }, func(x, _ float64) float64 { return math.Exp2(x) }, -120, 127.9},
		{"log2", func(x, _ Float) Float { return x.Log2() }, func(x, _ float64) float64 { return math.Log2(x) }, 1e-3, 100},
		{"pow", Float.Pow, math.Pow, 0.1, 3},
		{"atan2", Float.Atan2, math.Atan2, -5, 5},
		{"round", func(x, _ Float) Float { return x.Round() }, func(x, _ float64) float64 { return math.Round(x) }, -9, 9},
	}
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range cases {
		ours := function(c.ours)
		draw := func() float64 { return float64(float32(c.low + r.Float64()*(c.high-c.low))) }
		for range 5000 {
			x, y := draw(), draw()
			if got, want := ours(x, y), c.want(x, y); !(math.Abs(got-want) <= 6e-7*max(1, math.Abs(want))) {
				t.Fatalf("%s(%v, %v) = %v, want %v", c.name, x, y, got, want)
			}
		}
	}
}

func TestEdgeCasesAreDefined(t *testing.T) {
	pow, atan2 := function(Float.Pow), function(Float.Atan2)
	log, exp := function(func(x, _ Float) Float { return x.Log() }), function(func(x, _ Float) Float { return x.Exp() })
	nan, inf := math.NaN(), math.Inf(1)
	for name, pair := range map[string][2]float64{
		"(-2)^3": {pow(-2, 3), -8}, "(-2)^5": {pow(-2, 5), -32}, "(-2)^-2": {pow(-2, -2), 0.25}, "(-2)^0.5": {pow(-2, 0.5), nan},
		"0^0": {pow(0, 0), 1}, "0^1.5": {pow(0, 1.5), 0}, "0^-1": {pow(0, -1), inf},
		"log 0": {log(0, 0), -inf}, "log -1": {log(-1, 0), nan}, "log inf": {log(inf, 0), inf}, "log 1": {log(1, 0), 0},
		"exp -1000": {exp(-1000, 0), 0}, "exp 1000": {exp(1000, 0), inf}, "exp NaN": {exp(nan, 0), nan}, "exp 0": {exp(0, 0), 1},
		"atan2(0, 0)": {atan2(0, 0), 0}, "0/0": {function(Float.Div)(0, 0), nan},
	} {
		if pair[0] != pair[1] && (!math.IsNaN(pair[0]) || !math.IsNaN(pair[1])) {
			t.Errorf("%s = %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestDivModIsExact(t *testing.T) {
	b := NewBuilder()
	quotient, remainder := b.LoadInt("i").DivMod(b.LoadInt("j"))
	b.Store("q", quotient)
	b.Store("r", remainder)
	k, r := b.Finish(nil), rand.New(rand.NewPCG(2, 2))
	for range 50000 {
		in := map[string]uint32{"i": r.Uint32N(1 << r.IntN(31)), "j": 1 + r.Uint32N(1<<r.IntN(30))}
		if got := k.Eval(func(port string) uint32 { return in[port] }); got[0] != in["i"]/in["j"] || got[1] != in["i"]%in["j"] {
			t.Fatalf("%v gives %v", in, got)
		}
	}
}

func TestTheOptimiserFoldsSharesAndDrops(t *testing.T) {
	b := NewBuilder()
	x := b.Load("x")
	b.Load("unused").Sqrt()
	turned := Euler(Vec3{b.Param("a", 0), b.Param("b", 0), b.Param("c", 0)}).Apply(Vec3{x.Sqrt(), x, x})
	b.Store("out", turned[0].Add(x.Sqrt()))
	k := b.Finish(nil)
	if len(k.Inputs) != 1 || len(k.Params) != 3 {
		t.Fatalf("inputs %v, parameters %v", k.Inputs, k.Params)
	}
	if got := len(k.Specialise(nil, nil).Code); got != 3 {
		t.Fatalf("%d instructions, want input, sqrt and add", got)
	}
}

func TestRowsAreFoundBySelectsAndBySearch(t *testing.T) {
	for _, count := range []int{1, 3, fewRows, fewRows + 1, 16, 100} {
		rows := Rows{Width: 2, Table: &Table{}}
		for i := range count {
			rows.Table.Words = append(rows.Table.Words, float32(i), float32(10*i))
		}
		find := function(func(x, _ Float) Float { return rows.Find("rows", x)[1] })
		for x := -1.0; x < float64(count+1); x += 0.5 {
			if got, want := find(x, 0), 10*min(max(math.Floor(x), 0), float64(count-1)); got != want {
				t.Fatalf("%d rows at %v: %v, want %v", count, x, got, want)
			}
		}
	}
}

func TestRotationsCompose(t *testing.T) {
	b := NewBuilder()
	check := func(name string, v Vec3, want [3]float64) {
		for i, part := range v {
			bits, _ := b.constantAt(part.ref)
			if got := float64(floatOf(bits)); math.Abs(got-want[i]) > 1e-3 {
				t.Errorf("%s[%d] = %v, want %v", name, i, got, want[i])
			}
		}
	}
	check("Y turned about X and then Y", Euler(b.Vec(90, 90, 0)).Apply(b.Vec(0, 1, 0)), [3]float64{1, 0, 0})
	check("past a half turn", AxisAngle(b.Vec(0, 0, 170)).Then(AxisAngle(b.Vec(0, 0, 20))).AxisAngle(), [3]float64{0, 0, -170})
	check("the part about Z", AxisAngle(b.Vec(40, 0, 0)).Then(AxisAngle(b.Vec(0, 0, 70))).AboutZ().Splat(),
		[3]float64{70, 70, 70})
	third := 120 / math.Sqrt(3)
	check("X and then Y", AxisAngle(b.Vec(90, 0, 0)).Then(AxisAngle(b.Vec(0, 90, 0))).AxisAngle(),
		[3]float64{third, third, -third})
}
