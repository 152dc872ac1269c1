//! Diagnostics as a terminal shows them.

use super::lines::{Lines, Position};
use crate::{Diagnostic, Severity, Span};
use annotate_snippets::renderer::AnsiColor;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};
use std::ops::Range;

/// Whether and how diagnostics are coloured.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
/// assert!(errors.render("a.wgsl", tinct::Style::Dark).contains('\x1b'));
/// assert!(!errors.render("a.wgsl", tinct::Style::Plain).contains('\x1b'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// No escape codes.
    Plain,
    /// Colours for a terminal with a dark background.
    Dark,
    /// Colours for a terminal with a light background.
    Light,
}

impl Style {
    fn renderer(self) -> Renderer {
        let bold = |color: AnsiColor| color.on_default().bold();
        match self {
            Style::Plain => Renderer::plain(),
            Style::Dark => Renderer::styled(),
            Style::Light => Renderer::styled()
                .error(bold(AnsiColor::Red))
                .warning(bold(AnsiColor::Magenta))
                .note(bold(AnsiColor::Green))
                .help(bold(AnsiColor::Blue))
                .line_num(bold(AnsiColor::Blue))
                .context(bold(AnsiColor::Blue)),
        }
    }
}

pub(super) fn render(diagnostic: &Diagnostic, path: &str, lines: &Lines, style: Style) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let path = printable(path).replace('\n', "\u{fffd}");
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    let mut main = Group::with_title(title);

    let in_source = |span: &Span| lines.text().get(span.range()).is_some();
    let labels =
        diagnostic.labels.iter().map(|label| (label.span, Some(printable(&label.message))));
    let mut marks: Vec<_> = labels.filter(|(span, _)| in_source(span)).collect();
    if in_source(&diagnostic.span) && marks.iter().all(|(span, _)| *span != diagnostic.span) {
        marks.push((diagnostic.span, None));
    }
    let excerpt = Excerpt::covering(lines, marks.iter().map(|(span, _)| *span));
    main = match &excerpt {
        Some(excerpt) => main.element(excerpt.snippet().path(&path).annotations(
            marks.into_iter().map(|(span, label)| {
                let is_main = span == diagnostic.span;
                let kind = if is_main { AnnotationKind::Primary } else { AnnotationKind::Context };
                kind.span(excerpt.range(span)).label(label)
            }),
        )),
        None => main.element(Origin::path(&path)),
    };
    let mut report = vec![
        main.elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(printable(note)))),
    ];

    if let Some(fix) = &diagnostic.fix
        && let Some(excerpt) = Excerpt::covering(lines, [fix.span].into_iter())
    {
        let patch = Patch::new(excerpt.range(fix.span), &fix.replacement);
        report.push(
            Level::HELP
                .secondary_title(printable(&fix.message))
                .element(excerpt.snippet().patch(patch)),
        );
    }
    let mut shown = style.renderer().render(&report);
    // The renderer counts columns from the start of the excerpt.
    if let Some(excerpt) = excerpt.filter(|it| it.starts_mid_line && in_source(&diagnostic.span)) {
        let Position { line, column, .. } = lines.position(diagnostic.span.start as usize);
        if line as usize == excerpt.first_line {
            let counted = column + 1 - lines.position(excerpt.offset).column;
            let [wrong, right] = [counted, column].map(|column| format!(":{line}:{column}\n"));
            shown = shown.replacen(&wrong, &right, 1);
        }
    }
    // In the source and the title, the renderer replaces ASCII's controls only. Each escape that is
    // left is a colour of its own.
    shown.replace(|c| c != '\x1b' && is_obeyed(c), "\u{fffd}")
}

/// `text`, with U+FFFD for each character that a terminal would obey and not show: the controls but
/// for the line feed, and those that turn the direction of writing.
///
/// ```
/// assert_eq!(tinct::printable("a\x1b[2Jb"), "a\u{fffd}[2Jb");
/// ```
pub fn printable(text: &str) -> String {
    text.replace(is_obeyed, "\u{fffd}")
}

fn is_obeyed(c: char) -> bool {
    (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Only the lines that matter, as the renderer reads all that it is given.
struct Excerpt<'a> {
    text: &'a str,
    offset: usize,
    first_line: usize,
    starts_mid_line: bool,
}

/// The bytes that are kept of a line on each side of what is marked: more than the renderer shows.
const MARGIN: usize = 1000;

impl<'a> Excerpt<'a> {
    fn covering(lines: &'a Lines, spans: impl Iterator<Item = Span>) -> Option<Excerpt<'a>> {
        let all = spans.reduce(|a, b| Span::new(a.start.min(b.start), a.end.max(b.end)))?;
        let (bytes, first_line) = lines.around(all.range());
        let (text, marked) = (lines.text(), all.range());
        let start = text.floor_char_boundary(marked.start.saturating_sub(MARGIN)).max(bytes.start);
        let end = text.ceil_char_boundary(marked.end + MARGIN).min(bytes.end);
        let starts_mid_line = start > bytes.start;
        Some(Excerpt { offset: start, text: &text[start..end], first_line, starts_mid_line })
    }

    fn snippet<T: Clone>(&self) -> Snippet<'a, T> {
        Snippet::source(self.text).line_start(self.first_line)
    }

    fn range(&self, span: Span) -> Range<usize> {
        span.start as usize - self.offset..span.end as usize - self.offset
    }
}

#[test]
fn an_error_far_into_a_long_line_keeps_its_column() {
    let source = format!("/*{}*/ const a: u32 = 1.5; /*{0}*/", "é".repeat(100_000));
    let shown = crate::Program::from_wgsl(&source).unwrap_err().render("long.wgsl", Style::Plain);
    assert!(shown.contains("--> long.wgsl:1:100021\n"), "{shown}");
    assert!(shown.contains("const a: u32 = 1.5;") && shown.len() < 10_000, "{shown}");
}
