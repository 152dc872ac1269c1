//! `tinct check`: many shaders at once, reported in a fixed order.

use crate::arguments::Check;
use crate::report::{Report, Status};
use crate::{config, input};
use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;
use walkdir::WalkDir;

/// A run that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub(crate) fn run(arguments: &Check) -> Report {
    let blank = Report::new(arguments.presentation);
    let mut report = blank.clone();
    let config = match config::read(arguments.config.as_deref()) {
        Ok(config) => config.target,
        Err(error) => {
            let name = arguments.config.as_deref().map(input::name);
            report.fail(Status::Trouble, &name.unwrap_or_default(), &error);
            return report;
        }
    };
    let mut files = Vec::new();
    for path in &arguments.paths {
        for found in find_shaders(path) {
            match found {
                Ok(file) => files.push(file),
                Err(error) => report.fail(Status::Trouble, &input::name(path), &error),
            }
        }
    }

    let reports = in_parallel(&files, |file| check_file(file, &config, blank.clone()));
    let failed = reports.iter().filter(|report| report.status != Status::Done).count();
    reports.into_iter().for_each(|one| report.append(one));
    if files.len() > 1 {
        report.remark(&format!("checked {} files, {failed} with errors", files.len()));
    }
    report
}

/// Keeps the order, and shows progress if standard error is a terminal.
fn in_parallel(files: &[PathBuf], check: impl Fn(&Path) -> Report + Sync) -> Vec<Report> {
    // Starting the threads takes longer than checking most shaders.
    if let [only] = files {
        return vec![check(only)];
    }
    let progress =
        ProgressBar::with_draw_target(Some(files.len() as u64), ProgressDrawTarget::hidden());
    let reveal = Once::new();
    let reports = files.par_iter().map(|file| check(file)).inspect(|_| {
        progress.inc(1);
        if progress.elapsed() > PATIENCE {
            reveal.call_once(|| progress.set_draw_target(ProgressDrawTarget::stderr()));
        }
    });
    let reports = reports.collect();
    progress.finish_and_clear();
    reports
}

/// A file is taken whatever its name. A folder gives its `.wgsl` files, in order of path.
fn find_shaders(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_shader = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl"))
            && path.is_file()
    };
    let found =
        WalkDir::new(path).sort_by_file_name().into_iter().filter_map(|entry| match entry {
            Ok(entry) => is_shader(entry.path()).then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(anyhow!("{error}"))),
        });
    let found = Vec::from_iter(found);
    if found.is_empty() {
        return vec![Err(anyhow!("there is no .wgsl file in {}", path.display()))];
    }
    found
}

fn check_file(path: &Path, config: &config::Sections, mut report: Report) -> Report {
    let name = input::name(path);
    match input::Shader::read(path, None).map(|shader| shader.check(config)) {
        Ok(Ok(program)) => report.add(&name, program.warnings()),
        Ok(Err(errors)) => report.add(&name, &errors),
        Err(error) => report.fail(Status::Trouble, &name, &error),
    }
    report
}
