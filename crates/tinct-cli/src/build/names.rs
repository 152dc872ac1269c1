//! What outputs are called. Shaders with different names cannot give outputs of one name, as an
//! entry point's has no `.` or `-` in it.

use anyhow::{Context, Error, Result, anyhow};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use tinct::Target;
use tinct_files::find::Source;
use unicode_normalization::UnicodeNormalization;

pub(super) struct Named {
    pub path: PathBuf,
    /// Its folders and its stem, with `/` between them.
    pub name: String,
}

pub(super) fn file(shader: &str, entry_point: Option<&str>, target: Target) -> String {
    let variant = if target == Target::HlslFxc { "-fxc" } else { "" };
    match entry_point {
        Some(entry_point) => format!("{shader}.{entry_point}{variant}.{}", target.extension()),
        None => format!("{shader}.{}", target.extension()),
    }
}

/// The same for any two names that Windows or macOS takes to be one.
pub(super) fn fold(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.to_uppercase().to_lowercase().nfd().collect()
    }
}

/// The shaders in order of name, less any that would share one with another file.
pub(super) fn of_shaders(sources: &[Source], mut fail: impl FnMut(&Path, Error)) -> Vec<Named> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for Source { path, name } in sources {
        match spell(path, name) {
            Ok(name) => {
                by_name.entry(fold(&name)).or_default().push(Named { path: path.clone(), name });
            }
            Err(error) => fail(path, error),
        }
    }
    let only_one = |mut alike: Vec<Named>| {
        alike.dedup_by_key(|it| fs::canonicalize(&it.path).unwrap_or_else(|_| it.path.clone()));
        for other in &alike[1..] {
            let [first, second] = [&alike[0], other].map(|it| it.path.display());
            fail(&other.path, clash(format!("{first} and {second}"), &alike[0].name, &other.name));
        }
        alike.pop().filter(|_| alike.is_empty())
    };
    by_name.into_values().filter_map(only_one).collect()
}

fn spell(path: &Path, name: &Path) -> Result<String> {
    let parts = Option::<Vec<_>>::from_iter(name.iter().map(|part| part.to_str()));
    let parts = parts.filter(|_| path.to_str().is_some());
    parts.map(|parts| parts.join("/")).with_context(|| {
        format!("the name of {} is not Unicode, so no manifest can hold it", path.display())
    })
}

/// For each of one shader's files, an error if another has a name like it.
pub(super) fn clashes(source: &Path, files: &[String]) -> Vec<Option<Error>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    files.iter().for_each(|file| by_name.entry(fold(file)).or_default().push(file));
    let error = |file: &String| {
        let other = by_name[&fold(file)].iter().find(|other| **other != file)?;
        Some(clash(format!("two entry points of {}", source.display()), file, other))
    };
    files.iter().map(error).collect()
}

fn clash(owners: String, name: &str, other: &str) -> Error {
    let names = match name == other {
        true => format!("one name, `{name}`"),
        false => format!("the names `{name}` and `{other}`, which are one on Windows and macOS"),
    };
    anyhow!("{owners} would give outputs {names}: rename one")
}
