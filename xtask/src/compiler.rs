//! Tinct, as the checks need it: each error is one line, and a panic is a result.

use corpus::Constants;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use tinct::spirv::{Options, Version};
use tinct::{Diagnostics, Program, Severity};

pub(crate) fn check(source: &str) -> Result<Program, String> {
    Program::from_wgsl(source).map_err(|errors| first_error(&errors))
}

/// How an entry point becomes the SPIR-V that the checks validate and run.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub version: Version,
    /// Whether the SPIR-V is then read, printed as WGSL, and compiled again.
    pub reads_back: bool,
}

impl Route {
    pub(crate) fn compile(
        self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Vec<u32>, String> {
        let mut options = Options::default();
        options.overrides.clone_from(overrides);
        options.target.version = self.version;
        let output = program.to_spirv(entry_point, &options);
        let words = output.map_err(|errors| first_error(&errors))?.words;
        if self.reads_back { self.by_way_of_wgsl(&words) } else { Ok(words) }
    }

    /// For a module with one entry point.
    pub(crate) fn by_way_of_wgsl(self, words: &[u32]) -> Result<Vec<u32>, String> {
        let program = check(&spirv_to_wgsl(words)?)?;
        let entry_point = program.entry_points().next().ok_or("the entry point is lost")?;
        Route { reads_back: false, ..self }.compile(&program, entry_point.name(), &Constants::new())
    }
}

pub(crate) fn spirv_to_wgsl(words: &[u32]) -> Result<String, String> {
    let mut options = tinct::spirv_input::Options::default();
    options.allow_non_uniform_derivatives = true;
    let program = Program::from_spirv_with(words, &options);
    let output = program.and_then(|program| program.to_wgsl(&Default::default()));
    output.map(|output| output.text).map_err(|errors| first_error(&errors))
}

/// `given`, and 1 for every other override that has no default.
pub(crate) fn complete_overrides(program: &Program, given: &Constants) -> Constants {
    let mut values = given.clone();
    for required in program.overrides().filter(|declaration| !declaration.has_default()) {
        if !required.id().is_some_and(|id| given.contains_key(&id.to_string())) {
            values.entry(required.name().to_owned()).or_insert(1.0);
        }
    }
    values
}

pub(crate) fn first_error(diagnostics: &Diagnostics) -> String {
    let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    let error = error.expect("a rejection has an error");
    let place = diagnostics.locate(error.span).map(|range| range.start);
    let place = place.map(|start| format!("{}:{}: ", start.line, start.column));
    format!("{}{} [{}]", place.unwrap_or_default(), error.message, error.code.name())
}

/// Runs the compiler, and turns a panic into its message and place.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local! {
        /// `Some` while this thread is inside `catch_panic`.
        static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            MESSAGE.with_borrow_mut(|message| match message {
                Some(message) => *message = panic.to_string().replace('\n', " "),
                None => print(panic),
            });
        }));
    });
    MESSAGE.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = MESSAGE.take();
    result.map_err(|_| message.unwrap_or_default())
}
