// Package gl is the few OpenGL calls that drawing makes, under go-gl's names.
//
// A native build forwards them to go-gl. In WebAssembly they are imports, which web/src/webgl.ts serves from a
// WebGL 2 context. Code that needs more than both have, such as compute shaders, uses go-gl itself and is left out
// of WebAssembly.
package gl
