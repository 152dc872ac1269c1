/** Refuses what the types would, for callers who have none. */
export function optionsOf<T extends object>(options: T): T {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError("the options must be an object");
  }
  return options;
}
