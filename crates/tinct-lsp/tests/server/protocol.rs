use crate::{ask, covered, list, open, start};
use lsp_server::{ErrorCode, Notification, Request};
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use tinct_lsp::Server;

fn request(server: &mut Server, method: &str, params: Value) -> Result<Value, i32> {
    let response = server.receive(Request::new(1.into(), method.to_owned(), params).into());
    response.unwrap().response_result.map_err(|error| error.code)
}

fn notify(server: &mut Server, method: &str, params: Value) -> Vec<Value> {
    assert!(server.receive(Notification::new(method.to_owned(), params).into()).is_none());
    server.news().into_iter().map(|mut news| news.params["diagnostics"].take()).collect()
}

/// A server with one document open, and its news yet to be asked for.
fn serving(uri: &str, text: &str, encoding: &str) -> Server {
    let mut server = Server::default();
    let client = json!({ "general": { "positionEncodings": [encoding] } });
    request(&mut server, "initialize", json!({ "capabilities": client })).unwrap();
    let item = json!({ "uri": uri, "languageId": "wgsl", "version": 1, "text": text });
    let open =
        Notification::new("textDocument/didOpen".to_owned(), json!({ "textDocument": item }));
    server.receive(open.into());
    server
}

#[test]
fn positions_are_right_after_any_character_and_line_break() {
    for before in
        ["", "\u{feff}", "/* é🙂 */", "\r\n\r\n", "\r", "// 🙂\u{2028}", "\u{85}\u{b}\u{c}"]
    {
        let (mut editor, _) = open(&format!("{before}const 𝒳 = missing;"));
        assert_eq!(covered(&editor, &editor.diagnostics[0]), "missing", "{before:?}");
        editor.edit(editor.bytes(&editor.diagnostics[0]["range"]), "1").unwrap();
        assert_eq!(editor.diagnostics, json!([]), "{before:?}");
    }
}

#[test]
fn the_editor_chooses_what_a_position_counts() {
    for (offered, start_column) in
        [(["utf-8", "utf-16"], 13), (["other", "utf-16"], 11), (["utf-32", "utf-8"], 10)]
    {
        let mut editor =
            start(json!({ "capabilities": { "general": { "positionEncodings": offered } } }))
                .unwrap();
        editor.open("const 𝒳 = missing;").unwrap();
        assert_eq!(editor.diagnostics[0]["range"]["start"]["character"], start_column);
    }
}

#[test]
fn a_change_counts_as_the_editor_chose() {
    for (encoding, column) in [("utf-8", 13), ("utf-16", 11), ("utf-32", 10)] {
        let mut server = serving("a", "// é\u{2028}\nconst 𝒳 = x;", encoding);
        let [start, end] = [column, column + 1].map(|at| json!({ "line": 1, "character": at }));
        let change = json!({ "range": { "start": start, "end": end }, "text": "1" });
        let params =
            json!({ "textDocument": { "uri": "a", "version": 2 }, "contentChanges": [change] });
        assert_eq!(
            notify(&mut server, "textDocument/didChange", params),
            [json!([])],
            "{encoding}"
        );
    }
}

#[test]
fn a_fix_is_a_code_action() {
    let (mut editor, _) = open("fn f(x: f32, n: u32) -> f32 {\n    return x * n;\n}");
    let mut actions_at = |offset| {
        let params =
            json!({ "range": editor.range(offset..offset), "context": { "diagnostics": [] } });
        editor.ask("textDocument/codeAction", 0, params).unwrap().unwrap()
    };
    let (elsewhere, actions) = (actions_at(0), actions_at(31));
    assert_eq!((list(&elsewhere).len(), list(&actions).len()), (0, 1));
    assert!(editor.edited(&actions[0]["edit"]).contains("return x * f32(n);"));
    assert_eq!(covered(&editor, &editor.diagnostics[0]["relatedInformation"][1]["location"]), "n");
}

#[test]
fn the_fix_for_a_reserved_word_mends_every_use() {
    let shader = "struct S { target: u32 } fn f(target_: S) { let target = 1u; _ = target + target_.target; }";
    let (mut editor, _) = open(shader);
    let params = json!({ "range": editor.range(0..0), "context": { "diagnostics": [] } });
    let actions = editor.ask("textDocument/codeAction", 0, params).unwrap().unwrap();
    editor.open(&editor.edited(&actions[0]["edit"])).unwrap();
    assert_eq!(editor.diagnostics, json!([]));
    assert!(editor.text.contains("_ = target__ + target_.target__;"), "{}", editor.text);
}

