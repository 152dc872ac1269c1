// Makes a pipeline for an entry point from nothing but its reflection, then shows that Dawn takes no
// smaller layout. Each line of input is a `Request`, and is answered by a line `verdict <json>`.

import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

/**
 * @typedef {{ wgsl: string, scalar: "f32" | "f16" | "i32" | "u32", count?: number }} Type
 * @typedef {{ type: string, sampling: string }} Interpolation
 * @typedef {{ location: number, blendSrc: number | null, type: Type, interpolation: Interpolation }} Location
 * @typedef {{ name: string, group: number, entry: GPUBindGroupLayoutEntry }} Resource
 * @typedef {{ resources: Resource[], immediateSize: number }} Layout
 * @typedef {Layout & { name: string, stage: string, inputs: Location[], outputs: Location[] }} EntryPoint
 * @typedef {{ code: string, reflected: EntryPoint, constants: Record<string, number> }} Request
 */

Object.assign(globalThis, globals);

const BEYOND_LIMITS =
  /exceeds? (the )?(max|limit)|larger than the max|greater than (or equal to )?the max/;
const NUMBERS = { f32: "float", f16: "float", i32: "sint", u32: "uint" };

// The null back end is quick and has every feature, but only Vulkan has more than the default limits.
// Exported to keep them alive: Dawn shuts down when these objects are collected.
export const gpus = ["null", "vulkan"].map((backend) =>
  create([`backend=${backend}`, "disable-dawn-features=tiered_adapter_limits"]),
);
const [quick, roomy] = await Promise.all(gpus.map(bestDevice));

/** @param {GPU} gpu */
async function bestDevice(gpu) {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error("Dawn has no adapter");
  /** @type {Record<string, number>} */
  const requiredLimits = {};
  for (const limit in adapter.limits) requiredLimits[limit] = Reflect.get(adapter.limits, limit);
  const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
  return adapter.requestDevice({ requiredFeatures, requiredLimits });
}

/**
 * @param {GPUDevice} device
 * @param {Layout} layout
 */
function pipelineLayout(device, { resources, immediateSize }) {
  const length = Math.max(0, ...resources.map(({ group }) => group + 1));
  // One more than the device allows is enough for it to refuse.
  const groups = Array.from(
    { length: Math.min(length, device.limits.maxBindGroups + 1) },
    (_, index) => resources.filter(({ group }) => group === index).map(({ entry }) => entry),
  );
  const bindGroupLayouts = groups.map((entries) => device.createBindGroupLayout({ entries }));
  return device.createPipelineLayout({ bindGroupLayouts, immediateSize });
}

/** @param {Location[]} inputs */
function vertexBuffer(inputs) {
  const attributes = inputs.map(({ location, type: { scalar, count } }) => ({
    shaderLocation: location,
    offset: 0,
    format: /** @type {GPUVertexFormat} */ (`${NUMBERS[scalar]}32${count ? `x${count}` : ""}`),
  }));
  return { arrayStride: 16, attributes };
}

/** @param {Location[]} outputs */
function colourTargets(outputs) {
  /** @type {(GPUColorTargetState | null)[]} */
  const targets = [];
  for (const { location, type } of outputs) {
    const channels = ["r", "rg", "rg", "rgba"][(type.count ?? 1) - 1];
    targets[location] = {
      format: /** @type {GPUTextureFormat} */ (`${channels}16${NUMBERS[type.scalar]}`),
    };
  }
  return Array.from(targets, (target) => target ?? null);
}

/**
 * A vertex shader whose outputs are a fragment shader's inputs.
 * @param {Location[]} inputs
 */
function feeder(inputs) {
  const members = inputs.map(
    ({ location, type, interpolation: how }) =>
      `@location(${location}) @interpolate(${how.type}, ${how.sampling}) at${location}: ${type.wgsl},`,
  );
  return `enable f16;
    struct Out { @builtin(position) position: vec4f, ${members.join("")} }
    @vertex fn main() -> Out { return Out(); }`;
}

/**
 * @param {GPUDevice} device
 * @param {Request} request
 * @returns {(layout: GPUPipelineLayout) => unknown}
 */
function pipelineMaker(device, { code, reflected: { name, stage, inputs, outputs }, constants }) {
  const shader = { module: device.createShaderModule({ code }), entryPoint: name, constants };
  if (stage === "compute")
    return (layout) => device.createComputePipeline({ layout, compute: shader });
  const stages =
    stage === "vertex"
      ? { vertex: { ...shader, buffers: [vertexBuffer(inputs)] } }
      : {
          vertex: { module: device.createShaderModule({ code: feeder(inputs) }) },
          fragment: { ...shader, targets: colourTargets(outputs) },
        };
  /** @type {GPUDepthStencilState} */
  const depthStencil = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" };
  return (layout) => device.createRenderPipeline({ layout, depthStencil, ...stages });
}

/**
 * Each way to give a pipeline less than its reflection asks for.
 * @param {Layout} layout
 * @returns {Generator<Layout & { change: string, complaint: RegExp, isSize?: boolean }>}
 */
function* lesserLayouts({ resources, immediateSize }) {
  for (const resource of resources) {
    const { name, entry } = resource;
    const others = resources.filter((other) => other !== resource);
    const size = entry.buffer?.minBindingSize;
    if (size) {
      // 0 would put the check off until a draw, so one byte less stands for every smaller size.
      const smaller = {
        ...resource,
        entry: { ...entry, buffer: { ...entry.buffer, minBindingSize: size - 1 } },
      };
      const change = `less than ${size} bytes of ${name}`;
      yield {
        resources: [...others, smaller],
        immediateSize,
        change,
        complaint: /minBindingSize/,
        isSize: true,
      };
    } else {
      yield {
        resources: others,
        immediateSize,
        change: `no ${name}`,
        complaint: /exist|bindings in group/,
      };
    }
  }
  if (immediateSize) {
    yield {
      resources,
      immediateSize: immediateSize - 4,
      change: "less immediate data",
      complaint: /immediate/i,
    };
  }
}

/**
 * @param {GPUDevice} device
 * @param {Request} request
 * @returns {Promise<{ problem: string | null, exactSizes: number }>}
 */
async function judge(device, request) {
  /** @type {ReturnType<typeof pipelineMaker> | undefined} */
  let makePipeline;
  /** @param {Layout} layout */
  const refusal = async (layout) => {
    device.pushErrorScope("validation");
    makePipeline ??= pipelineMaker(device, request);
    makePipeline(pipelineLayout(device, layout));
    return (await device.popErrorScope())?.message ?? null;
  };
  const problem = await refusal(request.reflected);
  if (problem) {
    return {
      problem: BEYOND_LIMITS.test(problem) ? `beyond the limits: ${problem}` : problem,
      exactSizes: 0,
    };
  }
  let exactSizes = 0;
  for (const lesser of lesserLayouts(request.reflected)) {
    const answer = (await refusal(lesser)) ?? "a pipeline";
    if (!lesser.complaint.test(answer))
      return { problem: `with ${lesser.change}, Dawn gives: ${answer}`, exactSizes };
    if (lesser.isSize) exactSizes++;
  }
  return { problem: null, exactSizes };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  let verdict = await judge(quick, request);
  if (verdict.problem?.startsWith("beyond the limits")) verdict = await judge(roomy, request);
  console.log(`\nverdict ${JSON.stringify(verdict)}`);
}
process.exit(0);
