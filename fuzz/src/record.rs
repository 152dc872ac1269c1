//! What a run leaves in the folder that `TINCT_FUZZ_RESULTS` names. With no such folder, the first
//! panic ends the run, as libFuzzer's `-minimize_crash` needs.

use cpu_time::ProcessTime;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{env, fs, thread};

/// The stack that the library promises to keep within.
const STACK: u64 = 1 << 20;

static RESULTS: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("TINCT_FUZZ_RESULTS").map(PathBuf::from));

/// Where modules for `spirv-val` go, in the replay that follows a run.
static MODULES: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("TINCT_FUZZ_SPIRV").map(PathBuf::from));

static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Call this once, before any input.
pub fn start() {
    let limit = Rlimit { current: Some(STACK), ..getrlimit(Resource::Stack) };
    setrlimit(Resource::Stack, limit).expect("a process may lower its limits");
    let Some(folder) = &*RESULTS else { return };
    panic::set_hook(Box::new(|panic| keep_finding(folder, panic)));
    if let Ok(seconds) = env::var("TINCT_FUZZ_SECONDS") {
        let budget = Duration::from_secs(seconds.parse().expect("a number of seconds"));
        thread::spawn(move || stop_after(budget, folder));
    }
}

/// Runs a target on one input. A panic is recorded, and the run goes on to find others.
pub fn attempt(input: &[u8], target: impl FnOnce() + panic::UnwindSafe) {
    input.clone_into(&mut INPUT.lock().expect("copying does not panic"));
    _ = panic::catch_unwind(target);
}

/// libFuzzer's own limit is on wall time, which says little on a busy machine.
fn stop_after(budget: Duration, folder: &Path) {
    let spent = || ProcessTime::now().as_duration();
    while let Some(left) = budget.checked_sub(spent()) {
        thread::sleep(left.max(Duration::from_millis(100)));
    }
    write(&folder.join("stop"), spent().as_secs().to_string());
}

/// Keeps the shortest input for each place that panics and each way that its message starts.
fn keep_finding(folder: &Path, panic: &PanicHookInfo) {
    let message = panic.payload_as_str().unwrap_or_default();
    let start = String::from_iter(message.chars().filter(char::is_ascii_alphabetic).take(50));
    let path = folder.join(format!("panic-{}", name((panic.location(), start))));
    let input = INPUT.lock().expect("copying does not panic");
    if fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
        return;
    }
    write(&path, &*input);
    write(&path.with_extension("txt"), format!("{panic}\n"));
}

/// Leaves a module for `spirv-val`, beside the input that it came from.
pub(crate) fn keep_module(words: &[u32]) {
    let Some(folder) = &*MODULES else { return };
    let path = folder.join(name(words));
    write(&path, &*INPUT.lock().expect("copying does not panic"));
    write(&path.with_extension("spv"), Vec::from_iter(words.iter().flat_map(|w| w.to_le_bytes())));
}

fn name(key: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(key))
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::write(path, bytes).expect("the folder takes files");
}
