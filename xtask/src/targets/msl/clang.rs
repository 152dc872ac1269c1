//! Drives clang. The stand-in is precompiled once, and many shaders share a translation unit.

use crate::targets::Verdict;
use crate::tools::{self, Tools, cannot_start};
use crate::workspace;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

pub(super) const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/metal");
const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/metal/include/metal_stdlib");

const FLAGS: &[&str] = &[
    "-xclcpp",
    "-cl-std=clc++2021",
    "-cl-no-stdinc",
    // For swizzles, which are properties, and for `__unaligned`.
    "-fms-extensions",
    "-ffp-contract=off",
    "-O0",
    "-fPIC",
    "-Werror",
    "-Wno-unknown-attributes",
    "-Wno-duplicate-decl-specifier",
    // These are about what the author wrote, and not about what C++ allows.
    "-Wno-parentheses-equality",
    "-Wno-tautological-compare",
    "-Wno-unused-value",
    // Undefined behaviour stops a kernel, though the CPU would often give what WGSL asks for.
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds,return",
    "-fsanitize-trap=all",
    "-fstrict-flex-arrays=1",
];

pub(super) struct Clang {
    program: PathBuf,
    header: PathBuf,
    runner: PathBuf,
}

/// One run of a kernel.
pub(super) struct Dispatch<'a> {
    /// With a harness.
    pub text: &'a str,
    /// In workgroups.
    pub grid: [u32; 3],
    pub size: [u32; 3],
    /// Where each starts in the memory.
    pub buffers: Vec<usize>,
}

impl Clang {
    pub(super) fn get(tools: &Tools) -> Result<&'static Clang> {
        static PREPARED: OnceLock<Result<Clang>> = OnceLock::new();
        PREPARED
            .get_or_init(|| Clang::prepare(tools))
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    fn prepare(tools: &Tools) -> Result<Clang> {
        let folder = workspace::target_folder()?.join("stand-in");
        fs::create_dir_all(&folder)?;
        let (header, runner) = (folder.join("metal_stdlib.pch"), folder.join("runner.o"));
        let clang = Clang { program: tools.clang("clang++")?, header, runner };
        tools::run(
            clang.metal().args(["-c", "-Xclang", "-emit-pch", LIBRARY, "-o"]).arg(&clang.header),
        )?;
        let runner = format!("{STAND_IN}/runner.cpp");
        let flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-O1", "-c", &runner, "-o"];
        tools::run(Command::new(&clang.program).args(flags).arg(&clang.runner))?;
        Ok(clang)
    }

    fn metal(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(FLAGS).arg(format!("-I{STAND_IN}/include"));
        command
    }

    pub(super) fn preprocessed_library(&self) -> Result<String> {
        let output = self.metal().args(["-E", "-P", LIBRARY]).output()?;
        ensure!(output.status.success(), "clang cannot preprocess {LIBRARY}");
        Ok(String::from_utf8(output.stdout)?)
    }

    pub(super) fn check(&self, texts: &[&str]) -> Result<Vec<Verdict>> {
        let folder = tempfile::tempdir()?;
        in_halves(texts, &mut |texts| {
            let verdict = self.compile(folder.path(), texts, "-fsyntax-only")?;
            Ok(verdict.map(|()| vec![Ok(()); texts.len()]))
        })
    }

    /// Runs the dispatches in order.
    pub(super) fn run(
        &self,
        dispatches: &[Dispatch],
        memory: &mut Vec<u8>,
    ) -> Result<Vec<Verdict>> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        fs::write(folder.join("memory"), &*memory)?;
        let verdicts = in_halves(dispatches, &mut |dispatches| {
            let texts = Vec::from_iter(dispatches.iter().map(|dispatch| dispatch.text));
            match self.compile(folder, &texts, "-c")? {
                Ok(()) => self.link_and_run(folder, dispatches),
                Err(complaint) => Ok(Err(complaint)),
            }
        })?;
        *memory = fs::read(folder.join("memory"))?;
        Ok(verdicts)
    }

    /// A shader that is alone gets no namespace, which would hide its clashes with the library.
    fn compile(&self, folder: &Path, texts: &[&str], action: &str) -> Result<Verdict> {
        let unit = texts.iter().enumerate().map(|(index, text)| {
            // The stand-in's `constant` takes a table's alignment away, which the CPU counts on.
            let text = text.replace("\nconstant ", "\nalignas(16) constant ");
            let text = format!(
                "#define STAND_IN_LAUNCH launch_{index}\n#line 1\n{text}\n#undef STAND_IN_LAUNCH\n"
            );
            if texts.len() == 1 { text } else { format!("namespace shader_{index} {{\n{text}}}\n") }
        });
        fs::write(folder.join("unit.metal"), String::from_iter(unit))?;
        let mut command = self.metal();
        command.arg("-include-pch").arg(&self.header).args([
            action,
            "-ferror-limit=1",
            "unit.metal",
        ]);
        first_error(command.current_dir(folder))
    }

    fn link_and_run(
        &self,
        folder: &Path,
        dispatches: &[Dispatch],
    ) -> Result<Result<Vec<Verdict>, String>> {
        let mut link = Command::new(&self.program);
        link.arg(&self.runner).args([
            "unit.o",
            "-rdynamic",
            "-static-libstdc++",
            "-ldl",
            "-o",
            "runner",
        ]);
        if let Err(complaint) = first_error(link.current_dir(folder))? {
            return Ok(Err(complaint));
        }
        let jobs =
            dispatches.iter().enumerate().map(|(index, Dispatch { grid, size, buffers, .. })| {
                let numbers = grid
                    .iter()
                    .chain(size)
                    .map(|&extent| extent as usize)
                    .chain(buffers.iter().copied());
                format!(
                    "launch_{index}{}\n",
                    String::from_iter(numbers.map(|number| format!(" {number}")))
                )
            });
        fs::write(folder.join("jobs"), String::from_iter(jobs))?;
        let mut runner = Command::new(folder.join("runner"));
        let output =
            runner.arg(folder.join("memory")).stdin(File::open(folder.join("jobs"))?).output()?;
        let verdicts =
            Vec::from_iter(str::from_utf8(&output.stdout)?.lines().map(|line| match line {
                "ok" => Ok(()),
                _ => Err(format!("the kernel stopped: {line}")),
            }));
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            verdicts.len() == dispatches.len(),
            "the runner failed ({}): {errors}",
            output.status
        );
        Ok(Ok(verdicts))
    }
}

/// The verdict on each item. `attempt` gives them all, or fails as a whole, and then it is tried on
/// each half: clang reports an error in a template only once, and not always at its cause.
fn in_halves<T>(
    items: &[T],
    attempt: &mut impl FnMut(&[T]) -> Result<Result<Vec<Verdict>, String>>,
) -> Result<Vec<Verdict>> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    Ok(match attempt(items)? {
        Ok(verdicts) => verdicts,
        Err(complaint) if items.len() == 1 => vec![Err(complaint)],
        Err(_) => {
            let (first, second) = items.split_at(items.len() / 2);
            [in_halves(first, attempt)?, in_halves(second, attempt)?].concat()
        }
    })
}

fn first_error(command: &mut Command) -> Result<Verdict> {
    let output = command.output().with_context(|| cannot_start(command))?;
    let text = String::from_utf8_lossy(&output.stderr);
    let lines =
        text.lines().skip_while(|line| !line.contains("error: ") && !line.contains("undefined"));
    Ok(match output.status.success() {
        true => Ok(()),
        false => Err(Vec::from_iter(lines.take(2).map(str::trim)).join(" ")),
    })
}
