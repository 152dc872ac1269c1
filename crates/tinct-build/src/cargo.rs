//! What a build script prints for cargo.

use anyhow::{Context, Result};
use std::path::Path;
use tinct::{Diagnostics, Style, printable};
use tinct_files::build::has_error;

/// What a [`Build`](crate::Build) has told cargo. Each message may have many lines.
///
/// ```
#[doc = include_str!("example.md")]
/// std::fs::write(dir.join("typo.wgsl"), "const a = 1;\nconst b = aa;").unwrap();
/// let outcome = Build::new(dir).out_dir(out).run();
/// assert!(outcome.errors[0].contains("typo.wgsl:2:11"));
/// assert!(outcome.warnings.is_empty());
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// What stops the build.
    pub errors: Vec<String>,
    /// What cargo only shows.
    pub warnings: Vec<String>,
}

impl Outcome {
    pub(crate) fn add(&mut self, path: &Path, diagnostics: &Diagnostics) {
        if !diagnostics.is_empty() {
            let list = if has_error(diagnostics) { &mut self.errors } else { &mut self.warnings };
            list.push(diagnostics.render(&path.display().to_string(), Style::Plain));
        }
    }

    pub(crate) fn fail(&mut self, error: &anyhow::Error) {
        self.errors.push(printable(&format!("{error:#}")));
    }

    /// Each line gets its own prefix, so none can pass for another instruction.
    pub(crate) fn tell_cargo(&self) {
        for (level, messages) in [("warning", &self.warnings), ("error", &self.errors)] {
            for line in messages.iter().flat_map(|message| message.trim_end().lines()) {
                println!("cargo::{level}={line}");
            }
        }
    }
}

/// Cargo looks through a folder itself, so it notices new and deleted files.
pub(crate) fn rerun_if_changed(path: &Path) -> Result<()> {
    let text = path.to_str().filter(|text| !text.contains('\n'));
    let text = text.with_context(|| format!("cargo cannot watch a path like {path:?}"))?;
    println!("cargo::rerun-if-changed={text}");
    Ok(())
}
