//! The server, by way of the protocol. In a shader, `‸` marks the cursor.

mod language;
mod navigation;
mod protocol;

use anyhow::Context;
use lsp_server::Message;
use serde_json::{Value, json};
use typist::Editor;

fn start(settings: Value) -> anyhow::Result<Editor> {
    let mut server = tinct_lsp::Server::default();
    let link = move |message| match server.receive(message) {
        Some(response) => Ok(response.into()),
        None => server.news().pop().map(Message::from).context("nothing is published"),
    };
    Editor::start(Box::new(link), settings)
}

/// An editor with the shader open, and its cursor.
fn open(marked: &str) -> (Editor, usize) {
    let nested = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let mut editor = start(json!({ "capabilities": { "textDocument": nested } })).unwrap();
    editor.open(&marked.replace('‸', "")).unwrap();
    (editor, marked.find('‸').unwrap_or(0))
}

fn ask(method: &'static str, marked: &str, params: Value) -> (Editor, Value) {
    let (mut editor, cursor) = open(marked);
    let answer = editor.ask(method, cursor, params).unwrap().unwrap();
    (editor, answer)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The text in the `range` of an answer.
fn covered<'e>(editor: &'e Editor, value: &Value) -> &'e str {
    &editor.text[editor.bytes(&value["range"])]
}

#[test]
fn typing_in_the_examples_brings_no_fault() {
    for (seed, name) in (0..).zip(["histogram", "lit_mesh", "triangle"]) {
        let path = format!("{}/../../examples/{name}.wgsl", env!("CARGO_MANIFEST_DIR"));
        let shader = std::fs::read_to_string(path).unwrap();
        for shader in [shader.replace('\n', " // é🙂\r\n"), shader] {
            typist::type_in(&mut start(json!({})).unwrap(), &shader, seed, 3).unwrap();
        }
    }
}
