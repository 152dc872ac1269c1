//! How transforms are declared and run.
//!
//! A walk copies functions, instruction by instruction, and is most of what a transform costs. So
//! transforms share walks. Most are a [`Rule`], which rewrites one instruction at a time; any
//! number of those fuse into one walk, each seeing what the earlier ones emit. A transform that
//! must read whole functions, or that changes signatures, is a pass: it starts a new walk, and the
//! rules that follow it join that walk. The result is that of running each transform alone.

mod builder;
mod copier;
mod idioms;
mod misorder;
mod pipeline;
mod walk;

pub use builder::Builder;
pub use copier::Copier;
pub use idioms::Operand;
pub use pipeline::{Observer, Planner, apply, run};
pub use walk::Walk;

use tinct_ir::{Diagnostic, Function, Inst, InstSet, Module, OpSet, Polyfills, Properties, Value};

pub type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// A change to a module that keeps it valid.
pub trait Transform {
    fn contract(&self) -> Contract;

    /// Decides what there is to do, from tables and summaries, without reading instructions.
    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan>;
}

/// What a transform needs of a module, and what it promises.
#[derive(Clone, Copy, Debug)]
pub struct Contract {
    pub name: &'static str,
    pub requires: Properties,
    /// Must not hold yet, as what made it so would miss the code that this adds or looks for.
    pub precedes: Properties,
    /// Holds afterwards, even if there was nothing to do. If it holds already, there is nothing.
    pub establishes: Properties,
    /// May not hold afterwards, unless there was nothing to do.
    pub breaks: Properties,
    /// The polyfills that the code which it adds may need.
    pub needs_again: Polyfills,
    /// Its settings are worth checking even if what it establishes holds already.
    pub is_never_skipped: bool,
}

impl Contract {
    pub const fn new(name: &'static str, establishes: Properties) -> Contract {
        Contract {
            name,
            requires: Properties::empty(),
            precedes: Properties::empty(),
            establishes,
            breaks: Properties::empty(),
            needs_again: Polyfills::empty(),
            is_never_skipped: false,
        }
    }

    pub const fn never_skipped(self) -> Contract {
        Contract { is_never_skipped: true, ..self }
    }

    pub const fn precedes(self, properties: Properties) -> Contract {
        Contract { precedes: self.precedes.union(properties), ..self }
    }

    pub const fn requires(self, properties: Properties) -> Contract {
        Contract { requires: self.requires.union(properties), ..self }
    }

    pub const fn breaks(self, properties: Properties) -> Contract {
        Contract { breaks: self.breaks.union(properties), ..self }
    }

    pub const fn needs_again(self, polyfills: Polyfills) -> Contract {
        let needs_again = self.needs_again.union(polyfills);
        Contract { needs_again, ..self }.breaks(Properties::POLYFILLED)
    }
}

/// What a transform has to do to one module.
pub enum Plan {
    Nothing,
    /// It has made its change already.
    Done,
    Rule(Box<dyn Rule>),
    Pass(Pass),
    Marks(Marks),
}

/// Rewrites the functions of its choice. The walk takes the others through the rules.
pub type Pass = Box<dyn FnOnce(&mut Walk<'_>) -> Result>;

/// Finds the instructions of a function that need no guard, for the rules to see. It leads a walk
/// as a pass does, but changes no instruction.
pub type Marks = Box<dyn FnMut(&Module, &Function) -> Option<InstSet>>;

impl Plan {
    pub fn rule(rule: impl Rule + 'static) -> Plan {
        Plan::Rule(Box::new(rule))
    }

    pub fn pass(pass: impl FnOnce(&mut Walk<'_>) -> Result + 'static) -> Plan {
        Plan::Pass(Box::new(pass))
    }
}

/// A rewrite of single instructions.
///
/// A rule must give a value of the type that it replaces, and may ask of an operand only its type
/// and whether it is constant. Later rules can then never change what an earlier one sees, which is
/// what makes fusing safe.
pub trait Rule {
    /// The instructions that it wants to see, in an entry point or in any other function.
    fn triggers(&self, in_entry_point: bool) -> OpSet;

    /// Emits what stands for `inst` and gives its value, or gives `None` to keep `inst`.
    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value>;

    /// Whether it also wants each instruction that starts from a variable, or from a
    /// [placeholder](Builder::placeholder). Such a rule is the last of its walk.
    fn follows_variables(&self) -> bool {
        false
    }

    /// Makes the changes that had to wait until no earlier rule could see them.
    fn finish(&mut self, _module: &mut Module) -> Result {
        Ok(())
    }
}
