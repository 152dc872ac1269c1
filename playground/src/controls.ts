// What surrounds the editor and the view. Each function draws one part from the state.

import type { Checked, SourceRange } from "tinct";
import { element, part } from "./dom";
import type { Job } from "./job";
import type { State } from "./state";
import { SWITCHES } from "./switches";
import { VIEWS } from "./views";

export type Change = (change: Partial<State>) => void;

/** Makes the switches and the tabs, and gives the function that shows a state on them. */
export function makeControls(change: Change): (state: State) => void {
  const boxes = SWITCHES.map(({ name, purpose }) => {
    const box = element("input", { type: "checkbox", value: name });
    part("switches").append(element("label", { title: purpose }, box, name));
    return box;
  });
  part("switches").onchange = () =>
    change({ switches: boxes.filter((box) => box.checked).map((box) => box.value) });

  const tabs = [...VIEWS.keys()].map((tab) =>
    element(
      "button",
      { type: "button", role: "tab", value: tab, onclick: () => change({ tab }) },
      tab,
    ),
  );
  part("tabs").append(...tabs);

  const chooser = part<HTMLSelectElement>("entry-point");
  chooser.onchange = () => change({ entryPoint: chooser.value });

  return (state) => {
    for (const box of boxes) {
      box.checked = state.switches.includes(box.value);
    }
    for (const tab of tabs) {
      tab.ariaSelected = String(tab.value === state.tab);
    }
  };
}

export function showPipeline(job: Job, state: State, change: Change): void {
  const chooser = part<HTMLSelectElement>("entry-point");
  chooser.replaceChildren(
    ...job.reflection.entryPoints.map(
      ({ name, stage }) => new Option(`${name} (${stage})`, name, false, name === job.entry?.name),
    ),
  );
  chooser.disabled = !job.entry;

  // Drawing the fields again would take the caret out of the one that is being typed in.
  if (part("overrides").contains(document.activeElement)) {
    return;
  }
  const typed = new Map(state.overrides);
  const fields = job.overrides.map(({ name, default: value }) => {
    const field = element("input", {
      value: typed.get(name) ?? "",
      placeholder: `${value ?? "needed"}`,
    });
    field.oninput = () => change({ overrides: [...typed.set(name, field.value)] });
    return element("label", {}, element("code", {}, name), field);
  });
  part("overrides").replaceChildren(...fields);
}

export function showProblems(
  { ok, diagnostics }: Checked,
  select: (range: SourceRange) => void,
): void {
  const rows = diagnostics.map(({ severity, message, range }) =>
    element(
      "button",
      { type: "button", className: severity, onclick: () => select(range) },
      element("span", {}, `${range.start.line}:${range.start.column}`),
      message,
    ),
  );
  const verdict = ok ? [element("p", { className: "valid" }, "The shader is valid")] : [];
  part("problems").replaceChildren(...verdict, ...rows);
}

/** With no text, it takes the notice away. */
export function notify(text = "", kind: "error" | "news" = "error"): void {
  Object.assign(part("notice"), { textContent: text, className: kind, hidden: !text });
}
