//! The steps of a build.

use crate::cargo::{Outcome, rerun_if_changed};
use crate::{Build, Settings, rust};
use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use std::env;
use std::path::{Path, PathBuf};
use tinct::{Compiled, Config};
use tinct_files::build::{Built, build, check_overrides};
use tinct_files::find::{self, Source};
use tinct_files::shader::Shader;
use tinct_files::{read, write};

impl Build {
    pub(crate) fn try_run(&self, outcome: &mut Outcome) -> Result<()> {
        self.paths.iter().try_for_each(|path| rerun_if_changed(path))?;
        let config = self.read_config()?;
        let folder = self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let folder =
            folder.context("OUT_DIR is not set: outside a build script, call `out_dir`")?;

        let found = find::shaders(&self.paths, Some(&folder));
        found.errors.iter().for_each(|(_, error)| outcome.fail(error));
        let built = self.build_all(&found.sources, &config, outcome);
        if !outcome.errors.is_empty() {
            return Ok(());
        }
        check_overrides(&config, built.iter().map(|built| &built.overrides))?;
        self.write(&folder, &found.sources, &built)
    }

    fn read_config(&self) -> Result<Config> {
        match &self.config {
            Settings::Given(config) => Ok(Config::clone(config)),
            Settings::File(path) => {
                rerun_if_changed(path)?;
                read::config(&read::text(path)?, path.display())
            }
        }
    }

    fn build_all(&self, sources: &[Source], config: &Config, outcome: &mut Outcome) -> Vec<Built> {
        let build = |Source { path, .. }: &Source| {
            let shader = Shader::new(path, &read::bytes(path, read::MOST_BYTES)?);
            Ok(build(&shader, &self.targets, config))
        };
        let results: Vec<Result<Built>> = sources.par_iter().map(build).collect();
        let report = |(Source { path, .. }, result): (&Source, Result<Built>)| {
            let built = result.map_err(|error| outcome.fail(&error)).ok()?;
            built.diagnostics.iter().for_each(|diagnostics| outcome.add(path, diagnostics));
            for failure in &built.failures {
                outcome.fail(&anyhow!("{}: {failure}", path.display()));
            }
            Some(built)
        };
        sources.iter().zip(results).filter_map(report).collect()
    }

    fn write(&self, folder: &Path, sources: &[Source], built: &[Built]) -> Result<()> {
        let shaders = sources.iter().zip(built).map(|(source, built)| rust::Shader {
            name: &source.name,
            reflection: built.reflection.as_ref().expect("there was no error"),
            outputs: &built.outputs,
        });
        let code_folder = format!("{}.code", self.name);
        let (text, assets) = rust::generate(shaders.collect(), &code_folder);
        write::folder(&if assets.is_empty() {
            folder.to_owned()
        } else {
            folder.join(code_folder)
        })?;
        let is_big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "big");
        assets.par_iter().try_for_each(|asset| {
            let bytes = as_loaded(asset.compiled, is_big_endian);
            write::if_changed(&folder.join(&asset.file), &bytes)
        })?;
        write::if_changed(&folder.join(format!("{}.rs", self.name)), text.as_bytes())
    }
}

/// The program will cast SPIR-V's bytes to words.
fn as_loaded(compiled: &Compiled, is_big_endian: bool) -> Vec<u8> {
    match compiled.words() {
        Some(words) if is_big_endian => words.iter().flat_map(|word| word.to_be_bytes()).collect(),
        _ => compiled.bytes().into_owned(),
    }
}
