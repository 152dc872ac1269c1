//! Help with the text being typed: hover, completion, signatures, hints and formatting.

use super::document::Document;
use super::settings::Settings;
use crate::analysis::highlighting::Class;
use crate::analysis::signatures::Signature;
use anyhow::Result;
use gen_lsp_types::*;
use tinct_syntax::Span;

pub(super) fn hover(
    document: &Document,
    settings: &Settings,
    params: HoverParams,
) -> Result<Option<Hover>> {
    let offset = document.offset(params.text_document_position_params.position);
    let Some(hover) = document.analysis().hover(offset) else { return Ok(None) };
    let (kind, parts) = if settings.takes_markdown {
        let paragraphs = hover.paragraphs.iter().map(|text| escaped(text));
        (MarkupKind::Markdown, Vec::from_iter([fenced(&hover.code)].into_iter().chain(paragraphs)))
    } else {
        (MarkupKind::PlainText, [vec![hover.code], hover.paragraphs].concat())
    };
    let contents = MarkupContent { kind, value: parts.join("\n\n") }.into();
    Ok(Some(Hover { contents, range: Some(document.range(hover.span)) }))
}

/// A comment inside a type may hold backticks.
fn fenced(code: &str) -> String {
    let fence = "`".repeat(3 + code.matches('`').count());
    format!("{fence}wgsl\n{code}\n{fence}")
}

/// Keeps a shader's comments from becoming links, images or markup.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for character in text.chars() {
        if "\\`*_[]<>#&~|".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

pub(super) fn completion(
    document: &Document,
    _: &Settings,
    params: CompletionParams,
) -> Result<Option<CompletionResponse>> {
    let is_unasked =
        params.context.is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TriggerCharacter);
    let found = document
        .analysis()
        .completions(document.offset(params.text_document_position_params.position));
    let Some(found) = found.filter(|found| found.is_particular || !is_unasked) else {
        return Ok(None);
    };
    let items = found.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
        label: item.label,
        kind: Some(completion_kind(item.class)),
        detail: item.detail,
        sort_text: Some(format!("{rank:06}")),
        ..Default::default()
    });
    let list =
        CompletionList { is_incomplete: found.grows, items: items.collect(), ..Default::default() };
    Ok(Some(list.into()))
}

fn completion_kind(class: Class) -> CompletionItemKind {
    match class {
        Class::Type => CompletionItemKind::Class,
        Class::Struct => CompletionItemKind::Struct,
        Class::Function => CompletionItemKind::Function,
        Class::Variable | Class::Parameter => CompletionItemKind::Variable,
        Class::Constant => CompletionItemKind::Constant,
        Class::Member => CompletionItemKind::Field,
        Class::Enumerant => CompletionItemKind::EnumMember,
        Class::Attribute => CompletionItemKind::Property,
        Class::Keyword | Class::Number | Class::Comment => CompletionItemKind::Keyword,
    }
}

pub(super) fn signature_help(
    document: &Document,
    settings: &Settings,
    params: SignatureHelpParams,
) -> Result<Option<SignatureHelp>> {
    let offset = document.offset(params.text_document_position_params.position);
    let convert = |Signature { text, parameters }| {
        // Each is counted on from the last, since a structure may have thousands.
        let (mut bytes, mut units) = (0, 0);
        let mut reach = |at| {
            units += settings.encoding.length(&text[std::mem::replace(&mut bytes, at)..at]) as u32;
            units
        };
        let labels = parameters.into_iter().map(|range| match settings.takes_label_offsets {
            true => (reach(range.start), reach(range.end)).into(),
            false => text[range].to_owned().into(),
        });
        let parameters =
            labels.map(|label| ParameterInformation { label, documentation: None }).collect();
        SignatureInformation {
            label: text,
            documentation: None,
            parameters: Some(parameters),
            active_parameter: None,
        }
    };
    Ok(document.analysis().signature_help(offset).map(|help| SignatureHelp {
        signatures: help.signatures.into_iter().map(convert).collect(),
        active_signature: Some(0),
        active_parameter: Some((help.argument as u32).into()),
    }))
}

pub(super) fn inlay_hints(
    document: &Document,
    _: &Settings,
    params: InlayHintParams,
) -> Result<Option<Vec<InlayHint>>> {
    let hints = document.analysis().type_hints(document.span(params.range));
    let hints = hints.into_iter().map(|(offset, ty)| InlayHint {
        position: document.position(offset),
        label: format!(": {ty}").into(),
        kind: Some(InlayHintKind::Type),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    });
    Ok(Some(hints.collect()))
}

/// A text with a syntax error is left as it is. Its diagnostics say why.
pub(super) fn formatting(
    document: &Document,
    settings: &Settings,
    _: DocumentFormattingParams,
) -> Result<Option<Vec<TextEdit>>> {
    let (source, width) = (document.source(), settings.options.line_width);
    let formatted = tinct_format::format(source, width.unwrap_or(tinct_format::DEFAULT_WIDTH)).ok();
    let whole = document.range(Span::new(0, source.len() as u32));
    Ok(formatted.map(|text| Vec::from_iter((text != source).then(|| TextEdit::new(whole, text)))))
}
