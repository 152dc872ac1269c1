//! `tinct lsp`.

use std::process::ExitCode;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,
}

/// The protocol asks for status 1 from a server that was not shut down.
pub(crate) fn run() -> ExitCode {
    let Err(error) = tinct_lsp::serve() else { return ExitCode::SUCCESS };
    eprintln!("error: {}", tinct::printable(&format!("{error:#}")));
    ExitCode::FAILURE
}
