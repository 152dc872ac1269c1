//! One shader, from its file to its outputs.

use super::folder::Folder;
use super::names::{self, Named};
use super::{Arguments, manifest};
use crate::report::{Report, Status};
use anyhow::anyhow;
use std::collections::BTreeSet;
use tinct::{Config, Target};
use tinct_files::build::{Built, Output, build};
use tinct_files::ledger::{Ledger, Origin, hash};
use tinct_files::read;
use tinct_files::shader::Shader;

/// What is left of a shader's build. The code is gone, so that memory does not grow with it.
#[derive(Clone)]
pub(super) struct Done {
    /// Of the file, if it could be read.
    source_hash: Option<u64>,
    pub report: Report,
    pub manifest_line: String,
    /// The overrides that it took, if it is valid.
    pub overrides: Option<Vec<String>>,
    pub outputs: Ledger,
    /// The target and entry point of each output that it should have, made or not.
    pub wanted: BTreeSet<(Target, Option<String>)>,
    /// How many files it had to write.
    pub written: usize,
    /// Whether it is just an earlier round's.
    pub is_reused: bool,
}

pub(super) struct Job<'a> {
    pub arguments: &'a Arguments,
    pub config: &'a Config,
    pub folder: &'a Folder<'a>,
    pub blank: &'a Report,
}

impl Job<'_> {
    /// `earlier` must have had the same config.
    pub(super) fn run(&self, named: &Named, earlier: Option<&Done>) -> Done {
        let bytes = read::bytes(&named.path, read::MOST_BYTES);
        let source_hash = bytes.as_deref().ok().map(hash);
        if let Some(earlier) = earlier.filter(|it| self.still_holds(it, source_hash)) {
            return Done { written: 0, is_reused: true, ..earlier.clone() };
        }
        let (source, mut report) = (named.path.display().to_string(), self.blank.clone());
        let built = match bytes {
            Ok(bytes) => {
                build(&Shader::new(&named.path, &bytes), &self.arguments.format, self.config)
            }
            Err(error) => {
                report.fail(Status::Trouble, &source, &error);
                Built::default()
            }
        };
        built.diagnostics.iter().for_each(|diagnostics| report.add(&source, diagnostics));
        for failure in &built.failures {
            report.fail(Status::Rejected, &source, &anyhow!("{source}: {failure}"));
        }
        let made = built.outputs.iter().map(|it| (it.target, it.entry_point.clone()));
        let failed = built.failures.iter().map(|it| (it.target, it.entry_point.clone()));
        let mut done = Done {
            source_hash,
            report,
            manifest_line: String::new(),
            overrides: built.overrides.clone(),
            outputs: Ledger::new(),
            wanted: made.chain(failed).collect(),
            written: 0,
            is_reused: false,
        };
        self.write(named, &built, &mut done);
        done
    }

    fn still_holds(&self, earlier: &Done, source_hash: Option<u64>) -> bool {
        earlier.source_hash == source_hash
            && earlier.report.status != Status::Trouble
            && earlier.outputs.keys().all(|file| self.folder.path.join(file).exists())
    }

    fn write(&self, Named { path: source, name }: &Named, built: &Built, done: &mut Done) {
        let name_of = |it: &Output| names::file(name, it.entry_point.as_deref(), it.target);
        let files = Vec::from_iter(built.outputs.iter().map(name_of));
        let (mut outputs, from_folder) = (Vec::new(), self.folder.path_to(source));
        let clashes = names::clashes(source, &files);
        for ((output, file), clash) in built.outputs.iter().zip(&files).zip(clashes) {
            let Output { target, ref entry_point, ref compiled } = *output;
            let bytes = compiled.bytes();
            match clash.map_or_else(|| self.folder.put_output(file, target, &bytes), Err) {
                Ok(is_new) => {
                    done.written += usize::from(is_new);
                    let origin = Origin {
                        source: from_folder.clone(),
                        target,
                        entry_point: entry_point.clone(),
                        hash: hash(&bytes),
                    };
                    done.outputs.insert(file.clone(), origin);
                    let (entry_point, metadata) = (entry_point.as_deref(), compiled.metadata());
                    outputs.push(manifest::Output { file, target, entry_point, metadata });
                }
                Err(error) => {
                    done.report.fail(Status::Trouble, &source.display().to_string(), &error);
                }
            }
        }
        let (ok, reflection) = (done.report.status == Status::Done, built.reflection.as_ref());
        done.manifest_line = manifest::Shader { name, source, ok, outputs, reflection }.to_line();
    }
}
