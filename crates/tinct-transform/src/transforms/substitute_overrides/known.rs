//! What can be told of a module's overrides while some may still lack a value.

use super::resolver::Resolver;
use super::{sizes, supplied};
use crate::engine::Result;
use std::collections::BTreeMap;
use tinct_ir::{FunctionId, GlobalId, Module, Number, OverrideId, Value};

/// The value of every override expression that defaults and supplied values decide.
pub struct KnownOverrides {
    /// A fork, to hold the constants that evaluation makes.
    module: Module,
    resolver: Resolver,
}

impl KnownOverrides {
    /// Fails only if a key names no override, or a value does not fit.
    pub fn new(module: &Module, values: &BTreeMap<String, f64>) -> Result<KnownOverrides> {
        let mut resolver = Resolver::new(module, supplied::convert(module, values)?);
        let mut module = module.clone();
        resolver.evaluate_all(&mut module);
        Ok(KnownOverrides { module, resolver })
    }

    /// What a scalar constant or override expression comes to, unless it lacks a value or fails.
    pub fn number(&self, value: Value) -> Option<Number> {
        Some(self.module.constants.lane(self.resolver.known(value)?, 0))
    }

    /// Whether a pipeline may use this override with nothing more supplied.
    pub fn has_value(&self, id: OverrideId) -> bool {
        self.module.overrides[id].initializer.is_some() || self.resolver.is_supplied(id)
    }

    /// Checks the sizes of an entry point and of its variables. Each override that they use must
    /// [have a value](Self::has_value).
    pub fn check_sizes(&mut self, entry_point: FunctionId, variables: &[GlobalId]) -> Result {
        let KnownOverrides { module, resolver } = self;
        for &variable in variables {
            sizes::resolve_type(module, resolver, module.globals[variable].ty)?;
        }
        let header = module.functions[entry_point].header;
        let entry = header.entry.expect("an entry point");
        let entry = entry.try_map(|size| resolver.resolve(module, size))?;
        sizes::check_entry(module, entry, header.span)
    }
}
