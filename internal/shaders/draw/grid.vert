// One triangle that covers the screen, carrying each pixel's ray into the world.

out vec3 origin;
out vec3 ray;

void main() {
	vec2 screen = stripCorner(gl_VertexID) * 2.0 + 1.0;
	gl_Position = vec4(screen, 0.0, 1.0);

	mat3 toWorld = transpose(mat3(view));
	vec3 sideways = toWorld * vec3(screen / vec2(projection[0][0], projection[1][1]), 0.0);
	origin = -(toWorld * view[3].xyz);
	ray = -toWorld[2];
	if (orthographic) {
		origin += sideways;
	} else {
		ray += sideways;
	}
}
