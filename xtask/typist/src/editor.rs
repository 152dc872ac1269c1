//! One document in a client of the Language Server Protocol. It counts positions in its own way,
//! so that it does not share a mistake with the server.

use anyhow::{Result, bail};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};
use std::ops::Range;
use std::time::{Duration, Instant};

const URI: &str = "file:///shader.wgsl";

/// Sends a message to a server, and gives the one that comes back.
pub type Link = Box<dyn FnMut(Message) -> Result<Message>>;

pub struct Editor {
    link: Link,
    sent: i32,
    pub text: String,
    /// The latest to be published.
    pub diagnostics: Value,
    /// How long each message took to be answered, with its method.
    pub waits: Vec<(&'static str, Duration)>,
}

impl Editor {
    /// `settings` are the parameters of `initialize`.
    pub fn start(link: Link, settings: Value) -> Result<Editor> {
        let mut editor = Editor {
            link,
            sent: 0,
            text: String::new(),
            diagnostics: Value::Null,
            waits: Vec::new(),
        };
        editor.request("initialize", settings)?.map_err(anyhow::Error::msg)?;
        Ok(editor)
    }

    pub fn open(&mut self, text: &str) -> Result<()> {
        text.clone_into(&mut self.text);
        let item = json!({ "uri": URI, "languageId": "wgsl", "version": self.sent, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }))
    }

    pub fn edit(&mut self, bytes: Range<usize>, text: &str) -> Result<()> {
        let change = json!({ "range": self.range(bytes.clone()), "text": text });
        self.text.replace_range(bytes, text);
        let document = json!({ "uri": URI, "version": self.sent });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        )
    }

    /// Makes a request about the place at `offset`. The inner error is a reasoned refusal.
    pub fn ask(
        &mut self,
        method: &'static str,
        offset: usize,
        mut params: Value,
    ) -> Result<Result<Value, String>> {
        params["textDocument"] = json!({ "uri": URI });
        params["position"] = self.position(offset);
        self.request(method, params)
    }

    /// The text as it would be after a list of edits, or a workspace edit.
    pub fn edited(&self, edits: &Value) -> String {
        let mut text = self.text.clone();
        let list = edits.as_array().or(edits["changes"][URI].as_array());
        for edit in list.into_iter().flatten().rev() {
            text.replace_range(
                self.bytes(&edit["range"]),
                edit["newText"].as_str().unwrap_or_default(),
            );
        }
        text
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) })
    }

    pub fn bytes(&self, range: &Value) -> Range<usize> {
        let offset = |position: &Value| {
            let [line, units] =
                ["line", "character"].map(|key| position[key].as_u64().unwrap_or(0) as usize);
            let start = self.line_starts().nth(line).unwrap_or(self.text.len());
            let rest = Vec::from_iter(self.text[start..].encode_utf16().take(units));
            start + String::from_utf16_lossy(&rest).len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    fn position(&self, offset: usize) -> Value {
        let starts = self.line_starts().take_while(|&start| start <= offset);
        let (line, start) = starts.enumerate().last().unwrap_or_default();
        json!({ "line": line, "character": self.text[start..offset].encode_utf16().count() })
    }

    fn line_starts(&self) -> impl Iterator<Item = usize> {
        let text = self.text.as_bytes();
        (0..=text.len()).filter(move |&at| match text[..at] {
            [] | [.., b'\n'] => true,
            [.., b'\r'] => text.get(at) != Some(&b'\n'),
            _ => false,
        })
    }

    fn request(&mut self, method: &'static str, params: Value) -> Result<Result<Value, String>> {
        let request = Request::new(self.sent.into(), method.to_owned(), params);
        match self.exchange(method, request.into())? {
            Message::Response(response) => match response.response_result {
                Ok(result) => Ok(Ok(result)),
                Err(error) if error.code == ErrorCode::RequestFailed as i32 => {
                    Ok(Err(error.message))
                }
                Err(error) => bail!("{method} fails: {}", error.message),
            },
            other => bail!("{method} is answered with {other:?}"),
        }
    }

    fn notify(&mut self, method: &'static str, params: Value) -> Result<()> {
        let version = self.sent;
        match self.exchange(method, Notification::new(method.to_owned(), params).into())? {
            Message::Notification(mut news) if news.params["version"] == version => {
                self.diagnostics = news.params["diagnostics"].take();
                Ok(())
            }
            other => bail!("{method} is answered with {other:?}"),
        }
    }

    fn exchange(&mut self, method: &'static str, message: Message) -> Result<Message> {
        self.sent += 1;
        let start = Instant::now();
        let reply = (self.link)(message);
        self.waits.push((method, start.elapsed()));
        reply
    }
}
