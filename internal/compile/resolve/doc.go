// Package resolve is the compiler's first phase. It checks a document against a library, follows its links, expands its
// groups and instances, runs its scripts and loads its assets. The result is a Graph, with every problem that was found.
package resolve
