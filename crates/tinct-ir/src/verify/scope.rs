//! The values that an instruction may use, with their types.

use super::declarations;
use crate::code::value;
use crate::{Const, Id, Module, Properties, Type, Value};

/// One table for all four kinds of value, so that a look-up does not branch on the kind. A value
/// that may not be used has [`Type::VOID`], and so may any that is not an instruction's result.
pub(super) struct Scope {
    types: Vec<Type>,
    /// By [`Value::tag`]. The instructions of the current function come last.
    starts: [usize; 8],
    first_inst: usize,
}

impl Scope {
    pub(super) fn new(module: &Module) -> Scope {
        let overrides = module.overrides.graph.insts();
        let (constants, globals) = (module.constants.count(), module.globals.len());
        let first_inst = constants + globals + overrides.len();
        // One entry point of a large module must not pay for all of it.
        let insts: usize = module.live_functions().map(|(_, it)| it.body.insts().len()).sum();
        if first_inst > 2 * insts {
            let mut starts = [usize::MAX / 2; 8];
            starts[value::INST as usize] = 0;
            return Scope { types: Vec::new(), starts, first_inst: 0 };
        }
        let mut types = Vec::with_capacity(first_inst + insts);
        let usable = |ty| declarations::usable(module, ty).map_or(Type::VOID, |()| ty);
        types.extend((0..constants).map(|id| usable(module.constants.ty(Const::new(id)))));
        types.resize(first_inst, Type::VOID);
        for (id, global) in module.live_globals() {
            types[constants + id.index()] = global.ty;
        }
        if !module.properties.contains(Properties::NO_OVERRIDES) {
            let rows = types[constants + globals..].iter_mut();
            rows.zip(overrides).for_each(|(row, node)| *row = node.ty);
        }
        let starts = std::array::from_fn(|tag| match tag as u32 {
            value::CONST => 0,
            value::GLOBAL => constants,
            value::OVERRIDE => constants + globals,
            value::INST => first_inst,
            _ => usize::MAX / 2,
        });
        Scope { types, starts, first_inst }
    }

    pub(super) fn begin_function(&mut self, insts: usize) {
        self.types.truncate(self.first_inst);
        self.types.reserve(insts);
    }

    #[inline(always)]
    pub(super) fn get(&self, value: Value) -> Type {
        let row = self.starts[value.tag() as usize] + value.index();
        self.types.get(row).copied().unwrap_or(Type::VOID)
    }

    /// Adds the result of the next instruction.
    #[inline(always)]
    pub(super) fn define(&mut self, ty: Type) {
        self.types.push(ty);
    }

    /// Where the next instruction will be.
    pub(super) fn end(&self) -> usize {
        self.types.len()
    }

    pub(super) fn forget_from(&mut self, start: usize) {
        self.types[start..].fill(Type::VOID);
    }
}
