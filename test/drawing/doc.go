// Package drawing draws the triangles of package play as a game would, and holds the picture to the editor's.
//
// With MOTE_PICTURES set to a folder, each pair is saved there: the editor's on the left, and the game's on the right.
package drawing
