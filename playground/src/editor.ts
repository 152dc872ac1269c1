import { indentUnit } from "@codemirror/language";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Diagnostic, SourceRange } from "tinct";
import { WGSL } from "./highlight";

/** The WGSL editor. */
export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, onChange: () => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        basicSetup,
        WGSL,
        indentUnit.of("    "),
        EditorView.contentAttributes.of({ "aria-label": "WGSL source" }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** This can be undone, as any edit can. */
  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  mark(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.map((diagnostic) => this.#markOf(diagnostic));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  select({ start, end }: SourceRange): void {
    this.#view.dispatch({
      selection: { anchor: start.offset, head: end.offset },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  #markOf({ severity, message, notes, range, fix }: Diagnostic): Mark {
    const checked = this.#view.state.doc;
    const actions = (fix ? [fix] : []).map(({ message, range, replacement }) => ({
      name: message,
      apply(view: EditorView) {
        // The fix's offsets are only good for the text that was checked.
        if (view.state.doc.eq(checked)) {
          view.dispatch({
            changes: { from: range.start.offset, to: range.end.offset, insert: replacement },
          });
        }
      },
    }));
    return {
      from: range.start.offset,
      to: range.end.offset,
      severity: severity === "note" ? "info" : severity,
      message: [message, ...notes].join("\n"),
      actions,
    };
  }
}
