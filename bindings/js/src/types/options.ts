import type { Transform } from "./transforms.js";
import type {
  Extension,
  GlslVersion,
  LanguageFeature,
  MslVersion,
  ShaderModel,
  SpirvVersion,
} from "./words.js";

/**
 * What the `tinct` command takes as `--config`. An unknown key is a `TypeError`. The defaults give
 * output that is safe to run whoever wrote the shader.
 */
export interface Options {
  /** Values for `override` declarations, by name or by `@id`. */
  overrides?: OverrideValues;
  /** Transforms to run before the target's own. */
  transforms?: readonly Transform[];
  /** Resources to move to other bindings, after the transforms. */
  bindings?: readonly BindingMove[];
  /** Where the extra bindings of external textures go. By default, after the last of their group. */
  externalTextures?: readonly ExternalBindings[];
  /** Keep every access in bounds. On by default. */
  robustness?: boolean;
  /** Count the iterations of loops that cannot be shown to end. On by default. */
  boundLoops?: boolean;
  /** Set workgroup variables to zero. On by default. */
  zeroWorkgroupMemory?: boolean;
  /** Let a discarded fragment go on as a helper. On by default. */
  demoteToHelper?: boolean;
  /** What WGSL input may use. A list that is left out allows all. */
  features?: { extensions?: readonly Extension[]; language?: readonly LanguageFeature[] };
  spirvInput?: SpirvInputOptions;
  spirv?: SpirvOptions;
  hlsl?: HlslOptions;
  msl?: MslOptions;
  glsl?: GlslOptions;
  wgsl?: { minify?: boolean };
}

export interface CompileOptions extends Options {
  /** By default, the only entry point, or for WGSL the whole module. */
  entryPoint?: string;
}

export interface FormatOptions {
  /** How many characters a line may hold. By default, 100. */
  lineWidth?: number;
}

/** Each is converted to its override's type as WebGPU does it. */
export type OverrideValues = Record<string, number | boolean>;

export interface Binding {
  group: number;
  binding: number;
}

export interface BindingMove {
  from: Binding;
  to: Binding;
}

/** The three bindings that an external texture becomes. */
export interface ExternalBindings {
  texture: Binding;
  plane1: Binding;
  params: Binding;
}

/** Where the host puts values that added code reads. */
export type Place =
  /** A uniform buffer. */
  | Binding
  /** A uniform buffer at binding 0 of the group after the module's last. */
  | { spare: true }
  /** Immediate data, by default after all that the module declares. */
  | { immediate: true; offset?: number };

export interface SlotChoice extends Binding {
  slot: number;
}

export interface SpirvInputOptions {
  /** Turn `derivative_uniformity` off. */
  allowNonUniformDerivatives?: boolean;
  /** Where the samplers of combined image samplers go. */
  samplers?: readonly BindingMove[];
}

export interface SpirvOptions {
  /** By default, 1.3. */
  version?: SpirvVersion;
  /** Keep the shader's names, for debuggers. */
  debugNames?: boolean;
  /** The device takes `f16` inputs and outputs. */
  storageInputOutput16?: boolean;
  /** Have vertex shaders write a point size of 1. */
  pointSize?: boolean;
}

export interface HlslOptions {
  /** The model that the output may use all of. By default, it needs as low a model as it can. */
  shaderModel?: ShaderModel;
  /** Write HLSL 2018, for a DXC that has no `select`. */
  hlsl2018?: boolean;
  /** The constant buffer that holds the immediate data. */
  immediateBinding?: Binding;
  hostData?: Place;
  /** Add the draw's first vertex and first instance to the indices. On by default. */
  firstIndexOffset?: boolean;
  /** Have the host supply the size of each runtime-sized storage buffer. */
  bufferSizesFromHost?: boolean;
  /** The storage buffers whose dynamic offset the host supplies. */
  dynamicOffsets?: readonly Binding[];
  /** For a vertex shader, the locations that the fragment shader takes. */
  interStageLocations?: readonly number[];
}

export interface MslOptions {
  /** By default, 2.3. */
  version?: MslVersion;
  /** Slots for some bindings. The rest take the lowest that are free. */
  slots?: readonly SlotChoice[];
  immediateSlot?: number;
  bufferSizesSlot?: number;
  /** Pass each bind group as one argument buffer. */
  argumentBuffers?: boolean;
  /** The slot of each group's argument buffer. */
  argumentBufferSlots?: Record<number, number>;
  /** The bindings in argument buffers that have a dynamic offset. */
  dynamicOffsets?: readonly Binding[];
  dynamicOffsetsSlot?: number;
  /** The pipeline's sample mask, which Metal has no state for. */
  fixedSampleMask?: number;
  /** Have vertex shaders write a point size of 1. */
  pointSize?: boolean;
}

export interface GlslOptions {
  /** By default, 310 es. */
  version?: GlslVersion;
  /** Slots for some bindings. The rest take the lowest that are free. */
  slots?: readonly SlotChoice[];
  /** Where the free slots start. */
  firstSlots?: { uniformBuffer?: number; storageBuffer?: number; image?: number; texture?: number };
  /** Turn WebGPU's clip space into OpenGL's. On by default. */
  convertClipSpace?: boolean;
  /** Have the host supply the first instance. On by default. */
  firstInstance?: boolean;
  /** Have vertex shaders write a point size of 1. */
  pointSize?: boolean;
  /** Use the ES extensions that drivers have but glslang does not. */
  driverExtensions?: boolean;
}
