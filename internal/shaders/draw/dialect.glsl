// What differs between GLSL 3.30 and ES 3.00. A table is a texels.Buffer, and texelOf reads it.

// WITH is && for a feature, which is a constant. A browser drops the branch before it inlines the calls there, which is slow.
#define WITH(feature, condition) ((feature) ? (condition) : false)

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;

#define WordTable usampler2D
#define FloatTable sampler2D
ivec2 placeInTable(int index) { return ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS); }
#define texelOf(table, index) texelFetch(table, placeInTable(index), 0)

// A texture has one sample for each pixel. The last argument of texelFetch is then the level, which is 0 too.
#define SampledDepth sampler2D
#define DEPTH_SAMPLES 1
#else
#define WordTable usamplerBuffer
#define FloatTable samplerBuffer
#define texelOf(table, index) texelFetch(table, index)

#define SampledDepth sampler2DMS
#define DEPTH_SAMPLES SAMPLES
#endif
