//! Gives everything the shortest names that there are.

use crate::engine::{Contract, Plan, Planner, Result, Transform};
use hashbrown::HashSet;
use std::sync::Arc;
use tinct_ir::{Function, Global, Module, Name, Names, Override, Properties};
use tinct_syntax::Standing;

pub(super) const CONTRACT: Contract = Contract::new("rename", Properties::empty());

/// Replaces the author's names with the shortest ones: `a`, `b`, and so on.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn secret() {} @fragment fn shade() { secret(); }")?;
/// let output = tinct::Pipeline::new().then(tinct::Rename { all: false }).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("shade") && !text.contains("secret"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Rename {
    /// Also rename what the host refers to by name: entry points, and overrides with no `@id`.
    pub all: bool,
}

impl Transform for Rename {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.settle()?;
        let mut short = ShortNames { kept: self.kept_names(module), tried: 0, made: Vec::new() };
        let (function_names, taken) = self.rename_declarations(module, &mut short);
        let Module { names, functions, contents, .. } = module;
        for (&id, name) in contents.functions.iter().zip(function_names) {
            let mut function = Function::clone(&functions[id]);
            function.header.name = name;
            // No local may hide a declaration, but each function can use the same names.
            function.body.rename(|index| short.nth(names, taken + index));
            functions.replace(id, Arc::new(function));
        }
        Ok(Plan::Done)
    }
}

impl Rename {
    fn keeps(self, declaration: &Override) -> bool {
        !self.all && declaration.id.is_none()
    }

    fn kept_names(self, module: &Module) -> HashSet<String> {
        let entry_points =
            module.entry_points().filter(|_| !self.all).map(|(_, f, _)| f.header.name);
        let overrides = module.overrides.declarations().iter().filter(|o| self.keeps(o));
        let names = entry_points.chain(overrides.map(|declaration| declaration.name));
        names.map(|name| module.names[name].to_owned()).collect()
    }

    /// Gives the name that each function is to have, and how many names are taken.
    fn rename_declarations(
        self,
        module: &mut Module,
        short: &mut ShortNames,
    ) -> (Vec<Name>, usize) {
        let Module { names, types, overrides, globals, functions, contents, .. } = module;
        let mut taken = 0;
        let mut next = |names: &mut Names, short: &mut ShortNames| {
            taken += 1;
            short.nth(names, taken - 1)
        };
        for &id in &contents.globals {
            globals.replace(id, Global { name: next(names, short), ..globals[id] });
        }
        let headers = contents.functions.iter().map(|&id| &functions[id].header);
        let function_names = Vec::from_iter(headers.map(|header| match header.entry {
            Some(_) if !self.all => header.name,
            _ => next(names, short),
        }));
        let declarations = Arc::make_mut(overrides).declarations_mut().iter_mut();
        declarations.filter(|o| !self.keeps(o)).for_each(|o| o.name = next(names, short));
        types.rename_structs(|member| match member {
            Some(index) => short.nth(names, index),
            None => next(names, short),
        });
        (function_names, taken)
    }
}

/// Every free identifier of letters, shortest first.
struct ShortNames {
    kept: HashSet<String>,
    tried: usize,
    made: Vec<Name>,
}

impl ShortNames {
    fn nth(&mut self, names: &mut Names, index: usize) -> Name {
        while self.made.len() <= index {
            let word = spell(self.tried);
            self.tried += 1;
            if Standing::of(&word) == Standing::Free && !self.kept.contains(&word) {
                self.made.push(names.add(&word));
            }
        }
        self.made[index]
    }
}

fn spell(mut number: usize) -> String {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let mut word = String::new();
    loop {
        word.push(LETTERS[number % LETTERS.len()].into());
        let Some(rest) = (number / LETTERS.len()).checked_sub(1) else { return word };
        number = rest;
    }
}
