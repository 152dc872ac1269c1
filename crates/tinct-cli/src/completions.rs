//! `tinct completions`: a script for a shell, made from the definition of the command line.

use crate::arguments;
use crate::output;
use crate::report::{Report, Status};
use clap_complete::Shell;

pub(crate) fn run(shell: Shell) -> Report {
    let (mut script, mut report) = (Vec::new(), Report::new(Default::default()));
    clap_complete::generate(shell, &mut arguments::command(), "tinct", &mut script);
    if let Err(error) = output::to_stdout(&script) {
        report.fail(Status::Trouble, "", &error);
    }
    report
}
