// Serves the renderer's OpenGL calls from WebGL 2. internal/gl declares them.

import { Heap } from "./webgl-heap.js";
import { Table } from "./webgl-table.js";

const INFO_LOG_LENGTH = 0x8b84;

/** Graphics lets one module draw into any number of contexts, one at a time. */
export class Graphics {
  /** The module's imports under the name "gl". */
  readonly imports: WebAssembly.ModuleImports;

  readonly #heap: Heap;
  readonly #tables = new WeakMap<WebGL2RenderingContext, Table>();
  readonly #names = { last: Table.mostBorrowed };
  #current: Table | undefined;

  constructor(memory: () => WebAssembly.Memory) {
    this.#heap = new Heap(memory);
    this.imports = {
      ...this.#contextCalls(),
      ...this.#stateCalls(),
      ...this.#objectCalls(),
      ...this.#pixelCalls(),
      ...this.#programCalls(),
    };
  }

  /** Sends the calls that follow to a context. */
  use(context: WebGL2RenderingContext): void {
    let table = this.#tables.get(context);
    if (table === undefined) {
      table = new Table(context, this.#names);
      this.#tables.set(context, table);
    }
    table.returnBorrowed();
    this.#current = table;
  }

  /** Gives the module a name for a texture or a framebuffer of the host's, until the next `use`. Null is 0. */
  borrow(object: WebGLTexture | WebGLFramebuffer | null): number {
    return object === null ? 0 : this.#table.borrow(object);
  }

  /** Drops the objects of a context that was lost. No name is given twice, so closing their renderer later is harmless. */
  forget(context: WebGL2RenderingContext): void {
    this.#tables.delete(context);
    if (this.#current?.gl === context) this.#current = undefined;
  }

  get #table(): Table {
    if (this.#current === undefined) throw new Error("Mote cannot draw without a WebGL 2 context");
    return this.#current;
  }

  get #gl(): WebGL2RenderingContext {
    return this.#table.gl;
  }

  /** These may wait for the GPU, so a steady frame makes none of them. */
  #contextCalls(): WebAssembly.ModuleImports {
    const heap = this.#heap;
    return {
      EnableExtension: (name: number, length: number) => this.#gl.getExtension(heap.text(name, length)) !== null,
      IsContextLost: () => this.#gl.isContextLost(),
      GetError: () => this.#gl.getError(),
      CheckFramebufferStatus: (target: number) => this.#gl.checkFramebufferStatus(target),
      GetIntegerv: (name: number, values: number) => {
        const answer: unknown = this.#gl.getParameter(name);
        heap.words.set(answer instanceof Int32Array ? answer : [Number(answer)], values >>> 2);
      },
      GetFramebufferAttachmentParameteriv: (target: number, attachment: number, name: number, value: number) => {
        heap.words[value >>> 2] = Number(this.#gl.getFramebufferAttachmentParameter(target, attachment, name));
      },
      MostSamples: (format: number) => {
        const gl = this.#gl;
        const counts: unknown = gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES);
        return counts instanceof Int32Array ? Math.max(0, ...counts) : 0;
      },
    };
  }

