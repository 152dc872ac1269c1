//! What the editor and the server agree on at the start.

use super::document::Encoding;
use super::tokens;
use anyhow::{Context, Result};
use gen_lsp_types::*;
use serde::Deserialize;
use serde_json::Value;
use tinct_check::Features;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) encoding: Encoding,
    pub(super) takes_markdown: bool,
    pub(super) takes_label_offsets: bool,
    pub(super) takes_nested_symbols: bool,
}

/// The user's `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Options {
    pub(super) line_width: Option<u16>,
    pub(super) features: Features,
}

impl Settings {
    /// Reads only what matters of the parameters of `initialize`, so that nothing else can fail it.
    pub(super) fn agree(params: &Value) -> Result<Settings> {
        let options = Option::<Options>::deserialize(&params["initializationOptions"]);
        let (client, options) =
            (&params["capabilities"], options.context("in the initialization options")?);
        let words = |list: &'_ Value| -> Vec<String> { Vec::deserialize(list).unwrap_or_default() };
        let offered = words(&client["general"]["positionEncodings"]);
        let document = &client["textDocument"];
        let parameters = &document["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Ok(Settings {
            options: options.unwrap_or_default(),
            encoding: offered.iter().find_map(|name| Encoding::named(name)).unwrap_or_default(),
            takes_markdown: words(&document["hover"]["contentFormat"])
                .iter()
                .any(|it| it == "markdown"),
            takes_label_offsets: parameters["labelOffsetSupport"] == true,
            takes_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
        })
    }
}

pub(super) fn capabilities(settings: &Settings) -> ServerCapabilities {
    let triggers = |characters: &str| Some(characters.chars().map(String::from).collect());
    let synchronization = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QuickFix]),
        ..Default::default()
    };
    let rename = RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    let tokens = SemanticTokensOptions {
        legend: tokens::legend(),
        full: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(settings.encoding.name().into()),
        text_document_sync: Some(synchronization.into()),
        code_action_provider: Some(fixes.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: triggers(".@(<"),
            ..Default::default()
        }),
        definition_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(rename.into()),
        semantic_tokens_provider: Some(tokens.into()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: triggers("(,"),
            ..Default::default()
        }),
        ..Default::default()
    }
}
