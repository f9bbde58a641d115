// Package plain runs an opcode over many lanes in portable Go, with the bits that kernel.Op.Eval defines. It serves where
// there is no vector code.
//
// There is an unrolled loop for each opcode and each mix of columns and scalars, which ../gen writes. Arithmetic looks for
// NaN once for each group of lanes, and leaves a group that has one to Eval, since processors differ in which NaN they give.
package plain
