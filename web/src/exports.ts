/** 1 if a call worked, and 0 if the reply holds its error. */
export type Worked = number;

/** The functions of cmd/wasm that the core calls. What does not fit their arguments goes through `Request` and `Reply`. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  requestFloats(): number;
  requestBytes(size: number): number;
  replyAddress(): number;

  worldNew(axes: number, unitsPerMeter: number, longestUpdate: number, mostParticlesEach: number, mostEvents: number): Worked;
  worldFree(world: number): Worked;
  worldUpdate(world: number, seconds: number): Worked;
  worldSetObserver(world: number): Worked;
  worldBudget(world: number): Worked;
  worldSetBudget(world: number, quality: number, particles: number, sleepDistance: number, sleepUnseen: number): Worked;
  worldStatistics(world: number): Worked;
  worldEvents(world: number): Worked;

  effectLoad(world: number): Worked;
  effectReload(world: number, effect: number): Worked;
  effectUnload(world: number, effect: number): Worked;
  effectInfo(world: number, effect: number): Worked;
  effectPlay(world: number, effect: number, seed: bigint): Worked;

  instanceAlive(world: number, instance: number): number;
  instanceMove(world: number, instance: number): Worked;
  instanceTeleport(world: number, instance: number): Worked;
  instanceSet(world: number, instance: number, count: number): Worked;
  instanceSetBone(world: number, instance: number): Worked;
  instanceTrigger(world: number, instance: number, count: number): Worked;
  instanceStop(world: number, instance: number): Worked;
  instanceKill(world: number, instance: number): Worked;
  instancePause(world: number, instance: number, paused: number): Worked;
  instanceHide(world: number, instance: number, hidden: number): Worked;
  instanceLoop(world: number, instance: number, loops: number): Worked;
  instanceSetSpeed(world: number, instance: number, speed: number): Worked;
  instanceSetTint(world: number, instance: number): Worked;
  instanceIgnore(world: number, instance: number, layers: number): Worked;
  instanceSeek(world: number, instance: number, seconds: number): Worked;
  instanceStatus(world: number, instance: number): Worked;
  instanceBounds(world: number, instance: number): Worked;
  instanceParticles(world: number, instance: number): Worked;

  drawRequestAddress(): number;
  rendererNew(): Worked;
  rendererFree(renderer: number): Worked;
  rendererDraw(renderer: number, world: number, all: number): Worked;
  rendererLamps(renderer: number): Worked;

  colliderAddPlane(world: number): Worked;
  colliderAddSphere(world: number, radius: number): Worked;
  colliderAddBox(world: number): Worked;
  colliderAddMesh(world: number, positionBytes: number): Worked;
  colliderAlive(world: number, collider: number): number;
  colliderMove(world: number, collider: number): Worked;
  colliderTeleport(world: number, collider: number): Worked;
  colliderMoveVertices(world: number, collider: number): Worked;
  colliderTeleportVertices(world: number, collider: number): Worked;
  colliderSetLayers(world: number, collider: number, layers: number): Worked;
  colliderRemove(world: number, collider: number): Worked;
}
