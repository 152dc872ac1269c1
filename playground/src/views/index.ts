// The tabs of the right-hand side.

import { compile, reflect } from "tinct";
import { element, messageOf, part } from "../dom";
import { C_FAMILY, WGSL } from "../highlight";
import type { Job } from "../job";
import { changes } from "./changes";
import { code } from "./code";
import { layouts } from "./layouts";
import { spirv } from "./spirv";

type View = (job: Job) => Node[];

export const VIEWS = new Map<string, View>([
  ["MSL", (job) => [code(compile(job.source, "msl", job.options).code, C_FAMILY)]],
  ["HLSL", (job) => [code(compile(job.source, "hlsl", job.options).code, C_FAMILY)]],
  ["GLSL", (job) => [code(compile(job.source, "glsl", job.options).code, C_FAMILY)]],
  ["SPIR-V", spirv],
  ["WGSL", (job) => [code(compile(job.source, "wgsl", job.options).code, WGSL)]],
  ["Changes", changes],
  ["Layout", layouts],
  ["Reflection", reflection],
]);

function reflection({ source, options: { entryPoint, transforms = [], overrides } }: Job): Node[] {
  const only = entryPoint ? [{ "single-entry-point": { entryPoint } }] : [];
  const described = reflect(source, { transforms: [...only, ...transforms], overrides });
  return [code(JSON.stringify(described, null, 2), C_FAMILY)];
}

/** There is no job while the shader has errors. */
export function showView(tab: string, job: Job | undefined): void {
  const view = VIEWS.get(tab);
  let nodes: Node[];
  try {
    nodes =
      job && view
        ? view(job)
        : [
            element(
              "p",
              { className: "empty" },
              job ? "Choose a tab." : "Mend the errors to see the output.",
            ),
          ];
  } catch (error) {
    nodes = [element("pre", { className: "failure" }, messageOf(error))];
  }
  // Putting the same node back would lose its place in the scroll.
  if (nodes[0] !== part("view").firstChild) {
    part("view").replaceChildren(...nodes);
  }
}
