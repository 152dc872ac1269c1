//! The compiler's verdict, and its fixes.

use super::document::Document;
use super::settings::Settings;
use anyhow::Result;
use gen_lsp_types::*;
use std::cell::LazyCell;
use tinct_syntax::{Code, Severity};

/// Checks the document, unless that has been done since it last changed.
pub(super) fn news(
    document: &mut Document,
    settings: &Settings,
) -> Option<PublishDiagnosticsParams> {
    if document.diagnostics.is_some() {
        return None;
    }
    // Should the check panic, it is not to be tried again on the same text.
    document.diagnostics = Some(Vec::new());
    let found = tinct_check::check(document.source(), &settings.options.features).diagnostics;
    let shown = found.iter().map(|diagnostic| convert(document, diagnostic)).collect();
    document.diagnostics = Some(found);
    Some(PublishDiagnosticsParams::new(document.uri.clone(), Some(document.version), shown))
}

/// The fixes of the diagnostics on the lines that are asked about.
pub(super) fn fixes(
    document: &Document,
    _: &Settings,
    params: CodeActionParams,
) -> Result<Option<Vec<CodeActionResponse>>> {
    let Range { start, end } = params.range;
    let is_wanted =
        params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QuickFix));
    let analysis = LazyCell::new(|| document.analysis());
    let actions = document.diagnostics.iter().flatten().filter_map(|diagnostic| {
        let shown = convert(document, diagnostic);
        let is_near = shown.range.start.line <= end.line && start.line <= shown.range.end.line;
        let fix = diagnostic.fix.as_ref().filter(|_| is_wanted && is_near)?;
        let (places, text) = match diagnostic.code {
            // The compiler reports only the word's first use.
            Code::ReservedWord => analysis.replace_word(fix.span, &fix.replacement),
            _ => (vec![fix.span], fix.replacement.clone()),
        };
        let action = CodeAction {
            title: fix.message.clone(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![shown]),
            edit: Some(document.replacement(&places, &text)),
            is_preferred: Some(true),
            ..Default::default()
        };
        Some(action.into())
    });
    Ok(Some(actions.collect()))
}

fn convert(document: &Document, diagnostic: &tinct_syntax::Diagnostic) -> Diagnostic {
    let mut message = diagnostic.message.clone();
    message.extend(diagnostic.notes.iter().map(|note| format!("\nnote: {note}")));
    message.extend(diagnostic.fix.iter().map(|fix| format!("\nhelp: {}", fix.message)));
    let labels = diagnostic.labels.iter().map(|label| DiagnosticRelatedInformation {
        location: document.location(label.span),
        message: label.message.clone(),
    });
    Diagnostic {
        range: document.range(diagnostic.span),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(diagnostic.code.name().to_owned().into()),
        source: Some("tinct".to_owned()),
        message: message.into(),
        related_information: Some(labels.collect()),
        tags: (diagnostic.code == Code::UnreachableCode).then(|| vec![DiagnosticTag::Unnecessary]),
        ..Default::default()
    }
}
