import type { EntryPoint, Location, Transform, TransformName, VertexFormat } from "tinct";

export interface Switch {
  name: TransformName;
  purpose: string;
  /** The transform with its settings, if it needs some. Null if it is not for this entry point. */
  settings?: (entry: EntryPoint | undefined) => Transform | null;
}

const SPARE = { spare: true } as const;

/** In the order that they run. */
export const SWITCHES: Switch[] = [
  { name: "substitute-overrides", purpose: "Replaces overrides with values" },
  {
    name: "vertex-pulling",
    purpose: "Reads vertex inputs from storage buffers",
    settings: pulling,
  },
  {
    name: "first-index-offset",
    purpose: "Adds the draw's first vertex and instance to the indices",
    settings: () => ({ "first-index-offset": SPARE }),
  },
  {
    name: "clamp-frag-depth",
    purpose: "Clamps frag_depth to the viewport's range",
    settings: () => ({ "clamp-frag-depth": SPARE }),
  },
  { name: "external-texture", purpose: "Lowers texture_external to two planes and a uniform" },
  { name: "zero-workgroup-memory", purpose: "Sets workgroup variables to zero" },
  { name: "robustness", purpose: "Keeps accesses in bounds" },
  { name: "bound-loops", purpose: "Makes every loop end" },
  {
    name: "array-length-from-uniform",
    purpose: "Works out arrayLength from sizes that the host gives",
    settings: () => ({ "array-length-from-uniform": SPARE }),
  },
  { name: "polyfill", purpose: "Spells out operations that drivers lack or get wrong" },
  { name: "remove-unused", purpose: "Drops dead code" },
  { name: "rename", purpose: "Gives everything the shortest names" },
];

export const ON_AT_FIRST: TransformName[] = ["zero-workgroup-memory", "robustness", "bound-loops"];

/** One buffer in a group of its own, with an attribute of 16 bytes for each input. */
function pulling(entry: EntryPoint | undefined): Transform | null {
  if (entry?.stage !== "vertex") {
    return null;
  }
  const attributes = entry.inputs.map((input, index) => ({
    format: formatOf(input),
    offset: 16 * index,
    shaderLocation: input.location,
  }));
  const group = Math.max(-1, ...entry.resources.map((resource) => resource.group)) + 1;
  return {
    "vertex-pulling": { group, buffers: [{ arrayStride: 16 * attributes.length, attributes }] },
  };
}

function formatOf({ type }: Location): VertexFormat {
  const scalar = "scalar" in type ? type.scalar : undefined;
  const base = scalar === "u32" ? "uint32" : scalar === "i32" ? "sint32" : "float32";
  return type.kind === "vector" ? `${base}x${type.count as 2 | 3 | 4}` : base;
}