#[test]
fn a_uri_comes_back_as_the_editor_wrote_it() {
    for uri in ["file:///[id]/a.wgsl", "file:///é 🙂.wgsl", "file:///c%3a/a/../%C3%A9.wgsl"] {
        let mut server = serving(uri, "const a = a;", "utf-16");
        assert_eq!(server.news()[0].params["uri"], uri);
        let position = json!({ "line": 0, "character": 6 });
        let params =
            json!({ "textDocument": { "uri": uri }, "position": position, "newName": "b" });
        let mut ask = |method| request(&mut server, method, params.clone()).unwrap();
        assert_eq!(ask("textDocument/definition")["uri"], uri);
        assert_eq!(ask("textDocument/documentSymbol")[0]["location"]["uri"], uri);
        assert!(ask("textDocument/rename")["changes"][uri].is_array());
    }
}

#[test]
fn many_changes_at_once_do_not_each_cost_the_whole_text() {
    const LINES: u32 = 20_000;
    let mut server = serving("a", &"é; left over\r\n".repeat(LINES as usize), "utf-16");
    // Each line is commented out, in a scattered order, and its end is named from beyond it.
    let changes = (0..LINES).map(|count| {
        let [start, end] =
            [0, 99].map(|at| json!({ "line": count * 7_919 % LINES, "character": at }));
        json!({ "range": { "start": start, "end": end }, "text": "// 🙂" })
    });
    let document = json!({ "uri": "a", "version": 2 });
    let params = json!({ "textDocument": document, "contentChanges": Vec::from_iter(changes) });
    let start = Instant::now();
    assert_eq!(notify(&mut server, "textDocument/didChange", params), [json!([])]);
    assert!(start.elapsed() < Duration::from_secs(30), "it takes minutes in quadratic time");
}

#[test]
fn options_set_the_features_and_the_line_width() {
    let options = json!({ "lineWidth": 16, "features": { "extensions": [] } });
    let mut editor = start(json!({ "initializationOptions": options })).unwrap();
    editor.open("\u{feff}enable f16;const name=12345;\r\n").unwrap();
    assert_eq!(editor.diagnostics[0]["code"], "feature-not-allowed");
    let params = json!({ "options": { "tabSize": 2, "insertSpaces": false } });
    let edits = editor.ask("textDocument/formatting", 0, params.clone()).unwrap().unwrap();
    assert_eq!(editor.edited(&edits), "\u{feff}enable f16;\r\nconst name =\r\n    12345;\r\n");
    assert!(ask("textDocument/formatting", "const a=;", params).1.is_null());

    let error = start(json!({ "initializationOptions": { "width": 1 } })).err().unwrap();
    assert!(error.to_string().contains("unknown field `width`"), "{error}");
}

#[test]
fn a_message_that_makes_no_sense_is_refused_and_the_server_goes_on() {
    let (server, hover) = (&mut Server::default(), "textDocument/hover");
    let document =
        json!({ "uri": "untitled:a", "languageId": "wgsl", "version": 1, "text": "const 𝒳 = " });
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    let params = json!({ "textDocument": document, "position": far });

    assert_eq!(request(server, hover, params.clone()), Err(ErrorCode::ServerNotInitialized as i32));
    request(server, "initialize", json!({})).unwrap();
    assert_eq!(request(server, "other", json!({})), Err(ErrorCode::MethodNotFound as i32));
    assert_eq!(request(server, hover, json!(1)), Err(ErrorCode::InvalidParams as i32));
    assert_eq!(request(server, hover, params.clone()), Err(ErrorCode::RequestFailed as i32));
    assert!(notify(server, "textDocument/didOpen", json!({})).is_empty());
    assert_eq!(list(&notify(server, "textDocument/didOpen", params.clone())[0]).len(), 1);
    assert_eq!(request(server, hover, params.clone()), Ok(Value::Null));

    // From the middle of a surrogate pair to far past the end.
    let change = json!({ "range": { "start": { "line": 0, "character": 7 }, "end": far }, "text": "a = 1;" });
    let change = json!({ "textDocument": document, "contentChanges": [change] });
    assert_eq!(notify(server, "textDocument/didChange", change), [json!([])]);
    assert_eq!(notify(server, "textDocument/didClose", params.clone()), [json!([])]);
    assert_eq!(request(server, "shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(request(server, hover, params), Err(ErrorCode::InvalidRequest as i32));
}
