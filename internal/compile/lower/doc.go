// Package lower is the compiler's second phase. It writes the kernels of a resolved graph: each system's step, births and looks.
//
// It is also what node types are written against. A Definition declares a type's inputs and code. That code is given a
// Particle, which stands for any one particle at one moment, in the kernel being written.
package lower
