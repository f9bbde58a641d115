// Package robustness tests the engine as a whole, from a file to its particles: with fuzzed files, with random
// graphs, and with stored files of format 1, which every version must open.
package robustness
