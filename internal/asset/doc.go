// Package asset finds the meshes and pictures that an effect names, and keeps what is made of them
// while their files stay the same.
package asset
