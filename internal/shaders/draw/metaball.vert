// A square that covers a ball's reach.

#include "records.glsl"

uniform float reach;

flat out vec4 ball; // its centre in the view's space, and R
flat out vec4 tint;

void main() {
	Record r = recordAt(int(texelOf(order, startOf(batch) + firstInstance + gl_InstanceID).y));
	vec3 center = inView(r.position), toEye = towardsEye(center);
	// The antialiased edge takes half a pixel back.
	float radius = (r.size + 0.5 * metresPerPixel(center)) * reach;
	float nearness = orthographic ? 0.0 : min(radius * radius / dot(center, center), 0.99);
	vec3 right = unitOr(cross(vec3(0, 1, 0), toEye), vec3(1, 0, 0));
	vec2 corner = stripCorner(gl_VertexID) * radius * inversesqrt(1.0 - nearness);
	gl_Position = projection * vec4(center + corner.x * right + corner.y * cross(toEye, right), 1.0);
	ball = vec4(center, radius);
	tint = r.color;
}
