//! `tinct fmt`.

use crate::arguments::Presentation;
use crate::many::{find_shaders, in_parallel};
use crate::report::{Report, Status};
use crate::{input, output};
use anyhow::{Result, bail, ensure};
use similar::{Algorithm, TextDiff};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tinct::format::Options;
use tinct_files::read::{MOST_BYTES, decode};
use tinct_files::write::encode_like;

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
    let source = decode(&bytes);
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
    if differs {
        check_is_lossless(&name, &bytes, &source)?;
    }
    if arguments.check && differs {
        // To a program that applies the diff, a byte-order mark is part of the first line.
        let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
        let [old, new] = [source, formatted].map(|text| format!("{mark}{text}"));
        outcome.printed = diff(&name, &old, &new).into_bytes();
    } else if !arguments.check && input::is_standard_stream(path) {
        outcome.printed = if differs { encode_like(&bytes, &formatted) } else { bytes };
    } else if differs {
        // A rename needs no leave to write the file, and version control locks files in this way.
        let is_locked = path.metadata().is_ok_and(|file| file.permissions().readonly());
        ensure!(!is_locked, "cannot write {name}: it is read-only");
        output::to_file(path, &encode_like(&bytes, &formatted))?;
    }
    outcome.differs = differs;
    Ok(())
}

/// Refuses a file whose bytes cannot be made again from its text.
fn check_is_lossless(name: &str, bytes: &[u8], source: &str) -> Result<()> {
    if encode_like(bytes, source) == bytes {
        return Ok(());
    }
    let lines = source.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    let line = lines.count() + 1;
    bail!("cannot format {name}: line {line} has bytes that are not Unicode; save it as UTF-8")
}

fn diff(name: &str, old: &str, new: &str) -> String {
    let lines = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .timeout(DIFF_TIME)
        .diff_lines(old, new);
    let name = tinct::printable(name).replace('\n', "\u{fffd}");
    // `patch` takes a name to end at a space, unless a tab follows.
    let name = if name.contains(' ') { name + "\t" } else { name };
    let text = lines.unified_diff().header(&name, &name).to_string();
    // A program that applies the diff needs every byte. A terminal would obey some of them.
    if io::stdout().is_terminal() {
        tinct::printable(&text.replace("\r\n", "\n").replace('\t', "    "))
    } else {
        text
    }
}
