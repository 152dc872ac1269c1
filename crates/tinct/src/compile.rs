//! The steps of a compile that all targets share.

use crate::{Diagnostics, Options, Program, Stage};
use std::borrow::Cow;
use tinct_ir::Module;
use tinct_transform::engine::{self, Result, Transform};
use tinct_transform::targets::Request;

/// The settings of a target that is compiled one entry point at a time. It lets code be written
/// once for all of them, and cannot be implemented outside this crate.
pub trait Target: Backend {}

impl<T: Backend> Target for T {}

pub trait Backend: Clone + Default {
    /// One entry point, compiled.
    type Output;

    /// These settings, with the defaults that depend on the rest of the program filled in.
    fn complete(&self, _program: &Program, _stage: Stage) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }

    /// Has `run` apply the target's transforms, and emits what they leave.
    fn compile(
        &self,
        request: &Request<'_>,
        run: impl FnOnce(&[&dyn Transform]) -> Result<Module>,
    ) -> Result<Self::Output>;
}

impl Program {
    /// Compiles one entry point for the target that `options` are for. It fails where creating a
    /// pipeline would in WebGPU: for an unknown name, say, or a missing or wrong override value.
    pub fn compile<T: Target>(
        &self,
        entry_point: &str,
        options: &Options<T>,
    ) -> std::result::Result<T::Output, Diagnostics> {
        self.compile_with(entry_point, options, engine::run).map_err(|error| self.reject(error))
    }

    /// Like [`compile`](Self::compile), and shows `observe` the name of each transform that
    /// changes the program, with [the text](Self::to_ir) of what it leaves.
    pub fn compile_traced<T: Target>(
        &self,
        entry_point: &str,
        options: &Options<T>,
        mut observe: impl FnMut(&str, &str),
    ) -> std::result::Result<T::Output, Diagnostics> {
        let mut show = |name, module: &Module| observe(name, &tinct_ir::text(module));
        let run = |module: &Module, transforms: &[&dyn Transform]| {
            engine::run_stepwise(module, transforms, &mut show)
        };
        self.compile_with(entry_point, options, run).map_err(|error| self.reject(error))
    }

    fn compile_with<T: Target>(
        &self,
        entry_point: &str,
        options: &Options<T>,
        run: impl FnOnce(&Module, &[&dyn Transform]) -> Result<Module>,
    ) -> Result<T::Output> {
        let request = options.request(&self.module, self.find_entry_point(entry_point)?);
        let entry = self.module.functions[request.entry_point].header.entry;
        let settings = options.target.complete(self, entry.expect("an entry point").stage);
        settings.compile(&request, |transforms| run(&self.module, transforms))
    }
}
