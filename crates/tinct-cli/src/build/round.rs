//! One build of all the shaders. `--watch` runs many.

use super::folder::Folder;
use super::shader::{Done, Job};
use super::{Arguments, depfile, manifest, names};
use crate::input;
use crate::many::in_parallel;
use crate::report::{Report, Status};
use crate::reserved::Reserved;
use anyhow::Result;
use std::collections::HashMap;
use std::mem::take;
use std::path::{Path, PathBuf};
use tinct::Config;
use tinct_files::build::check_overrides;
use tinct_files::find;
use tinct_files::ledger::Origin;

/// It remembers the last round, so that the next compiles only what has changed.
pub(super) struct Builder<'a> {
    arguments: &'a Arguments,
    config: Config,
    done: HashMap<String, (PathBuf, Done)>,
}

pub(super) struct Round {
    pub report: Report,
    /// Whether it found all just as the last one left it.
    pub is_idle: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(arguments: &'a Arguments) -> Builder<'a> {
        Builder { arguments, config: Config::default(), done: HashMap::new() }
    }

    pub(super) fn round(&mut self) -> Round {
        let mut round = Round { report: Report::new(self.arguments.presentation), is_idle: false };
        if let Err(error) = self.try_round(&mut round) {
            round.report.fail(Status::Trouble, &input::name(&self.arguments.output), &error);
        }
        round
    }

    fn try_round(&mut self, round: &mut Round) -> Result<()> {
        let Arguments { paths, output, settings, depfile, .. } = self.arguments;
        let (blank, report) = (round.report.clone(), &mut round.report);
        let mut earlier = take(&mut self.done);
        if depfile.is_some() {
            depfile::remove_stamp(output, &Reserved::inputs(paths.iter().chain(&settings.config)))?;
        }
        if self.read_config()? {
            earlier.clear();
        }
        manifest::check_is_ours(output)?;

        let mut found = find::shaders(paths, Some(output));
        let mut fail =
            |path: &Path, error| report.fail(Status::Trouble, &input::name(path), &error);
        take(&mut found.errors).into_iter().for_each(|(path, error)| fail(&path, error));
        let shaders = names::of_shaders(&found.sources, fail);
        let is_complete = report.status == Status::Done;
        let inputs = found.sources.iter().map(|source| &source.path).chain(&settings.config);
        let folder = Folder::open(output, Reserved::inputs(inputs.clone()))?;

        let job =
            Job { arguments: self.arguments, config: &self.config, folder: &folder, blank: &blank };
        let all = in_parallel(&shaders, |named| {
            let earlier = earlier.get(&named.name).filter(|(path, _)| *path == named.path);
            job.run(named, earlier.map(|(_, done)| done))
        });
        let is_same = all.len() == earlier.len() && all.iter().all(|done| done.is_reused);
        round.is_idle = is_same && is_complete;
        all.iter().for_each(|done| report.append(done.report.clone()));
        let declared = all.iter().map(|done| &done.overrides);
        if let (true, Err(error)) = (is_complete, check_overrides(&self.config, declared)) {
            report.fail(Status::Rejected, &input::name(output), &error);
        }

        manifest::write(&folder, &Vec::from_iter(all.iter().map(|it| it.manifest_line.as_str())))?;
        self.done.extend(shaders.into_iter().zip(all).map(|(it, done)| (it.name, (it.path, done))));
        let removed = self.remove_stale(&folder)?;
        if let Some(depfile) = depfile {
            depfile::write(&folder, depfile, inputs, &found.folders, report)?;
        }
        report.remark(&self.summary(removed));
        Ok(())
    }

    /// Says whether it has changed.
    fn read_config(&mut self) -> Result<bool> {
        let config = self.arguments.settings.read()?;
        Ok(std::mem::replace(&mut self.config, config) != self.config)
    }

    /// An output is stale if its shader or its entry point is gone. One of a shader or a format that
    /// was only left out may be another command's, and a shader with errors keeps its last good ones.
    fn remove_stale(&self, folder: &Folder) -> Result<usize> {
        let valid = self.done.values().filter(|(_, done)| done.overrides.is_some());
        let valid =
            HashMap::<_, _>::from_iter(valid.map(|(path, done)| (folder.path_to(path), done)));
        let is_stale = |origin: &Origin| match valid.get(&origin.source) {
            Some(done) => {
                self.arguments.format.contains(&origin.target)
                    && !done.wanted.contains(&(origin.target, origin.entry_point.clone()))
            }
            None => folder.has_lost_source(origin),
        };
        let current = self.done.values().flat_map(|(_, done)| done.outputs.clone());
        folder.settle(&current.collect(), is_stale)
    }

    fn summary(&self, removed: usize) -> String {
        let total = |count: fn(&Done) -> usize| self.done.values().map(|it| count(&it.1)).sum();
        let [failed, outputs, written]: [usize; _] = [
            total(|done| (done.report.status != Status::Done).into()),
            total(|done| done.outputs.len()),
            total(|done| done.written),
        ];
        let (built, unchanged) = (self.done.len() - failed, outputs - written);
        format!(
            "shaders: {built} built, {failed} failed; \
             outputs: {written} written, {unchanged} unchanged, {removed} deleted"
        )
    }
}
