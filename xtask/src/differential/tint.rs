//! Tint, in a Node process that is replaced whenever it crashes or hangs.

use crate::node::Node;
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

const SCRIPT: &str = include_str!("../../tint/verdicts.js");

/// Acceptance, or the first error.
pub(crate) type Verdict = Result<(), String>;

pub(crate) struct Tint<'a> {
    folder: &'a Path,
    node: Node,
}

impl<'a> Tint<'a> {
    pub(crate) fn start(folder: &'a Path) -> Result<Tint<'a>> {
        let mut tint = Tint { folder, node: Node::start(Command::new("node"), folder, SCRIPT)? };
        let works = tint.ask("fn f() {}") == Some(Ok(())) && matches!(tint.ask("fn"), Some(Err(_)));
        ensure!(works, "Node cannot run the package `webgpu` from {}", folder.display());
        Ok(tint)
    }

    /// `None` if the shader made Tint crash or hang.
    pub(crate) fn verdict(&mut self, source: &str) -> Result<Option<Verdict>> {
        let verdict = self.ask(source);
        if verdict.is_none() {
            *self = Tint::start(self.folder)?;
        }
        Ok(verdict)
    }

    fn ask(&mut self, source: &str) -> Option<Verdict> {
        Some(self.node.ask::<Option<String>>(&source.into())?.map_or(Ok(()), Err))
    }
}
