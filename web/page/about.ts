// What internal/export/webpage says of the effect.

export interface About {
  /** In seconds. */
  duration: number;
  fps: number;
  /** Linear. */
  background: number[];
  parameters: Parameter[];
}

export interface Parameter {
  name: string;
  label: string;
  kind: "number" | "vector" | "color" | "switch";
  /** The file's, or its first if it has keys. */
  value: number[];
  /** The ends of its sliders. */
  min: number;
  max: number;
  /** It follows keys until it is set. */
  keyed: boolean;
}
