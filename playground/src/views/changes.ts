import { structuredPatch } from "diff";
import { compile, type Transform } from "tinct";
import { element } from "../dom";
import type { Job } from "../job";

const PATIENCE_MS = 300;
const KINDS: Record<string, string> = { "+": "added", "-": "removed", " ": "kept" };

/** For each transform that is on, how the WGSL differs from what the one before it left. */
export function changes({ source, options, steps }: Job): Node[] {
  if (steps.length === 0) {
    return [element("p", { className: "empty" }, "Turn a transform on to see what it changes.")];
  }
  const transforms: Transform[] = [];
  const print = (overrides = {}) =>
    compile(source, "wgsl", { ...options, transforms, overrides }).code;
  let before = print();
  return steps.map(({ switch: { name, purpose }, transform }) => {
    transforms.push(...(transform ? [transform] : []));
    const after = print(transforms.includes("substitute-overrides") ? options.overrides : {});
    const title = element(
      "h2",
      {},
      name,
      element("small", {}, before === after ? "Nothing to do here" : purpose),
    );
    const body = before === after ? [] : hunks(before, after);
    before = after;
    return element("article", { className: "card" }, title, ...body);
  });
}

function hunks(before: string, after: string): Node[] {
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 1,
    timeout: PATIENCE_MS,
  });
  if (!patch) {
    return [element("p", { className: "empty" }, "The changes are too many to show.")];
  }
  return patch.hunks.map(({ lines }) =>
    element(
      "pre",
      { className: "hunk" },
      ...lines.map((line) => element("div", { className: KINDS[line[0]] }, line)),
    ),
  );
}
