package main

import (
	"bytes"
	"fmt"
	"strings"

	"mote/internal/kernel"
)

// plainLanes is plain's groupLanes.
const plainLanes = 8

// In these expressions A, B and C are the operands as words, and X, Y and Z the same as floats.

// arithmetic gives the opcodes that may make a NaN, as floats. A conversion keeps Go from fusing a product with a sum.
var arithmetic = map[kernel.Op]string{
	kernel.OpAdd:    "X + Y",
	kernel.OpSub:    "X - Y",
	kernel.OpMul:    "float32(X * Y)",
	kernel.OpDiv:    "float32(X / Y)",
	kernel.OpSqrt:   "sqrt(X)",
	kernel.OpFloor:  "floor(X)",
	kernel.OpMulAdd: "float32(X*Y) + Z",
}

// exact gives the rest, as words.
var exact = map[kernel.Op]string{
	kernel.OpMin:        "pick(X < Y, A, B)",
	kernel.OpMax:        "pick(X > Y, A, B)",
	kernel.OpLess:       "mask(X < Y)",
	kernel.OpLessEq:     "mask(X <= Y)",
	kernel.OpEqual:      "mask(X == Y)",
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
	kernel.OpToInt:      "toInt(A, X)",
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
	groups, pointers := "out", "floats(dst, i)"
	if !rounds {
		expression, pointers = exact[op], "words(dst, i)"
	}
	// Each operand is read as the type that it is used as, which spares moves between the kinds of register.
	for i, letter := range "ABCXYZ" {
		if !strings.ContainsRune(expression, letter) {
			continue
		}
		name, operand, view := strings.ToLower(string(letter)), "p"+"abc"[i%3:][:1], []string{"words", "floats"}[i/3]
		switch {
		case uniform>>(i%3)&1 == 0:
			groups, pointers = groups+", "+name, fmt.Sprintf("%s, %s(%s, i)", pointers, view, operand)
			name += "[#]"
		case view == "words":
			fmt.Fprintf(w, "%s := *%s\n", name, operand)
		default:
			fmt.Fprintf(w, "%s := float(%s)\n", name, operand)
		}
		expression = strings.ReplaceAll(expression, string(letter), name)
	}
	each := func(line string) {
		for lane := range plainLanes {
			fmt.Fprintln(w, strings.ReplaceAll(line, "#", fmt.Sprint(lane)))
		}
	}
	fmt.Fprintf(w, "for i := 0; i < n; i += %d {\n", plainLanes)
	if !rounds {
		fmt.Fprintf(w, "%s := %s\n", groups, pointers)
		each("out[#] = " + expression)
		w.WriteString("}\n}\n")
		return
	}
	// The inner loop has no call, so it keeps its variables in registers. The sum is NaN if any result is.
	fmt.Fprintf(w, "for ; i < n; i += %d {\n%s := %s\n", plainLanes, groups, pointers)
	each("r# := " + expression)
	w.WriteString("if sum := r0 + r1 + (r2 + r3) + (r4 + r5 + (r6 + r7)); sum != sum {\nbreak\n}\n")
	each("out[#] = r#")
	fmt.Fprintf(w, "}\nif i < n {\nevaluate(kernel.Op%s, %d, dst, pa, pb, pc, i)\n}\n}\n}\n", op, uniform)
}
