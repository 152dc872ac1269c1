type Tags = HTMLElementTagNameMap;

/** Makes an element. A child that is a string becomes text, and is never read as HTML. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">>,
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element of `index.html`. */
export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
