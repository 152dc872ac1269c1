//! Declarations and their uses: going to them, listing them and renaming them.

use super::document::Document;
use super::settings::Settings;
use crate::analysis::Analysis;
use crate::analysis::highlighting::Class;
use crate::analysis::outline::Declared;
use anyhow::Result;
use gen_lsp_types::*;

pub(super) fn definition(
    document: &Document,
    _: &Settings,
    params: DefinitionParams,
) -> Result<Option<DefinitionResponse>> {
    let offset = document.offset(params.text_document_position_params.position);
    Ok(document
        .analysis()
        .definition(offset)
        .map(|name| Definition::from(document.location(name)).into()))
}

pub(super) fn references(
    document: &Document,
    _: &Settings,
    params: ReferenceParams,
) -> Result<Option<Vec<Location>>> {
    let (analysis, offset) =
        (document.analysis(), document.offset(params.text_document_position_params.position));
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
    params: PrepareRenameParams,
) -> Result<Option<PrepareRenameResult>> {
    let offset = document.offset(params.text_document_position_params.position);
    let (name, _) = document.analysis().renamable(offset)?;
    Ok(Some(document.range(name).into()))
}

pub(super) fn rename(
    document: &Document,
    _: &Settings,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>> {
    let offset = document.offset(params.text_document_position_params.position);
    let places = document.analysis().rename(offset, &params.new_name)?;
    Ok(Some(document.replacement(&places, &params.new_name)))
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
    Ok(Some(if settings.takes_nested_symbols {
        let families = shown.chunk_by(|_, next| next.is_member());
        let nested =
            families.map(|family| nested_symbol(document, &analysis, family[0], &family[1..]));
        Vec::from_iter(nested).into()
    } else {
        Vec::from_iter(shown.iter().map(|it| flat_symbol(document, &analysis, it))).into()
    }))
}

fn flat_symbol(document: &Document, analysis: &Analysis, declared: &Declared) -> SymbolInformation {
    let (name, kind) = (analysis.text(declared.name).to_owned(), symbol_kind(declared));
    let symbol = BaseSymbolInformation { name, kind, tags: None, container_name: None };
    SymbolInformation::new(None, document.location(declared.extent), symbol)
}

fn nested_symbol(
    document: &Document,
    analysis: &Analysis,
    declared: &Declared,
    members: &[&Declared],
) -> DocumentSymbol {
    let children = members.iter().map(|member| nested_symbol(document, analysis, member, &[]));
    #[expect(deprecated, reason = "every field must be given")]
    DocumentSymbol {
        name: analysis.text(declared.name).to_owned(),
        detail: Some(analysis.headline(declared)),
        kind: symbol_kind(declared),
        range: document.range(declared.extent),
        selection_range: document.range(declared.name),
        children: Some(children.collect()),
        tags: None,
        deprecated: None,
    }
}

fn symbol_kind(declared: &Declared) -> SymbolKind {
    match Class::of(declared) {
        Class::Function => SymbolKind::Function,
        Class::Struct => SymbolKind::Struct,
        Class::Type => SymbolKind::Class,
        Class::Constant => SymbolKind::Constant,
        Class::Member => SymbolKind::Field,
        _ => SymbolKind::Variable,
    }
}
