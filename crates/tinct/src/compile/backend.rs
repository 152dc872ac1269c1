//! The targets that are compiled one entry point at a time.

use crate::{Diagnostics, Options, Program, Stage};
use std::borrow::Cow;
use tinct_ir::{FunctionId, Module};
use tinct_transform::engine::{self, Observer, Planner};
use tinct_transform::targets::Request;
use tinct_transform::transforms::only_entry_point;

/// The settings of a target that is compiled one entry point at a time.
pub(crate) trait Backend: Clone {
    /// One entry point, compiled.
    type Output;

    /// These settings, with the defaults that depend on the rest of the program filled in.
    fn complete(&self, _program: &Program, _stage: Stage) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }

    /// Adds the target's transforms.
    fn transform(&self, request: &Request<'_>, planner: &mut Planner<'_>) -> engine::Result;

    /// Writes out what the transforms have left.
    fn emit(&self, module: &Module) -> engine::Result<Self::Output>;
}

impl Program {
    /// For a target that is known at compile time.
    pub(crate) fn compile_as<T: Backend>(
        &self,
        entry_point: &str,
        options: &Options<T>,
    ) -> Result<T::Output, Diagnostics> {
        self.lower(Some(entry_point), options, &options.target, None)
    }

    pub(super) fn lower<T: Backend, Any>(
        &self,
        entry_point: Option<&str>,
        shared: &Options<Any>,
        settings: &T,
        observer: Option<Observer<'_>>,
    ) -> Result<T::Output, Diagnostics> {
        let found = match entry_point {
            Some(name) => self.find_entry_point(name),
            None => only_entry_point(&self.module),
        };
        let compiled = found.and_then(|id| {
            let entry = self.module.functions[id].header.entry.expect("an entry point");
            let request = shared.request(id);
            let settings = settings.complete(self, entry.stage);
            let mut module = self.module.clone();
            engine::apply(&mut module, observer, |planner| settings.transform(&request, planner))?;
            settings.emit(&module)
        });
        compiled.map_err(|error| self.reject(error))
    }
}

impl<T> Options<T> {
    fn request(&self, entry_point: FunctionId) -> Request<'_> {
        Request {
            entry_point,
            transforms: self.transforms.steps(),
            bindings: &self.bindings,
            overrides: &self.overrides,
            external_textures: &self.external_textures,
            robustness: self.robustness,
            bound_loops: self.bound_loops,
            zero_workgroup_memory: self.zero_workgroup_memory,
            demote_to_helper: self.demote_to_helper,
        }
    }
}
