package main

import (
	"bytes"
	"fmt"
	"strings"

	"mote/internal/kernel"
)

// plainLanes is the length of plain's type group.
const plainLanes = 8

// arithmetic gives the opcodes that may make a NaN, as floats. A conversion keeps Go from fusing a product with a sum.
var arithmetic = map[kernel.Op]string{
	kernel.OpAdd:    "float(A) + float(B)",
	kernel.OpSub:    "float(A) - float(B)",
	kernel.OpMul:    "float32(float(A) * float(B))",
	kernel.OpDiv:    "float32(float(A) / float(B))",
	kernel.OpSqrt:   "sqrt(float(A))",
	kernel.OpFloor:  "floor(float(A))",
	kernel.OpMulAdd: "float32(float(A)*float(B)) + float(C)",
}

// exact gives the rest, as words.
var exact = map[kernel.Op]string{
	kernel.OpMin:        "pick(float(A) < float(B), A, B)",
	kernel.OpMax:        "pick(float(A) > float(B), A, B)",
	kernel.OpLess:       "mask(float(A) < float(B))",
	kernel.OpLessEq:     "mask(float(A) <= float(B))",
	kernel.OpEqual:      "mask(float(A) == float(B))",
	kernel.OpAnd:        "A & B",
	kernel.OpOr:         "A | B",
	kernel.OpXor:        "A ^ B",
	kernel.OpAndNot:     "A &^ B",
	kernel.OpSelect:     "pick(int32(A) < 0, B, C)",
	kernel.OpIntAdd:     "A + B",
	kernel.OpIntSub:     "A - B",
	kernel.OpIntMul:     "A * B",
	kernel.OpShiftLeft:  "A << B",
	kernel.OpShiftRight: "A >> B",
	kernel.OpIntLess:    "mask(int32(A) < int32(B))",
	kernel.OpIntEqual:   "mask(A == B)",
	kernel.OpToFloat:    "bits(float32(int32(A)))",
	kernel.OpToInt:      "toInt(A)",
}

// plainLoops returns the source of package plain's loops.
func plainLoops() []byte {
	var table, loops bytes.Buffer
	table.WriteString(generatedMark + "//go:build !wasip1\n\npackage plain\n\nimport \"mote/internal/kernel\"\n\n")
	table.WriteString("var loops = [kernel.OpCount][8]func(dst, a, b, c *uint32, n int){\n")
	for op := kernel.FirstPureOp; op < kernel.OpCount; op++ {
		fmt.Fprintf(&table, "kernel.Op%s: {", op)
		for uniform := range 1<<op.Arity() - 1 {
			table.WriteString(routineName(op, uniform) + ", ")
			plainLoop(&loops, op, uniform)
		}
		table.WriteString("},\n")
	}
	table.WriteString("}\n")
	return append(table.Bytes(), loops.Bytes()...)
}

func plainLoop(w *bytes.Buffer, op kernel.Op, uniform int) {
	fmt.Fprintf(w, "\nfunc %s(dst, pa, pb, pc *uint32, n int) {\n", routineName(op, uniform))
	expression, rounds := arithmetic[op]
	if !rounds {
		expression = exact[op]
	}
	groups, pointers := "out", "at(dst, i)"
	for i := range op.Arity() {
		name := "abc"[i : i+1]
		word := name
		if uniform>>i&1 != 0 {
			fmt.Fprintf(w, "%s := *p%[1]s\n", name)
		} else {
			groups, pointers, word = groups+", "+name, pointers+", at(p"+name+", i)", name+"[#]"
		}
		expression = strings.ReplaceAll(expression, strings.ToUpper(name), word)
	}
	each := func(line string) {
		for lane := range plainLanes {
			fmt.Fprintln(w, strings.ReplaceAll(line, "#", fmt.Sprint(lane)))
		}
	}
	fmt.Fprintf(w, "for i := 0; i < n; i += %d {\n%s := %s\n", plainLanes, groups, pointers)
	if rounds {
		each("r# := " + expression)
		// The sum is NaN if any result is.
		w.WriteString("if sum := r0 + r1 + (r2 + r3) + (r4 + r5 + (r6 + r7)); sum != sum {\n")
		fmt.Fprintf(w, "evaluate(kernel.Op%s, %d, dst, pa, pb, pc, i)\ncontinue\n}\n", op, uniform)
		expression = "bits(r#)"
	}
	each("out[#] = " + expression)
	w.WriteString("}\n}\n")
}