  #stateCalls(): WebAssembly.ModuleImports {
    return {
      ResetState: (units: number) => this.#table.reset(units),
      Enable: (capability: number) => this.#gl.enable(capability),
      Disable: (capability: number) => this.#gl.disable(capability),
      BlendColor: (r: number, g: number, b: number, a: number) => this.#gl.blendColor(r, g, b, a),
      BlendEquation: (mode: number) => this.#gl.blendEquation(mode),
      BlendFunc: (source: number, destination: number) => this.#gl.blendFunc(source, destination),
      ClearColor: (r: number, g: number, b: number, a: number) => this.#gl.clearColor(r, g, b, a),
      ClearDepth: (depth: number) => this.#gl.clearDepth(depth),
      ClipControl: (origin: number, depth: number) => this.#table.clipControl?.clipControlEXT(origin, depth),
      ColorMask: (r: number, g: number, b: number, a: number) => this.#gl.colorMask(r !== 0, g !== 0, b !== 0, a !== 0),
      CullFace: (side: number) => this.#gl.cullFace(side),
      DepthFunc: (test: number) => this.#gl.depthFunc(test),
      DepthMask: (writes: number) => this.#gl.depthMask(writes !== 0),
      PolygonOffset: (factor: number, units: number) => this.#gl.polygonOffset(factor, units),
      Scissor: (x: number, y: number, width: number, height: number) => this.#gl.scissor(x, y, width, height),
      Viewport: (x: number, y: number, width: number, height: number) => this.#gl.viewport(x, y, width, height),
      EnableVertexAttribArray: (index: number) => this.#gl.enableVertexAttribArray(index),
      VertexAttribDivisor: (index: number, divisor: number) => this.#gl.vertexAttribDivisor(index, divisor),
      VertexAttribPointerWithOffset: (index: number, size: number, kind: number, scaled: number, stride: number, at: number) =>
        this.#gl.vertexAttribPointer(index, size, kind, scaled !== 0, stride, at),
    };
  }

  #objectCalls(): WebAssembly.ModuleImports {
    const heap = this.#heap;
    const generate = (create: () => object | null) => (count: number, names: number) => {
      for (let i = 0; i < count; i++) heap.words[(names >>> 2) + i] = this.#table.add(create());
    };
    const release = (free: (object: object | null) => void) => (count: number, names: number) => {
      for (let i = 0; i < count; i++) free(this.#table.remove(heap.words[(names >>> 2) + i] ?? 0));
    };
    return {
      GenBuffers: generate(() => this.#gl.createBuffer()),
      GenFramebuffers: generate(() => this.#gl.createFramebuffer()),
      GenRenderbuffers: generate(() => this.#gl.createRenderbuffer()),
      GenSamplers: generate(() => this.#gl.createSampler()),
      GenTextures: generate(() => this.#gl.createTexture()),
      GenVertexArrays: generate(() => this.#gl.createVertexArray()),
      DeleteBuffers: release((object) => this.#gl.deleteBuffer(object)),
      DeleteFramebuffers: release((object) => this.#gl.deleteFramebuffer(object)),
      DeleteRenderbuffers: release((object) => this.#gl.deleteRenderbuffer(object)),
      DeleteSamplers: release((object) => this.#gl.deleteSampler(object)),
      DeleteTextures: release((object) => this.#gl.deleteTexture(object)),
      DeleteVertexArrays: release((object) => this.#gl.deleteVertexArray(object)),
      ActiveTexture: (unit: number) => this.#table.activate(unit),
      BindTexture: (target: number, name: number) => this.#table.bindTexture(target, name),
      BindFramebuffer: (target: number, name: number) => this.#table.bindFramebuffer(target, name),
      BindBuffer: (target: number, name: number) => this.#gl.bindBuffer(target, this.#table.get(name)),
      BindBufferBase: (target: number, index: number, name: number) =>
        this.#gl.bindBufferBase(target, index, this.#table.get(name)),
      BindRenderbuffer: (target: number, name: number) => this.#gl.bindRenderbuffer(target, this.#table.get(name)),
      BindSampler: (unit: number, name: number) => this.#gl.bindSampler(unit, this.#table.get(name)),
      SamplerParameteri: (name: number, what: number, value: number) => {
        const sampler = this.#table.get(name);
        if (sampler !== null) this.#gl.samplerParameteri(sampler, what, value);
      },
      BindVertexArray: (name: number) => this.#gl.bindVertexArray(this.#table.get(name)),
      FramebufferRenderbuffer: (target: number, attachment: number, kind: number, name: number) =>
        this.#gl.framebufferRenderbuffer(target, attachment, kind, this.#table.get(name)),
      FramebufferTexture2D: (target: number, attachment: number, kind: number, name: number, level: number) =>
        this.#table.attach(target, attachment, kind, name, level),
      RenderbufferStorageMultisample: (target: number, samples: number, format: number, width: number, height: number) =>
        this.#gl.renderbufferStorageMultisample(target, samples, format, width, height),
      BufferData: (target: number, size: number, data: number, usage: number) => {
        if (data === 0 || size === 0) this.#gl.bufferData(target, size, usage);
        else this.#gl.bufferData(target, heap.bytes, usage, data >>> 0, size);
      },
    };
  }

  #pixelCalls(): WebAssembly.ModuleImports {
    const heap = this.#heap;
    const lists: number[][] = []; // for drawBuffers, by length
    return {
      Clear: (mask: number) => this.#gl.clear(mask),
      DrawArrays: (mode: number, first: number, count: number) => this.#table.draw(mode, first, count, 1),
      DrawArraysInstanced: (mode: number, first: number, count: number, instances: number) =>
        this.#table.draw(mode, first, count, instances),
      DrawBuffer: (buffer: number) => this.#gl.drawBuffers([buffer]),
      DrawBuffers: (count: number, buffers: number) => {
        const list = (lists[count] ??= []);
        for (let i = 0; i < count; i++) list[i] = heap.words[(buffers >>> 2) + i] ?? 0;
        this.#gl.drawBuffers(list);
      },
      ReadBuffer: (buffer: number) => this.#gl.readBuffer(buffer),
      BlitFramebuffer: (x0: number, y0: number, x1: number, y1: number, toX0: number, toY0: number, toX1: number, toY1: number,
        mask: number, filter: number) => this.#gl.blitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter),
      CopyTexSubImage2D: (target: number, level: number, toX: number, toY: number, x: number, y: number,
        width: number, height: number) => this.#gl.copyTexSubImage2D(target, level, toX, toY, x, y, width, height),
      GenerateMipmap: (target: number) => this.#gl.generateMipmap(target),
      TexParameteri: (target: number, name: number, value: number) => this.#gl.texParameteri(target, name, value),
      ReadPixels: (x: number, y: number, width: number, height: number, layout: number, kind: number, pixels: number) =>
        this.#gl.readPixels(x, y, width, height, layout, kind, heap.of(kind), heap.index(kind, pixels)),
      TexImage2D: (target: number, level: number, format: number, width: number, height: number, border: number,
        layout: number, kind: number, pixels: number) => {
        const gl = this.#gl;
        if (pixels === 0) gl.texImage2D(target, level, format, width, height, border, layout, kind, null);
        else gl.texImage2D(target, level, format, width, height, border, layout, kind, heap.of(kind), heap.index(kind, pixels));
      },
      // The renderer fills its arrays with TexSubImage3D alone.
      TexImage3D: (target: number, level: number, format: number, width: number, height: number, depth: number, border: number,
        layout: number, kind: number) =>
        this.#gl.texImage3D(target, level, format, width, height, depth, border, layout, kind, null),
      TexSubImage2D: (target: number, level: number, x: number, y: number, width: number, height: number,
        layout: number, kind: number, pixels: number) =>
        this.#gl.texSubImage2D(target, level, x, y, width, height, layout, kind, heap.of(kind), heap.index(kind, pixels)),
      TexSubImage3D: (target: number, level: number, x: number, y: number, z: number, width: number, height: number,
        depth: number, layout: number, kind: number, pixels: number) =>
        this.#gl.texSubImage3D(target, level, x, y, z, width, height, depth, layout, kind,
          heap.of(kind), heap.index(kind, pixels)),
    };
  }

  #programCalls(): WebAssembly.ModuleImports {
    const heap = this.#heap;
    const at = (name: number): object | null => this.#table.get(name);
    // A lost context makes no shaders or programs, and its calls ignore an object but throw for null.
    const on = <T>(name: number, call: (object: object) => T): T | undefined => {
      const object = at(name);
      return object === null ? undefined : call(object);
    };
    const shaderLog = (name: number): string => on(name, (shader) => this.#gl.getShaderInfoLog(shader)) ?? "";
    const programLog = (name: number): string => on(name, (program) => this.#gl.getProgramInfoLog(program)) ?? "";
    const query = (log: (name: number) => string, ask: (object: object, what: number) => unknown) =>
      (name: number, what: number, value: number) => {
        heap.words[value >>> 2] = what === INFO_LOG_LENGTH ? log(name).length : Number(on(name, (object) => ask(object, what)));
      };
    const read = (log: (name: number) => string) => (name: number, room: number, length: number, text: number) => {
      heap.words[length >>> 2] = heap.setText(text, room, log(name));
    };
    return {
      CreateShader: (kind: number) => this.#table.add(this.#gl.createShader(kind)),
      ShaderSource: (name: number, source: number) => on(name, (shader) => this.#gl.shaderSource(shader, heap.text(source))),
      CompileShader: (name: number) => on(name, (shader) => this.#gl.compileShader(shader)),
      GetShaderiv: query(shaderLog, (shader, what) => this.#gl.getShaderParameter(shader, what)),
      GetShaderInfoLog: read(shaderLog),
      DeleteShader: (name: number) => this.#gl.deleteShader(this.#table.remove(name)),
      CreateProgram: () => this.#table.add(this.#gl.createProgram()),
      AttachShader: (name: number, part: number) =>
        on(name, (program) => on(part, (shader) => this.#gl.attachShader(program, shader))),
      LinkProgram: (name: number) => on(name, (program) => this.#gl.linkProgram(program)),
      GetProgramiv: query(programLog, (program, what) => this.#gl.getProgramParameter(program, what)),
      GetProgramInfoLog: read(programLog),
      DeleteProgram: (name: number) => this.#gl.deleteProgram(this.#table.remove(name)),
      UseProgram: (name: number) => this.#gl.useProgram(at(name)),
      GetUniformBlockIndex: (name: number, block: number) =>
        on(name, (program) => this.#gl.getUniformBlockIndex(program, heap.text(block))) ?? -1,
      UniformBlockBinding: (name: number, block: number, binding: number) =>
        on(name, (program) => this.#gl.uniformBlockBinding(program, block, binding)),
      GetUniformLocation: (name: number, uniform: number) => {
        const location = on(name, (program) => this.#gl.getUniformLocation(program, heap.text(uniform))) ?? null;
        return location === null ? -1 : this.#table.addPart(name, location);
      },
      Uniform1f: (location: number, x: number) => this.#gl.uniform1f(at(location), x),
      Uniform1i: (location: number, x: number) => this.#gl.uniform1i(at(location), x),
      Uniform1ui: (location: number, x: number) => this.#gl.uniform1ui(at(location), x >>> 0),
      Uniform2f: (location: number, x: number, y: number) => this.#gl.uniform2f(at(location), x, y),
      Uniform3i: (location: number, x: number, y: number, z: number) => this.#gl.uniform3i(at(location), x, y, z),
      Uniform4f: (location: number, x: number, y: number, z: number, w: number) => this.#gl.uniform4f(at(location), x, y, z, w),
    };
  }
}
