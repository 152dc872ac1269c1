//! The life of a server, its open documents, and which function answers each request.

use super::document::Document;
use super::settings::{Settings, capabilities};
use super::{diagnostics, language, navigation, tokens};
use anyhow::{Context, Result};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LspNotificationMethod::*,
    LspRequestMethod::{Initialize, Shutdown},
    PublishDiagnosticsParams, Request as Method,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A request that fails, with the protocol's code for why.
type Answer = Result<Value, (ErrorCode, String)>;

#[derive(Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Unborn,
    Running,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    stage: Stage,
    settings: Settings,
    /// By URI.
    documents: BTreeMap<String, Document>,
    /// For documents that have been closed since the last news.
    retractions: Vec<PublishDiagnosticsParams>,
}

impl Server {
    /// Only a request has a response.
    pub fn receive(&mut self, message: Message) -> Option<Response> {
        match message {
            Message::Request(request) => return Some(self.answer(request)),
            Message::Notification(notification) => self.notice(notification),
            Message::Response(_) => {}
        }
        None
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let refusal = |code, message: &str| Err((code, message.to_owned()));
        let answer = match (&self.stage, method.as_str().into()) {
            (Stage::Unborn, Initialize) => self.initialize(&params),
            (Stage::Unborn, _) => {
                refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Stage::Running, Initialize) | (Stage::ShutDown, _) => {
                refusal(ErrorCode::InvalidRequest, "it is too late for this request")
            }
            (Stage::Running, Shutdown) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => self.dispatch(&method, &params),
        };
        match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// A notification has no answer, so one that makes no sense is only logged.
    fn notice(&mut self, Notification { method, params }: Notification) {
        if self.stage == Stage::Running
            && let Err(error) = self.synchronize(&method, params)
        {
            eprintln!("{method}: {error:#}");
        }
    }

    /// The diagnostics of each document that has changed since the last call.
    pub fn news(&mut self) -> Vec<Notification> {
        let changed =
            self.documents.values_mut().filter_map(|it| diagnostics::news(it, &self.settings));
        let all = self.retractions.drain(..).chain(changed);
        all.map(|params| Notification::new(TextDocumentPublishDiagnostics.into(), params)).collect()
    }

    pub(super) fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    fn initialize(&mut self, params: &Value) -> Answer {
        self.settings = Settings::agree(params)
            .map_err(|error| (ErrorCode::InvalidParams, format!("{error:#}")))?;
        self.stage = Stage::Running;
        let about = json!({ "name": "tinct", "version": env!("CARGO_PKG_VERSION") });
        Ok(json!({ "capabilities": capabilities(&self.settings), "serverInfo": about }))
    }

    fn synchronize(&mut self, method: &str, params: Value) -> Result<()> {
        match method.into() {
            TextDocumentDidOpen => {
                let item =
                    serde_json::from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.documents
                    .insert(item.uri.to_string(), Document::new(item, self.settings.encoding));
            }
            TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(params)?;
                let document =
                    self.documents.get_mut(text_document.text_document_identifier.uri.as_ref());
                document
                    .context("the document is not open")?
                    .edit(text_document.version, content_changes);
            }
            TextDocumentDidClose => {
                let uri =
                    serde_json::from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents.remove(uri.as_ref());
                self.retractions.push(PublishDiagnosticsParams::new(uri, None, Vec::new()));
            }
            _ => {}
        }
        Ok(())
    }

    fn dispatch(&self, method: &str, params: &Value) -> Answer {
        macro_rules! routes {
            ($($method:ident => $handler:path,)*) => {
                match method.into() {
                    $(gen_lsp_types::$method::METHOD => self.call::<gen_lsp_types::$method>(params, $handler),)*
                    _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
                }
            };
        }
        routes! {
            CodeActionRequest => diagnostics::fixes,
            CompletionRequest => language::completion,
            DocumentHighlightRequest => navigation::highlights,
            DocumentSymbolRequest => navigation::symbols,
            DocumentFormattingRequest => language::formatting,
            DefinitionRequest => navigation::definition,
            HoverRequest => language::hover,
            InlayHintRequest => language::inlay_hints,
            PrepareRenameRequest => navigation::prepare_rename,
            ReferencesRequest => navigation::references,
            RenameRequest => navigation::rename,
            SemanticTokensRequest => tokens::semantic_tokens,
            SignatureHelpRequest => language::signature_help,
        }
    }

    /// Every request that is served is about one document.
    fn call<M: Method>(
        &self,
        params: &Value,
        handler: fn(&Document, &Settings, M::Params) -> Result<M::Result>,
    ) -> Answer {
        let parsed = M::Params::deserialize(params)
            .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        let document =
            params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri));
        let result = document
            .context("the document is not open")
            .and_then(|it| handler(it, &self.settings, parsed));
        let value = result.and_then(|result| Ok(serde_json::to_value(result)?));
        value.map_err(|error| (ErrorCode::RequestFailed, format!("{error:#}")))
    }
}
