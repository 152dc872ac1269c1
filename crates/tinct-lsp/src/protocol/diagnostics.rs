//! The compiler's verdict, and its fixes.

use super::document::Document;
use super::settings::Settings;
use anyhow::Result;
use lsp_types::*;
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
    Some(PublishDiagnosticsParams::new(document.uri.clone(), shown, Some(document.version)))
}

/// The fixes of the diagnostics on the lines that are asked about.
pub(super) fn fixes(
    document: &Document,
    _: &Settings,
    params: CodeActionParams,
) -> Result<Option<CodeActionResponse>> {
    let Range { start, end } = params.range;
    let is_wanted =
        params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
    let actions = document.diagnostics.iter().flatten().filter_map(|diagnostic| {
        let (fix, shown) = (diagnostic.fix.as_ref()?, convert(document, diagnostic));
        let is_near = shown.range.start.line <= end.line && start.line <= shown.range.end.line;
        let edit = TextEdit::new(document.range(fix.span), fix.replacement.clone());
        let action = CodeAction {
            title: fix.message.clone(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![shown]),
            edit: Some(WorkspaceEdit::new([(document.uri.clone(), vec![edit])].into())),
            is_preferred: Some(true),
            ..Default::default()
        };
        (is_wanted && is_near).then(|| action.into())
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
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some("tinct".to_owned()),
        message,
        related_information: Some(labels.collect()),
        tags: (diagnostic.code == Code::UnreachableCode).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
