//! One trip through a module's functions.

use super::builder::{Draft, Helpers};
use super::{Builder, Copier, Pass, Result, Rule};
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::{Contents, Function, FunctionId, Module, OpSet, Value};

/// A rule, in its place in a walk.
pub(super) struct Stage {
    name: &'static str,
    pub(super) rule: Box<dyn Rule>,
    /// In an ordinary function, and in an entry point.
    triggers: [OpSet; 2],
    pub(super) fired: bool,
}

impl Stage {
    pub(super) fn new(name: &'static str, rule: Box<dyn Rule>) -> Stage {
        Stage { name, triggers: [rule.triggers(false), rule.triggers(true)], rule, fired: false }
    }

    pub(super) fn triggers(&self, in_entry_point: bool) -> &OpSet {
        &self.triggers[usize::from(in_entry_point)]
    }

    pub(super) fn all_triggers(stages: &[Stage], in_entry_point: bool) -> OpSet {
        stages.iter().fold(OpSet::EMPTY, |all, stage| all | *stage.triggers(in_entry_point))
    }
}

/// What a pass works through: whatever it emits goes on to the walk's rules.
pub struct Walk<'a> {
    pub module: &'a mut Module,
    rules: &'a mut [Stage],
    helpers: Helpers,
    /// The copier's map, kept for its allocation.
    values: Vec<Option<Value>>,
    rewritten: SmallVec<[FunctionId; 16]>,
}

impl Walk<'_> {
    pub(super) fn run(
        module: &mut Module,
        pass: Option<(&'static str, Pass)>,
        rules: &mut [Stage],
    ) -> Result {
        let before = Arc::clone(&module.contents);
        let (helpers, values, rewritten) = Default::default();
        let mut walk = Walk { module, rules, helpers, values, rewritten };
        if let Some((name, pass)) = pass {
            pass(&mut walk)?;
            if !walk.rewritten.is_empty() {
                walk.module.history.push(name);
            }
        }
        walk.apply_rules_to_the_rest(&before.functions)?;

        if !walk.rewritten.is_empty() {
            let contents = Contents::reached_from(module, &before.roots, &module.contents.globals);
            module.contents = Arc::new(contents);
        }
        module.history.extend(rules.iter().filter(|stage| stage.fired).map(|stage| stage.name));
        Ok(())
    }

    /// The functions in use when the walk began, callees first.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> + use<> {
        let contents = Arc::clone(&self.module.contents);
        (0..contents.functions.len()).map(move |index| contents.functions[index])
    }

    /// Replaces a function with what `write` makes of it.
    pub fn rewrite(
        &mut self,
        id: FunctionId,
        write: impl FnOnce(&mut Copier<'_>) -> Result,
    ) -> Result {
        let source = Arc::clone(&self.module.functions[id]);
        self.rewrite_from(&source, id, write)
    }

    /// Replaces every function with what `write` makes of it.
    pub fn rewrite_all(&mut self, write: impl FnMut(&mut Copier<'_>)) -> Result {
        self.rewrite_where(|_, _| true, write)
    }

    /// Replaces each function that is `wanted` with what `write` makes of it.
    pub fn rewrite_where(
        &mut self,
        wanted: impl Fn(&Module, &Function) -> bool,
        mut write: impl FnMut(&mut Copier<'_>),
    ) -> Result {
        for id in self.functions() {
            if wanted(self.module, &self.module.functions[id]) {
                self.rewrite(id, |copier| {
                    write(copier);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Puts what `write` makes of `source` in the place of function `id`.
    pub fn rewrite_from(
        &mut self,
        source: &Function,
        id: FunctionId,
        write: impl FnOnce(&mut Copier<'_>) -> Result,
    ) -> Result {
        let size = source.body.insts().len();
        let mut draft = Draft::new(Some(id), source.header, size + size / 4 + 8, self.rules);
        let builder = Builder::new(self.module, &mut draft, self.rules, &mut self.helpers);
        let mut copier = Copier::new(builder, &source.body, &mut self.values);
        write(&mut copier)?;
        copier.copy_names();
        self.module.functions.replace(id, draft.finish());
        self.rewritten.push(id);
        Ok(())
    }

    /// A function that no rule wants is not copied: the module goes on sharing it.
    fn apply_rules_to_the_rest(&mut self, functions: &[FunctionId]) -> Result {
        self.rewritten.sort_unstable();
        let by_the_pass = self.rewritten.len();
        let triggers = [false, true].map(|entry| Stage::all_triggers(self.rules, entry));
        for &id in functions {
            let function = &self.module.functions[id];
            let wanted = triggers[usize::from(function.header.entry.is_some())];
            if function.body.summary().ops.intersects(wanted)
                && self.rewritten[..by_the_pass].binary_search(&id).is_err()
            {
                self.rewrite(id, |copier| {
                    copier.copy_all(&[]);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }
}
