// What the depth buffer holds. A float is finest near 0, so in perspective that is the near plane's distance over a point's,
// and through an ortho camera it is the share of the way to the far plane. Both keep about 7 digits of any distance.

// nearerSign is the way in which depth changes towards the camera.
float nearerSign() { return orthographic ? -1.0 : 1.0; }

// emptyDepth is where nothing has been drawn.
float emptyDepth() { return orthographic ? 1.0 : 0.0; }

// depthOf takes metres along the view's Z, and zOf gives them back.
float depthOf(float z) { return orthographic ? (-z - nearPlane) / (farPlane - nearPlane) : nearPlane / max(-z, nearPlane); }
float zOf(float depth) { return orthographic ? -nearPlane - depth * (farPlane - nearPlane) : -nearPlane / max(depth, 1e-20); }

// toleranceAt is the metres by which the rounding of positions can part two surfaces in one plane.
float toleranceAt(float z) { return depthTolerance * (orthographic ? heightAtTarget - z : -z); }

// biasedDepth is that of a point which is drawn so many tolerances nearer.
float biasedDepth(float z, float tolerances) { return depthOf(z + tolerances * toleranceAt(z)); }
