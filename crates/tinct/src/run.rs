//! An interpreter, which runs a compute shader or calls any one function on the CPU. It stops at
//! what a GPU lets pass in silence: an access out of bounds, a data race, a loop that does not end.
//!
//! ```
//! let program = tinct::Program::from_wgsl("fn square(x: f32) -> f32 { return x * x; }")?;
//! let output = program.call("square", &[3.into()], &tinct::run::Options::default())?;
//! assert_eq!(output.result, Some(9.0.into()));
//! # Ok::<(), tinct::Diagnostics>(())
//! ```

pub use tinct_run::{Data, MAX_INVOCATIONS, MAX_MEMORY, MAX_WORKGROUPS, Options, Output, Value};

use crate::{Code, Diagnostic, Diagnostics, Program, Robustness, Span, Step, SubstituteOverrides};
use hashbrown::HashMap;
use std::sync::Arc;
use tinct_ir::{AddressSpace, Contents, FunctionId, GlobalId, Module, suggest};
use tinct_transform::engine::{self, Result, Transform};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/run.md")]
struct Manual;

impl Program {
    /// Runs a compute entry point on the CPU.
    ///
    /// An access out of bounds, a data race or too many steps is an error that names its place in
    /// the source and its invocation.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
    ///      @compute @workgroup_size(8) fn f() { atomicAdd(&count, 1); }",
    /// )?;
    /// let output = program.run("f", &tinct::run::Options::default().with("count", 0))?;
    /// assert_eq!(output.data["count"], 8.into());
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn run(
        &self,
        entry_point: &str,
        options: &Options,
    ) -> std::result::Result<Output, Diagnostics> {
        let run = |id| tinct_run::dispatch(&self.prepare(id, options)?, id, options);
        self.find_entry_point(entry_point).and_then(run).map_err(|error| self.reject(error))
    }

    /// Calls any function once on the CPU, an entry point of any stage too. The argument for a
    /// pointer is what it points to.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("fn bump(p: ptr<function, u32>) { *p += 1; }")?;
    /// let output = program.call("bump", &[41.into()], &Default::default())?;
    /// assert_eq!(output.arguments["p"], 42.into());
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn call(
        &self,
        function: &str,
        arguments: &[Value],
        options: &Options,
    ) -> std::result::Result<Output, Diagnostics> {
        let call = |id| tinct_run::call(&self.prepare(id, options)?, id, arguments, options);
        self.find_function(function).and_then(call).map_err(|error| self.reject(error))
    }

    /// What one function reaches, with its overrides substituted.
    fn prepare(&self, function: FunctionId, options: &Options) -> Result<Module> {
        let mut module = self.module.clone();
        let given = self.find_variables(&options.data)?;
        module.contents = Arc::new(Contents::reached_from(&module, &[function], &given));
        let overrides =
            SubstituteOverrides { values: options.overrides.clone(), keep_others: false };
        let transforms: [&dyn Transform; 2] = [&overrides, &Step::from(Robustness::default())];
        engine::run(&module, &transforms[..1 + usize::from(options.robustness)])
    }

    fn find_function(&self, name: &str) -> Result<FunctionId> {
        let module = &self.module;
        let all = || module.live_functions().map(|(id, f)| (id, &module.names[f.header.name]));
        let found = all().find(|&(_, other)| other == name).map(|(id, _)| id);
        let names = all().map(|(_, name)| name);
        found.ok_or_else(|| unknown(Code::UnknownName, "function", name, names))
    }

    /// The variables that `data` is for, in order.
    fn find_variables(&self, data: &Data) -> Result<Vec<GlobalId>> {
        let module = &self.module;
        let all = || {
            let own = [Some(AddressSpace::Private), Some(AddressSpace::Workgroup)];
            let hosts = module.live_globals().filter(move |(_, g)| !own.contains(&g.ty.space()));
            hosts.map(|(id, global)| (&module.names[global.name], id))
        };
        let by_name: HashMap<_, _> = all().collect();
        let find = |name: &String| {
            let names = all().map(|(name, _)| name);
            let missing = || unknown(Code::InvalidData, "buffer or texture", name, names);
            by_name.get(name.as_str()).copied().ok_or_else(missing)
        };
        let mut ids = data.keys().map(find).collect::<Result<Vec<_>>>()?;
        ids.sort_unstable();
        Ok(ids)
    }
}

#[cold]
fn unknown<'a>(
    code: Code,
    what: &str,
    name: &str,
    all: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let message = format!("the shader has no {what} `{}`", name.escape_debug());
    let (error, all) = (Diagnostic::error(code, Span::NONE, message), Vec::from_iter(all));
    match suggest::nearest(name, all.iter().copied()) {
        Some(meant) => error.note(format!("did you mean `{meant}`?")),
        None if all.is_empty() => error,
        None => error.note(format!("choose from {}", suggest::one_of(all.into_iter()))),
    }
}
