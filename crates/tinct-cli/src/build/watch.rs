//! `tinct build --watch`.

use super::Arguments;
use super::round::Builder;
use crate::report::{Report, Status};
use anyhow::{Context, Result};
use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeSet, HashSet};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use tinct_files::find::{self, is_wgsl};
use tinct_files::paths::{destination, in_real_folder, resolve};

/// An editor saves a file in several steps, so a build waits until it has been quiet this long.
const QUIET: Duration = Duration::from_millis(30);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

type Message = notify::Result<Event>;

/// It returns only if it cannot watch.
pub(super) fn run(arguments: &Arguments) -> Report {
    let Err(error) = keep_building(arguments);
    let mut report = Report::new(arguments.presentation);
    report.fail(Status::Trouble, "", &error);
    report
}

fn keep_building(arguments: &Arguments) -> Result<Infallible> {
    let (sender, messages) = mpsc::channel();
    let mut builder = Builder::new(arguments);
    loop {
        // A folder that is replaced loses its watch, so each round starts anew. It starts before
        // anything is read, so that no change falls between the two.
        let watch = Watch::start(arguments, sender.clone()).context("cannot watch for changes")?;
        let round = builder.round();
        if !round.is_idle {
            round.report.print();
        }
        watch.wait(&messages);
    }
}

/// All its paths are absolute, with links resolved, as events' are.
struct Watch {
    _watcher: RecommendedWatcher,
    /// What the command names, the folders above that, and what links lead to.
    named: HashSet<PathBuf>,
    folders: Vec<PathBuf>,
    output: PathBuf,
}

impl Watch {
    fn start(arguments: &Arguments, sender: Sender<Message>) -> Result<Watch> {
        let found = find::shaders(&arguments.paths, Some(&arguments.output));
        let met = found.sources.iter().map(|source| &source.path).chain(&found.folders);
        let links =
            met.chain(found.errors.iter().map(|(path, _)| path)).filter(|it| it.is_symlink());
        let given = arguments.paths.iter().chain(&arguments.settings.config).chain(links);
        let given =
            Vec::from_iter(given.flat_map(|it| [in_real_folder(it), resolve(&destination(it))]));
        let folders = Vec::from_iter(given.iter().filter(|path| path.is_dir()).cloned());

        let config = notify::Config::default()
            .with_follow_symlinks(false)
            .with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(sender, config)?;
        // A file's folder is watched, and not the file, which a save may put another in the place of.
        let above = given.iter().filter_map(|path| path.ancestors().skip(1).find(|it| it.is_dir()));
        let above = above.filter(|path| !folders.iter().any(|folder| path.starts_with(folder)));
        let above =
            BTreeSet::from_iter(above).into_iter().map(|it| (it, RecursiveMode::NonRecursive));
        for (folder, mode) in
            above.chain(folders.iter().map(|it| (&**it, RecursiveMode::Recursive)))
        {
            match watcher.watch(folder, mode) {
                // It has just been deleted, which starts another round.
                Err(notify::Error { kind: notify::ErrorKind::PathNotFound, .. }) => {}
                result => result?,
            }
        }
        let named = given.iter().flat_map(|path| path.ancestors()).map(Path::to_owned).collect();
        Ok(Watch { _watcher: watcher, named, folders, output: resolve(&arguments.output) })
    }

    fn wait(&self, messages: &Receiver<Message>) {
        messages.iter().find(|message| self.is_news(message));
        let start = Instant::now();
        while messages.recv_timeout(QUIET).is_ok() && start.elapsed() < LONGEST_WAIT {}
    }

    /// An error may mean that events were lost.
    fn is_news(&self, message: &Message) -> bool {
        let Ok(event) = message else { return true };
        let is_input = |path: &PathBuf| self.named.contains(path) || self.may_be_shader(path);
        event.need_rescan() || event.paths.iter().any(is_input)
    }

    /// Or a folder of them, which is no longer there to be seen if it was moved away.
    fn may_be_shader(&self, path: &Path) -> bool {
        let is_searched = |folder: &PathBuf| {
            path.starts_with(folder)
                && (folder.starts_with(&self.output) || !path.starts_with(&self.output))
        };
        let is_draft = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        self.folders.iter().any(is_searched)
            && (is_wgsl(path) || path.is_dir() || !(is_draft || path.exists()))
    }
}
