// Package repository tests that the code and the docs agree: the packages and import rules of
// docs/architecture.md, and every link, make target and benchmark that a page names.
package repository
