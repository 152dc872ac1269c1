//! A script that runs in Node beside Dawn, and answers one line of JSON with another.

use crate::tools::cannot_start;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(crate) struct Node {
    process: Child,
    requests: ChildStdin,
    replies: Receiver<Value>,
}

impl Node {
    /// `command` starts Node, and `folder` is where the script's packages are.
    pub(crate) fn start(mut command: Command, folder: &Path, script: &str) -> Result<Node> {
        // A script given as text looks for packages from the working folder.
        command.args(["--input-type=module", "--eval", script]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().with_context(|| cannot_start(&command))?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (requests, output) = pipes.context("no pipes")?;

        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            // Dawn logs to the same stream.
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines
                .filter_map(|line| serde_json::from_slice(line.strip_prefix(b"verdict ")?).ok())
                .try_for_each(|reply| sender.send(reply))
        });
        Ok(Node { process, requests, replies })
    }

    /// `None` if the script crashed or hangs.
    pub(crate) fn ask<T: DeserializeOwned>(&mut self, request: &Value) -> Option<T> {
        self.requests.write_all(format!("{request}\n").as_bytes()).ok()?;
        serde_json::from_value(self.replies.recv_timeout(TIME_LIMIT).ok()?).ok()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // It may be dead already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
