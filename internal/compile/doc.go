// Package compile turns a document into a program, given a library of node types.
//
// It runs the phases in order: package resolve follows the links, package lower writes the kernels, and package link
// joins them. A Cache keeps the kernels that an edit has not changed.
package compile
