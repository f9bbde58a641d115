// Package scatter chooses where on a picture or a mesh a particle is born, and reads what is there.
//
// A kernel has no loops, so the searching is done while compiling. Each way of scattering lists its places in a lottery,
// and a birth only draws one.
package scatter
