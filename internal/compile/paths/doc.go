// Package paths finds and rewrites the paths of files in a document as it is written, scripts and unused nodes included.
package paths
