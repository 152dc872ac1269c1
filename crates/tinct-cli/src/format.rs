//! `tinct fmt`.

use crate::arguments::Presentation;
use crate::many::{find_shaders, in_parallel};
use crate::report::{Report, Status};
use crate::{input, output};
use anyhow::{Context, Result, ensure};
use similar::{Algorithm, TextDiff};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tinct::format::Options;
use tinct_files::encoding::Encoding;
use tinct_files::read::MOST_BYTES;

/// After this long, a diff is still right, but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files and folders; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, but print a diff and exit with status 1 if a file would change
    #[arg(long)]
    check: bool,
    /// How many characters a line may hold
    #[arg(long, value_name = "N", default_value_t = Options::default().line_width)]
    line_width: u16,
    #[command(flatten)]
    presentation: Presentation,
}

/// What became of one file.
struct Outcome {
    report: Report,
    differs: bool,
    /// For standard output.
    printed: Vec<u8>,
}

pub(crate) fn run(arguments: &Arguments) -> Report {
    let blank = Report::new(arguments.presentation);
    let mut report = blank.clone();
    let files = find_shaders(&arguments.paths, &mut report);
    let outcomes = in_parallel(&files, |path| {
        let mut outcome = Outcome { report: blank.clone(), differs: false, printed: Vec::new() };
        if let Err(error) = format_file(path, arguments, &mut outcome) {
            outcome.report.fail(Status::Trouble, &input::name(path), &error);
        }
        outcome
    });

    let changed = outcomes.iter().filter(|outcome| outcome.differs).count();
    let failed = outcomes.iter().filter(|outcome| outcome.report.status != Status::Done).count();
    for outcome in outcomes {
        report.append(outcome.report);
        if let Err(error) = output::to_stdout(&outcome.printed) {
            report.fail(Status::Trouble, "<stdout>", &error);
        }
    }
    if arguments.check && changed > 0 {
        report.status = report.status.max(Status::Rejected);
    }
    if files.len() > 1 {
        let verb = if arguments.check { "would change" } else { "changed" };
        report.remark(&format!("{} files: {changed} {verb}, {failed} with errors", files.len()));
    }
    report
}

fn format_file(path: &Path, arguments: &Arguments, outcome: &mut Outcome) -> Result<()> {
    let (name, bytes) = (input::name(path), input::read_bytes(path, MOST_BYTES)?);
    let (encoding, source) =
        Encoding::decode(&bytes).with_context(|| format!("cannot read {name}"))?;
    let mut options = Options::default();
    options.line_width = arguments.line_width;
    let formatted = match tinct::format_wgsl(&source, &options) {
        Ok(formatted) => formatted,
        Err(errors) => {
            outcome.report.add(&name, &errors);
            return Ok(());
        }
    };
    let differs = formatted != source;
    if arguments.check && differs {
        outcome.printed = diff(&name, &source, &formatted).into_bytes();
    } else if !arguments.check && input::is_standard_stream(path) {
        outcome.printed = encoding.encode(&formatted);
    } else if differs {
        // A rename needs no leave to write the file, and version control locks files in this way.
        let is_locked = path.metadata().is_ok_and(|file| file.permissions().readonly());
        ensure!(!is_locked, "cannot write {name}: it is read-only");
        output::to_file(path, &encoding.encode(&formatted))?;
    }
    outcome.differs = differs;
    Ok(())
}

fn diff(name: &str, old: &str, new: &str) -> String {
    let lines = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .timeout(DIFF_TIME)
        .diff_lines(old, new);
    let name = tinct::printable(name).replace('\n', "\u{fffd}");
    let text = lines.unified_diff().header(&name, &name).to_string();
    // A program that applies the diff needs every byte. A terminal would obey some of them.
    if io::stdout().is_terminal() {
        tinct::printable(&text.replace("\r\n", "\n").replace('\t', "    "))
    } else {
        text
    }
}
