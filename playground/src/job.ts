import {
  type CompileOptions,
  type EntryPoint,
  type Override,
  type Reflection,
  reflect,
  type Transform,
} from "tinct";
import type { State } from "./state";
import { SWITCHES, type Switch } from "./switches";

/** What there is to compile: the state of a valid shader, in the compiler's terms. */
export interface Job {
  source: string;
  reflection: Reflection;
  entry: EntryPoint | undefined;
  /** The overrides that the entry point uses. */
  overrides: Override[];
  /** Each switch that is on, with its transform if it is for this entry point. */
  steps: { switch: Switch; transform: Transform | null }[];
  options: CompileOptions;
}

export function jobOf(state: State): Job {
  const reflection = reflect(state.source);
  const entry =
    reflection.entryPoints.find(({ name }) => name === state.entryPoint) ??
    reflection.entryPoints[0];
  const overrides = reflection.overrides.filter(
    (it) => !entry || it.entryPoints.includes(entry.name),
  );
  const typed = new Map(state.overrides);
  // `rename` takes the name of an override that has an id.
  const values = overrides.flatMap(({ id, name }) => {
    const text = typed.get(name)?.trim();
    return text ? [[id ?? name, text === "true" || (text !== "false" && Number(text))]] : [];
  });
  const isOn = (name: string) => state.switches.includes(name);
  const steps = SWITCHES.filter(({ name }) => isOn(name)).map((it) => ({
    switch: it,
    transform: it.settings ? it.settings(entry) : it.name,
  }));
  const options = {
    entryPoint: entry?.name,
    overrides: Object.fromEntries(values),
    transforms: steps.flatMap(({ transform }) => transform ?? []),
    // A back end would apply these three even so.
    robustness: isOn("robustness"),
    boundLoops: isOn("bound-loops"),
    zeroWorkgroupMemory: isOn("zero-workgroup-memory"),
  };
  return { source: state.source, reflection, entry, overrides, steps, options };
}
