//! All that a run has to say on standard error, and its exit status.

use crate::arguments::{Color, DiagnosticsFormat, Presentation};
use anstream::{AutoStream, ColorChoice};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;
use tinct::{Diagnostic, Diagnostics, Position, Severity, Span, Style, printable};

/// The exit status. Of several, the last in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done = 0,
    Rejected = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
}

#[derive(Clone)]
pub(crate) struct Report {
    pub status: Status,
    messages: Messages,
}

#[derive(Clone)]
enum Messages {
    Text(String, Style),
    Json(Vec<Value>),
}

impl Report {
    pub(crate) fn new(presentation: Presentation) -> Report {
        let style = match presentation.color {
            None if AutoStream::choice(&io::stderr()) == ColorChoice::Never => Style::Plain,
            None | Some(Color::Dark) => Style::Dark,
            Some(Color::Light) => Style::Light,
            Some(Color::Off) => Style::Plain,
        };
        let messages = match presentation.diagnostics_format {
            DiagnosticsFormat::Plain => Messages::Text(String::new(), style),
            DiagnosticsFormat::Json => Messages::Json(Vec::new()),
        };
        Report { status: Status::Done, messages }
    }

    pub(crate) fn add(&mut self, file: &str, diagnostics: &Diagnostics) {
        if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            self.status = self.status.max(Status::Rejected);
        }
        match &mut self.messages {
            Messages::Text(text, style) => text.push_str(&diagnostics.render(file, *style)),
            Messages::Json(list) => {
                list.extend(diagnostics.iter().map(|one| to_json(file, one, diagnostics)));
            }
        }
    }

    /// Adds an error that is not about a place in a shader.
    pub(crate) fn fail(&mut self, status: Status, file: &str, error: &anyhow::Error) {
        self.status = self.status.max(status);
        let message = format!("{error:#}");
        match &mut self.messages {
            Messages::Text(text, _) => text.extend(["error: ", &printable(&message), "\n"]),
            Messages::Json(list) => list.push(entry(Severity::Error, &message, file, range(None))),
        }
    }

    /// Adds a line for a person to read. JSON goes without it.
    pub(crate) fn remark(&mut self, line: &str) {
        if let Messages::Text(text, _) = &mut self.messages {
            text.extend([line, "\n"]);
        }
    }

    /// `other` must have the same presentation.
    pub(crate) fn append(&mut self, other: Report) {
        self.status = self.status.max(other.status);
        match (&mut self.messages, other.messages) {
            (Messages::Text(text, _), Messages::Text(more, _)) => text.push_str(&more),
            (Messages::Json(list), Messages::Json(more)) => list.extend(more),
            _ => unreachable!("the reports of one run have one presentation"),
        }
    }

    pub(crate) fn print(self) -> ExitCode {
        let text = match self.messages {
            Messages::Text(text, _) => text,
            Messages::Json(list) => in_ascii(&format!("{:#}\n", Value::Array(list))),
        };
        // The text has colours only if they are wanted. If this fails, there is nowhere to say so.
        let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
        ExitCode::from(self.status as u8)
    }
}

/// JSON itself escapes only some of the characters that a terminal obeys.
fn in_ascii(json: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(unit).collect()
}

fn to_json(file: &str, diagnostic: &Diagnostic, all: &Diagnostics) -> Value {
    let place = |span: Span| range(all.locate(span));
    let mut json = entry(diagnostic.severity, &diagnostic.message, file, place(diagnostic.span));
    json["code"] = json!(diagnostic.code.name());
    json["notes"] = json!(diagnostic.notes);
    let labels = diagnostic.labels.iter();
    json["labels"] = labels
        .map(|label| json!({ "message": label.message, "range": place(label.span) }))
        .collect();
    if let Some(fix) = &diagnostic.fix {
        json["fix"] = json!({ "message": fix.message, "range": place(fix.span), "replacement": fix.replacement });
    }
    json
}

fn entry(severity: Severity, message: &str, file: &str, range: Value) -> Value {
    let severity = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    json!({ "severity": severity, "message": message, "file": file, "range": range })
}

/// What has no place in the source is put at its start.
fn range(range: Option<std::ops::Range<Position>>) -> Value {
    let places = range.map(|range| [range.start, range.end].map(|at| (at.line, at.column)));
    let [start, end] = places
        .unwrap_or([(1, 1); 2])
        .map(|(line, column)| json!({ "line": line, "column": column }));
    json!({ "start": start, "end": end })
}
