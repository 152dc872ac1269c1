/** All that the visitor has chosen, and that a link carries. */
export interface State {
  source: string;
  entryPoint: string;
  /** What has been typed for each override, by its name. */
  overrides: [name: string, value: string][];
  /** The names of the transforms that are on. */
  switches: string[];
  tab: string;
}

export function isState(value: unknown): value is State {
  const areStrings = (list: unknown) =>
    Array.isArray(list) && list.every((item) => typeof item === "string");
  const { source, entryPoint, overrides, switches, tab } = Object(value);
  return (
    areStrings([source, entryPoint, tab]) &&
    areStrings(switches) &&
    Array.isArray(overrides) &&
    overrides.every((pair) => areStrings(pair) && pair.length === 2)
  );
}

/** Keeps the state for this tab's next reload. */
export function remember(state: State): void {
  sessionStorage.setItem("tinct", JSON.stringify(state));
}

export function recall(): State | undefined {
  try {
    const state: unknown = JSON.parse(sessionStorage.getItem("tinct") ?? "null");
    return isState(state) ? state : undefined;
  } catch {
    // The visitor's settings may forbid storage.
    return undefined;
  }
}
