// Package diag describes what is wrong with an effect, and where.
// The document, the compiler and a running effect all report in this form.
package diag
