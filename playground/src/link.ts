// A link holds the state in its fragment, which browsers do not send: JSON, deflated, in base64url.

import { isState, type State } from "./state";

const MOST_CHARACTERS = 100_000;
/** Of the JSON. A short link can inflate to a thousand times its length. */
const MOST_BYTES = 1_000_000;

class TooLarge extends Error {}

export async function toFragment(state: State): Promise<string> {
  const json = new Blob([JSON.stringify(state)]);
  const deflated = await bytesOf(json.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = btoa(Array.from(deflated, (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > MOST_CHARACTERS) {
    throw new Error("This shader is too large for a link. Send it as a file.");
  }
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<State> {
  let state: unknown;
  try {
    state = JSON.parse(new TextDecoder().decode(await inflate(fragment)));
  } catch (error) {
    if (error instanceof TooLarge) {
      throw new Error(
        "This link is too large to open: it may hold at most 1 MB, in 100,000 characters.",
      );
    }
  }
  if (!isState(state)) {
    throw new Error("This link is damaged, and cannot be opened. It may have been cut short.");
  }
  return state;
}

async function inflate(fragment: string): Promise<Uint8Array> {
  if (fragment.length > MOST_CHARACTERS) {
    throw new TooLarge();
  }
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) {
        throw new TooLarge();
      }
      output.enqueue(chunk);
    },
  });
  const inflated = deflated.stream().pipeThrough(new DecompressionStream("deflate"));
  // A `Response` replaces the stream's error with one of its own.
  return bytesOf(inflated.pipeThrough(limit)).catch((error) => {
    throw size > MOST_BYTES ? new TooLarge() : error;
  });
}

async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
