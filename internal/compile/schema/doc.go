// Package schema describes node types: their inputs and outputs, the kinds that those carry, and the literals that each
// kind takes. The editor and the reference read it as the compiler does.
package schema
