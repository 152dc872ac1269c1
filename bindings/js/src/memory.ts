import type { Exports, Pointer } from "./exports.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The most bytes of UTF-8 that one unit of a string can take. */
const WIDEST = 3;

/**
 * Moves values in and out of the module's memory. What is written goes in the module's scratch
 * space, so it lasts only until the next write.
 */
export class Memory {
  readonly #wasm: Exports;
  /** Just enough for the compiler to see that a shader is too long. */
  readonly #mostBytes: number;
  #view = new Uint8Array();

  constructor(wasm: Exports) {
    this.#wasm = wasm;
    this.#mostBytes = wasm.tinct_source_limit() + 8;
  }

  /** Gives the start and the length. */
  writeText(text: string): [Pointer, number] {
    const room = Math.min(text.length * WIDEST, this.#mostBytes);
    const start = this.#reserve(room);
    return [start, encoder.encodeInto(text, this.#bytes.subarray(start, start + room)).written];
  }

  /** Gives the start and the count. */
  writeWords(words: Uint32Array): [Pointer, number] {
    const kept = words.subarray(0, this.#mostBytes / 4);
    const start = this.#reserve(kept.byteLength);
    new Uint32Array(this.#bytes.buffer, start).set(kept);
    return [start, kept.length];
  }

  /** Writes C strings. One that is left out becomes null. */
  writeNames(...names: (string | undefined)[]): Pointer[] {
    // A zero would cut a name short, and so could make it another's.
    const texts = names.map((name) => `${name ?? ""}`.replaceAll("\0", "\ufffd"));
    let next = this.#reserve(texts.reduce((room, text) => room + text.length * WIDEST + 1, 0));
    return texts.map((text, index) => {
      const start = next;
      next += encoder.encodeInto(`${text}\0`, this.#bytes.subarray(start)).written;
      return names[index] == null ? 0 : start;
    });
  }

  /** Reads `length` bytes, or else up to a zero. */
  readText(pointer: Pointer, length?: number): string {
    const [bytes, start] = [this.#bytes, pointer >>> 0];
    const end = length === undefined ? bytes.indexOf(0, start) : start + length;
    return decoder.decode(bytes.subarray(start, end));
  }

  /** Reads a string that the module has handed over, and frees it. */
  takeText(pointer: Pointer): string {
    const text = this.readText(pointer);
    this.#wasm.tinct_string_free(pointer);
    return text;
  }

  readWords(pointer: Pointer, count: number): Uint32Array {
    return new Uint32Array(this.#bytes.buffer, pointer >>> 0, count).slice();
  }

  readWord(pointer: Pointer): number {
    const [bytes, at] = [this.#bytes, pointer >>> 0];
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  }

  #reserve(size: number): Pointer {
    return this.#wasm.tinct_scratch(size) >>> 0;
  }

  /** When the memory grows, the views of it become empty. */
  get #bytes(): Uint8Array {
    if (this.#view.length === 0) {
      this.#view = new Uint8Array(this.#wasm.memory.buffer);
    }
    return this.#view;
  }
}
