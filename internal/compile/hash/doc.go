// Package hash identifies parts of a resolved graph. A Recipe is stored in caches, and covers what decides a system's
// particles. A family's key lasts only while Mote runs, and covers all that its kernels are made from.
package hash
