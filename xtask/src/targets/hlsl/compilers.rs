//! Microsoft's compilers, under Wine. A start takes longer than a hundred shaders, so each
//! compiler's processes are kept, and take one job after another.

use crate::tools::{Tools, cannot_start};
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// FXC takes hours over some shaders that it would accept.
const TIME_LIMIT: Duration = Duration::from_secs(180);

#[derive(Clone, Copy)]
pub(super) enum Compiler {
    /// To DXIL, which it validates.
    Dxc,
    DxcToSpirv,
    Fxc,
}

pub(super) struct Job<'a> {
    pub text: &'a str,
    pub profile: &'a str,
    pub entry_point: &'a str,
    pub flags: &'a [&'a str],
}

/// It ends when its standard input is closed.
struct Server {
    process: Child,
    replies: Receiver<String>,
}

static IDLE: [Mutex<Vec<Server>>; 3] = [const { Mutex::new(Vec::new()) }; 3];

impl Compiler {
    /// The compiled code, or the compiler's complaint.
    pub(super) fn compile(self, tools: &Tools, job: &Job) -> Result<Result<Vec<u8>, String>> {
        let folder = tempfile::tempdir()?;
        let [input, output] = ["shader.hlsl", "shader.bin"].map(|name| folder.path().join(name));
        fs::write(&input, job.text)?;
        let (from, to, flags) = (input.display(), output.display(), job.flags.join("\t"));
        let line = format!("{from}\t{}\t{}\t{to}\t{flags}\n", job.profile, job.entry_point);

        let idle = || IDLE[self as usize].lock().expect("no thread panics with the lock");
        let server = idle().pop();
        let mut server = server.map_or_else(|| self.start(tools), Ok)?;
        server.process.stdin.as_mut().context("it is piped")?.write_all(line.as_bytes())?;
        let Ok(reply) = server.replies.recv_timeout(TIME_LIMIT) else {
            server.process.kill()?;
            let status = server.process.wait()?;
            return Ok(Err(format!(
                "the compiler crashed, or took over {TIME_LIMIT:?} ({status})"
            )));
        };
        idle().push(server);
        match Vec::from_iter(reply.splitn(3, '\t'))[..] {
            ["ok", ..] => Ok(Ok(fs::read(output)?)),
            ["fail", _, said] => Ok(Err(first_error(said))),
            _ => bail!("hlsl-compile gave no verdict: {reply}"),
        }
    }

    fn start(self, tools: &Tools) -> Result<Server> {
        let mut command = Command::new(tools.hlsl_compile()?);
        command.arg(["dxc", "dxc-spirv", "fxc"][self as usize]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().with_context(|| cannot_start(&command))?;
        let lines = BufReader::new(process.stdout.take().context("it is piped")?).lines();
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Server { process, replies })
    }
}

/// What was said from the first error on, in which line breaks are escaped.
fn first_error(said: &str) -> String {
    let lines = said.split("\\n").skip_while(|line| !line.contains("error"));
    let lines = lines.take(3).map(|line| line.rsplit("hlsl").next().unwrap_or(line).trim());
    Some(Vec::from_iter(lines).join(" ")).filter(|error| !error.is_empty()).unwrap_or(said.into())
}
