import type { Source } from "./engine.js";

/**
 * A shader: WGSL text, SPIR-V words, or the bytes of a file in either language. Bytes are read as
 * the `tinct` command reads them, so WGSL may have a byte-order mark, and with one may be UTF-16.
 */
export type Shader = string | Uint32Array | Uint8Array;

const SPIRV_MAGIC = 0x07230203;
const ENCODINGS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

export function sourceOf(shader: Shader): Source {
  if (typeof shader === "string") {
    return shader;
  }
  // `instanceof` would refuse the arrays of another frame, and of some test runners.
  switch (shader?.[Symbol.toStringTag]) {
    case "Uint32Array":
      return shader as Uint32Array;
    case "Uint8Array":
      return isSpirv(shader as Uint8Array)
        ? wordsOf(shader as Uint8Array)
        : textOf(shader as Uint8Array);
    default:
      throw new TypeError("a shader must be a string, a Uint32Array or a Uint8Array");
  }
}

function isSpirv(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return (
    bytes.length >= 4 && [true, false].some((little) => view.getUint32(0, little) === SPIRV_MAGIC)
  );
}

/** A last word that is cut short becomes 0, which the compiler refuses as such. */
function wordsOf(bytes: Uint8Array): Uint32Array {
  const words = new Uint32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes.subarray(0, bytes.length - (bytes.length % 4)));
  return words;
}

function textOf(bytes: Uint8Array): string {
  return new TextDecoder(ENCODINGS[bytes.subarray(0, 2).join()]).decode(bytes);
}
