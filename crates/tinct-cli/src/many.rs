//! Work on many files at once.

use crate::input;
use crate::report::{Report, Status};
use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

/// A run that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// The files among `paths`, and the `.wgsl` files in the folders.
pub(crate) fn find_shaders(paths: &[PathBuf], report: &mut Report) -> Vec<PathBuf> {
    let found = tinct_files::find::shaders(paths, None);
    for (path, error) in &found.errors {
        report.fail(Status::Trouble, &input::name(path), error);
    }
    found.sources.into_iter().map(|source| source.path).collect()
}

/// Keeps the order, and shows progress if standard error is a terminal.
pub(crate) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    // Starting the threads takes longer than checking most shaders.
    if let [only] = items {
        return vec![work(only)];
    }
    let progress =
        ProgressBar::with_draw_target(Some(items.len() as u64), ProgressDrawTarget::hidden());
    let reveal = Once::new();
    let results = items.par_iter().map(&work).inspect(|_| {
        progress.inc(1);
        if progress.elapsed() > PATIENCE {
            reveal.call_once(|| progress.set_draw_target(ProgressDrawTarget::stderr()));
        }
    });
    let results = results.collect();
    progress.finish_and_clear();
    results
}
