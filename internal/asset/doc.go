// Package asset finds the meshes and pictures that an effect names, and keeps what is made of them
// while their files stay the same. The files come through package vfs, and the packages mesh and imagefile decode them.
package asset
