//! All that a run has to say on standard error, and its exit status.

use crate::arguments::{Color, DiagnosticsFormat, Presentation};
use anstream::{AutoStream, ColorChoice};
use std::io::{self, Write};
use std::process::ExitCode;
use tinct::record::{Record, Unit};
use tinct::{Diagnostics, Style, printable};
use tinct_files::build::has_error;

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
    Json(Vec<Record>),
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
        if has_error(diagnostics) {
            self.status = self.status.max(Status::Rejected);
        }
        match &mut self.messages {
            Messages::Text(text, style) => text.push_str(&diagnostics.render(file, *style)),
            Messages::Json(list) => list.extend(diagnostics.records(file, Unit::Character)),
        }
    }

    /// Adds an error that is not about a place in a shader.
    pub(crate) fn fail(&mut self, status: Status, file: &str, error: &anyhow::Error) {
        self.status = self.status.max(status);
        let message = format!("{error:#}");
        match &mut self.messages {
            Messages::Text(text, _) => text.extend(["error: ", &printable(&message), "\n"]),
            Messages::Json(list) => list.push(Record::failure(file, message)),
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
            Messages::Json(list) => {
                in_ascii(&serde_json::to_string_pretty(&list).expect("it is plain data")) + "\n"
            }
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
