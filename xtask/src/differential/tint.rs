//! Tint, in a Node process that is replaced whenever it crashes or hangs.

use crate::tools::cannot_start;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const SCRIPT: &str = include_str!("../../tint/verdicts.js");
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Acceptance, or the first error.
pub(super) type Verdict = Result<(), String>;

pub(super) struct Tint<'a> {
    folder: &'a Path,
    node: Child,
    requests: ChildStdin,
    replies: Receiver<Option<String>>,
}

impl<'a> Tint<'a> {
    pub(super) fn start(folder: &'a Path) -> Result<Tint<'a>> {
        let mut command = Command::new("node");
        // A script given as text looks for packages from the working folder.
        command.args(["--input-type=module", "--eval", SCRIPT]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut node = command.spawn().with_context(|| cannot_start(&command))?;
        let (requests, output) = node.stdin.take().zip(node.stdout.take()).context("no pipes")?;

        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            // Dawn logs to the same stream.
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines
                .filter_map(|line| serde_json::from_slice(line.strip_prefix(b"verdict ")?).ok())
                .try_for_each(|reply| sender.send(reply))
        });
        let mut tint = Tint { folder, node, requests, replies };
        let works = tint.ask("fn f() {}") == Some(Ok(())) && matches!(tint.ask("fn"), Some(Err(_)));
        ensure!(works, "Node cannot run the package `webgpu` from {}", folder.display());
        Ok(tint)
    }

    /// `None` if the shader made Tint crash or hang.
    pub(super) fn verdict(&mut self, source: &str) -> Result<Option<Verdict>> {
        let verdict = self.ask(source);
        if verdict.is_none() {
            *self = Tint::start(self.folder)?;
        }
        Ok(verdict)
    }

    fn ask(&mut self, source: &str) -> Option<Verdict> {
        let request = format!("{}\n", serde_json::Value::from(source));
        self.requests.write_all(request.as_bytes()).ok()?;
        Some(self.replies.recv_timeout(TIME_LIMIT).ok()?.map_or(Ok(()), Err))
    }
}

impl Drop for Tint<'_> {
    fn drop(&mut self) {
        // It may be dead already.
        let _ = self.node.kill();
        let _ = self.node.wait();
    }
}
