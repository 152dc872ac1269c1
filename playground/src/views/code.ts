import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";

const language = new Compartment();
const viewer = new EditorView({
  extensions: [
    lineNumbers(),
    language.of([]),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ "aria-label": "Output" }),
  ],
});

/** The one viewer of code, with new text in it. */
export function code(insert: string, highlighting: Extension): Node {
  viewer.dispatch({
    changes: { from: 0, to: viewer.state.doc.length, insert },
    effects: language.reconfigure(highlighting),
  });
  return viewer.dom;
}
