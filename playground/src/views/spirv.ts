import { compile } from "tinct";
import { element } from "../dom";
import type { Job } from "../job";
import { code } from "./code";

const HEADER_WORDS = 5;

let address = "";

/** The module to save, and its words with an instruction on each line. */
export function spirv({ source, options }: Job): Node[] {
  const {
    code: words,
    interface: { entryPoint },
  } = compile(source, "spirv", options);
  const lines: string[] = [];
  // An instruction's first word has its length in the high half.
  for (
    let at = 0, length = HEADER_WORDS;
    at < words.length;
    at += length, length = words[at] >>> 16
  ) {
    const line = Array.from(words.subarray(at, at + length), (word) =>
      word.toString(16).padStart(8, "0"),
    );
    lines.push(line.join(" "));
  }
  URL.revokeObjectURL(address);
  address = URL.createObjectURL(new Blob([words.slice()]));
  const file = `${entryPoint}.spv`;
  const summary = `${words.byteLength} bytes, with an instruction on each line after the header. `;
  return [
    element(
      "p",
      { className: "summary" },
      summary,
      element("a", { href: address, download: file }, `Save ${file}`),
    ),
    code(lines.join("\n"), []),
  ];
}
