//! Declarations and their uses: going to them, listing them and renaming them.

use super::document::Document;
use super::settings::Settings;
use crate::analysis::Analysis;
use crate::analysis::highlighting::Class;
use crate::analysis::outline::Declared;
use anyhow::Result;
use lsp_types::*;
use serde_json::json;

pub(super) fn definition(
    document: &Document,
    _: &Settings,
    params: GotoDefinitionParams,
) -> Result<Option<GotoDefinitionResponse>> {
    let offset = document.offset(params.text_document_position_params.position);
    Ok(document.analysis().definition(offset).map(|name| document.location(name).into()))
}

pub(super) fn references(
    document: &Document,
    _: &Settings,
    params: ReferenceParams,
) -> Result<Option<Vec<Location>>> {
    let (analysis, offset) =
        (document.analysis(), document.offset(params.text_document_position.position));
    Ok(analysis.definition(offset).map(|name| {
        let all = analysis.occurrences(name).into_iter();
        let wanted = all.filter(|&span| span != name || params.context.include_declaration);
        wanted.map(|span| document.location(span)).collect()
    }))
}

pub(super) fn highlights(
    document: &Document,
    _: &Settings,
    params: DocumentHighlightParams,
) -> Result<Option<Vec<DocumentHighlight>>> {
    let analysis = document.analysis();
    let name = analysis.definition(document.offset(params.text_document_position_params.position));
    let highlight = |span| DocumentHighlight { range: document.range(span), kind: None };
    Ok(name.map(|name| analysis.occurrences(name).into_iter().map(highlight).collect()))
}

pub(super) fn prepare_rename(
    document: &Document,
    _: &Settings,
    params: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>> {
    let (name, _) = document.analysis().renamable(document.offset(params.position))?;
    Ok(Some(PrepareRenameResponse::Range(document.range(name))))
}

pub(super) fn rename(
    document: &Document,
    _: &Settings,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>> {
    let offset = document.offset(params.text_document_position.position);
    let places = document.analysis().rename(offset, &params.new_name)?.into_iter();
    let edits = places.map(|span| TextEdit::new(document.range(span), params.new_name.clone()));
    Ok(Some(WorkspaceEdit::new([(document.uri.clone(), edits.collect())].into())))
}

/// The declarations at module scope, and the members of structures.
pub(super) fn symbols(
    document: &Document,
    settings: &Settings,
    _: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>> {
    let analysis = document.analysis();
    let shown =
        Vec::from_iter(analysis.outline().iter().filter(|it| it.is_global() || it.is_member()));
    // Both of the protocol's types have a deprecated field, which only `serde` may fill unwarned.
    Ok(Some(if settings.takes_nested_symbols {
        let families = shown.chunk_by(|_, next| next.is_member());
        let nested =
            families.map(|family| nested_symbol(document, &analysis, family[0], &family[1..]));
        DocumentSymbolResponse::Nested(serde_json::from_value(nested.collect())?)
    } else {
        let flat = shown.iter().map(|it| {
            json!({ "name": analysis.text(it.name), "kind": symbol_kind(it), "location": document.location(it.extent) })
        });
        DocumentSymbolResponse::Flat(serde_json::from_value(flat.collect())?)
    }))
}

fn nested_symbol(
    document: &Document,
    analysis: &Analysis,
    declared: &Declared,
    members: &[&Declared],
) -> serde_json::Value {
    json!({
        "name": analysis.text(declared.name),
        "detail": analysis.headline(declared),
        "kind": symbol_kind(declared),
        "range": document.range(declared.extent),
        "selectionRange": document.range(declared.name),
        "children": Vec::from_iter(members.iter().map(|it| nested_symbol(document, analysis, it, &[]))),
    })
}

fn symbol_kind(declared: &Declared) -> SymbolKind {
    match Class::of(declared) {
        Class::Function => SymbolKind::FUNCTION,
        Class::Struct => SymbolKind::STRUCT,
        Class::Type => SymbolKind::CLASS,
        Class::Constant => SymbolKind::CONSTANT,
        Class::Member => SymbolKind::FIELD,
        _ => SymbolKind::VARIABLE,
    }
}
