use crate::{ask, covered, list, open, start};
use lsp_server::{ErrorCode, Notification, Request};
use serde_json::{Value, json};
use tinct_lsp::Server;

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
    fn request(server: &mut Server, method: &str, params: Value) -> Result<Value, i32> {
        let response = server.receive(Request::new(1.into(), method.to_owned(), params).into());
        response.unwrap().response_result.map_err(|error| error.code)
    }
    fn notify(server: &mut Server, method: &str, params: Value) -> Vec<Value> {
        assert!(server.receive(Notification::new(method.to_owned(), params).into()).is_none());
        server.news().into_iter().map(|mut news| news.params["diagnostics"].take()).collect()
    }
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
