// Saves all of a context's state that Mote's renderer changes.

import { clipControlOf } from "./clipcontrol.js";

/** The renderer keeps to the texture units that every WebGL 2 has. */
const UNITS = 32;

type Four<T> = [T, T, T, T];

/** Returns a function that puts the state back as it is now. */
export function saveState(gl: WebGL2RenderingContext): () => void {
  const steps = [saveSwitches(gl), saveTextures(gl), saveBindings(gl), saveOutput(gl)];
  return () => steps.forEach((restore) => restore());
}

/** The library's type for the answer is `any`, so each caller says what it expects. */
function asker(gl: WebGL2RenderingContext) {
  return {
    number: (name: number) => gl.getParameter(name) as number,
    object: (name: number) => gl.getParameter(name) as object | null,
    numbers: (name: number) => gl.getParameter(name) as Four<number>,
    flags: (name: number) => gl.getParameter(name) as Four<boolean>,
  };
}

function saveSwitches(gl: WebGL2RenderingContext): () => void {
  const ask = asker(gl);
  const capabilities = [
    gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.POLYGON_OFFSET_FILL, gl.RASTERIZER_DISCARD,
    gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE, gl.SCISSOR_TEST, gl.STENCIL_TEST,
  ].map((name) => ({ name, on: gl.isEnabled(name) }));
  const packing = [
    gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_ALIGNMENT, gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT,
    gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES,
    gl.PACK_ALIGNMENT, gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS,
  ].map((name) => ({ name, value: ask.number(name) }));
  return () => {
    for (const { name, on } of capabilities) {
      if (on) gl.enable(name);
      else gl.disable(name);
    }
    for (const { name, value } of packing) gl.pixelStorei(name, value);
  };
}

function saveTextures(gl: WebGL2RenderingContext): () => void {
  const ask = asker(gl);
  const active = ask.number(gl.ACTIVE_TEXTURE);
  const units = Array.from({ length: UNITS }, (_, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    return {
      flat: ask.object(gl.TEXTURE_BINDING_2D),
      array: ask.object(gl.TEXTURE_BINDING_2D_ARRAY),
      sampler: ask.object(gl.SAMPLER_BINDING),
    };
  });
  return () => {
    units.forEach(({ flat, array, sampler }, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, flat);
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, array);
      gl.bindSampler(unit, sampler);
    });
    gl.activeTexture(active);
  };
}

function saveBindings(gl: WebGL2RenderingContext): () => void {
  const ask = asker(gl);
  const program = ask.object(gl.CURRENT_PROGRAM);
  const vertexArray = ask.object(gl.VERTEX_ARRAY_BINDING);
  const renderbuffer = ask.object(gl.RENDERBUFFER_BINDING);
  const drawingTo = ask.object(gl.DRAW_FRAMEBUFFER_BINDING);
  const readingFrom = ask.object(gl.READ_FRAMEBUFFER_BINDING);
  const block = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0) as WebGLBuffer | null;
  const blockStart = block ? (gl.getIndexedParameter(gl.UNIFORM_BUFFER_START, 0) as number) : 0;
  const blockSize = block ? (gl.getIndexedParameter(gl.UNIFORM_BUFFER_SIZE, 0) as number) : 0;
  const buffers = [
    { target: gl.ARRAY_BUFFER, buffer: ask.object(gl.ARRAY_BUFFER_BINDING) },
    { target: gl.UNIFORM_BUFFER, buffer: ask.object(gl.UNIFORM_BUFFER_BINDING) },
    { target: gl.PIXEL_PACK_BUFFER, buffer: ask.object(gl.PIXEL_PACK_BUFFER_BINDING) },
    { target: gl.PIXEL_UNPACK_BUFFER, buffer: ask.object(gl.PIXEL_UNPACK_BUFFER_BINDING) },
  ];
  return () => {
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawingTo);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, readingFrom);
    if (blockSize > 0) gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, block, blockStart, blockSize);
    else gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, block);
    for (const { target, buffer } of buffers) gl.bindBuffer(target, buffer);
  };
}

function saveOutput(gl: WebGL2RenderingContext): () => void {
  const { number, numbers, flags } = asker(gl);
  const viewport = numbers(gl.VIEWPORT);
  const scissor = numbers(gl.SCISSOR_BOX);
  const clearColor = numbers(gl.COLOR_CLEAR_VALUE);
  const colorMask = flags(gl.COLOR_WRITEMASK);
  const blendColor = numbers(gl.BLEND_COLOR);
  const equations = [number(gl.BLEND_EQUATION_RGB), number(gl.BLEND_EQUATION_ALPHA)] as const;
  const factors = [
    number(gl.BLEND_SRC_RGB), number(gl.BLEND_DST_RGB), number(gl.BLEND_SRC_ALPHA), number(gl.BLEND_DST_ALPHA),
  ] as const;
  const [near, far] = numbers(gl.DEPTH_RANGE);
  const clearDepth = number(gl.DEPTH_CLEAR_VALUE);
  const depthTest = number(gl.DEPTH_FUNC);
  const depthMask = Boolean(number(gl.DEPTH_WRITEMASK));
  const offset = [number(gl.POLYGON_OFFSET_FACTOR), number(gl.POLYGON_OFFSET_UNITS)] as const;
  const frontFace = number(gl.FRONT_FACE);
  const culled = number(gl.CULL_FACE_MODE);
  const clipControl = clipControlOf(gl);
  const clipping = clipControl && ([number(clipControl.CLIP_ORIGIN_EXT), number(clipControl.CLIP_DEPTH_MODE_EXT)] as const);
  return () => {
    gl.viewport(...viewport);
    gl.scissor(...scissor);
    gl.clearColor(...clearColor);
    gl.colorMask(...colorMask);
    gl.blendColor(...blendColor);
    gl.blendEquationSeparate(...equations);
    gl.blendFuncSeparate(...factors);
    gl.depthRange(near, far);
    gl.clearDepth(clearDepth);
    gl.depthFunc(depthTest);
    gl.depthMask(depthMask);
    gl.polygonOffset(...offset);
    gl.frontFace(frontFace);
    gl.cullFace(culled);
    if (clipping) clipControl.clipControlEXT(...clipping);
  };
}
