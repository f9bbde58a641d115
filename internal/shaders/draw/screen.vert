// One triangle that covers the screen.

void main() {
	gl_Position = vec4(stripCorner(gl_VertexID) * 2.0 + 1.0, 0.0, 1.0);
}
