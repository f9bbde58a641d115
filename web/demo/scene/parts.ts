// What the arena and its people are built from.

import { type BufferGeometry, type ColorRepresentation, type Material, Mesh, MeshStandardMaterial, type Object3D } from "three";

export function paint(color: ColorRepresentation, roughness = 0.85): MeshStandardMaterial {
  return new MeshStandardMaterial({ color, roughness, flatShading: true });
}

/** Adds a solid that casts and takes shadows. */
export function part(parent: Object3D, geometry: BufferGeometry, material: Material, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}
