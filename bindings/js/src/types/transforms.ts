import type { Binding, BindingMove, ExternalBindings, OverrideValues, Place } from "./options.js";
import type { Polyfill, TransformName, VertexFormat, VertexStepMode } from "./words.js";

/** A transform's name, or an object whose one key is the name and whose value is the settings. */
export type Transform =
  TransformName | { [Name in TransformName]: Pick<TransformSettings, Name> }[TransformName];

type NoSettings = Record<string, never>;

export interface TransformSettings {
  /** Works out `arrayLength` from sizes that the host gives. */
  "array-length-from-uniform": Place;
  /** Makes every loop end. */
  "bound-loops": NoSettings;
  /** Clamps `frag_depth` to the viewport's range. */
  "clamp-frag-depth": Place;
  /** Lowers `texture_external` to two planes and a uniform. */
  "external-texture": { bindings?: readonly ExternalBindings[] };
  /** Adds the draw's first vertex and instance to the indices. */
  "first-index-offset": Place;
  /** Spells out or guards operations that drivers lack or get wrong. By default, all of them. */
  polyfill: { only?: readonly Polyfill[] };
  /** Moves resources to other bindings. */
  "remap-bindings": { bindings?: readonly BindingMove[] };
  /** Drops dead code. */
  "remove-unused": NoSettings;
  /** Gives everything the shortest names: with `all`, even what the host refers to. */
  rename: { all?: boolean };
  /** Keeps accesses in bounds, but for the bindings that are `exempt`. */
  robustness: { exempt?: readonly Binding[] };
  /** Keeps one entry point. */
  "single-entry-point": { entryPoint?: string };
  /** Replaces overrides with values. With `keepOthers`, those that get none stay overrides. */
  "substitute-overrides": { values?: OverrideValues; keepOthers?: boolean };
  /** Reads vertex inputs from storage buffers. Buffer i gets binding i of `group`. */
  "vertex-pulling": {
    entryPoint?: string;
    group?: number;
    buffers?: readonly (VertexBufferLayout | null)[];
  };
  /** Sets workgroup variables to zero. */
  "zero-workgroup-memory": NoSettings;
}

/** WebGPU's `GPUVertexBufferLayout`. */
export interface VertexBufferLayout {
  arrayStride: number;
  stepMode?: VertexStepMode;
  attributes: readonly { format: VertexFormat; offset: number; shaderLocation: number }[];
}
