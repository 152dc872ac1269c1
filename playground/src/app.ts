// Holds the state, and draws the page again when it changes.

import { check, format } from "tinct";
import { makeControls, notify, showPipeline, showProblems } from "./controls";
import { messageOf, part } from "./dom";
import { Editor } from "./editor";
import { EXAMPLES } from "./examples";
import { jobOf } from "./job";
import { fromFragment, toFragment } from "./link";
import { recall, remember, type State } from "./state";
import { ON_AT_FIRST } from "./switches";
import { showView } from "./views";

const PAUSE_IN_TYPING_MS = 120;

let state: State = { source: "", entryPoint: "", overrides: [], switches: ON_AT_FIRST, tab: "MSL" };
let timer: number | undefined;

const showControls = makeControls(change);
const editor = new Editor(part("editor"), () => {
  clearTimeout(timer);
  timer = setTimeout(() => change({}), PAUSE_IN_TYPING_MS);
});

/** For all that the visitor does. */
function change(news: Partial<State>): void {
  // A reload would otherwise open the link again, in place of the newer work.
  if (location.hash) {
    history.replaceState(null, "", location.pathname);
  }
  draw(news);
}

function draw(news: Partial<State>): void {
  if (news.source !== undefined) {
    editor.text = news.source;
  }
  clearTimeout(timer);
  state = { ...state, ...news, source: editor.text };
  notify();
  showControls(state);

  const checked = check(state.source);
  editor.mark(checked.diagnostics);
  showProblems(checked, (range) => editor.select(range));
  const job = checked.ok ? jobOf(state) : undefined;
  part("pipeline").inert = !job;
  if (job) {
    showPipeline(job, state, change);
  }
  showView(state.tab, job);
}

async function openLink(): Promise<void> {
  if (location.hash.length > 1) {
    await fromFragment(location.hash.slice(1)).then(draw, (error) => notify(messageOf(error)));
  }
}

async function share(): Promise<void> {
  change({});
  history.replaceState(null, "", `#${await toFragment(state)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied. It holds the shader and your settings.", "news");
  } catch {
    notify("The link is in the address bar. It holds the shader and your settings.", "news");
  }
}

const examples = part<HTMLSelectElement>("examples");
examples.append(
  new Option("Examples", ""),
  ...Object.keys(EXAMPLES).map((name) => new Option(name)),
);
examples.options[0].hidden = true;
examples.onchange = () => {
  change({ source: EXAMPLES[examples.value as keyof typeof EXAMPLES], overrides: [] });
  examples.value = "";
};

part("share").onclick = () => share().catch((error) => notify(messageOf(error)));
part("format").onclick = () => {
  try {
    change({ source: format(editor.text) });
  } catch {
    notify("A shader with a syntax error cannot be formatted.");
  }
};

draw(recall() ?? { source: EXAMPLES.Particles });
addEventListener("pagehide", () => remember({ ...state, source: editor.text }));
addEventListener("hashchange", openLink);
await openLink();
