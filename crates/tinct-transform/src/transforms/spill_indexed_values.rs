//! Puts an array or matrix value in memory if it is indexed at run time, as SPIR-V can index only
//! through pointers. It is stored once, where it is defined, however often it is read. A constant
//! becomes one private variable, which drivers know to be a table.

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use hashbrown::HashMap;
use tinct_ir::{
    Access, AddressSpace, Body, Const, Global, Id, Inst, InstId, Module, Op, Opcode, Properties,
    Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("spill-indexed-values", Properties::NO_VALUE_INDEXING)
        .requires(Properties::NO_OVERRIDES);

pub struct SpillIndexedValues;

impl Transform for SpillIndexedValues {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !planner.settle()?.contents.ops.contains(Opcode::VALUE_INDEX) {
            return Ok(Plan::Nothing);
        }
        Ok(Plan::pass(|walk| {
            let mut tables = HashMap::new();
            for id in walk.functions() {
                if let Some(uses) = find_uses(walk.module, &walk.module.functions[id].body) {
                    walk.rewrite(id, |c| {
                        Spiller { uses, pointers: HashMap::new(), tables: &mut tables }.write(c);
                        Ok(())
                    })?;
                }
            }
            Ok(())
        }))
    }
}

/// The forms in which an instruction's result is needed.
#[derive(Clone, Copy, Default)]
struct Uses {
    value: bool,
    pointer: bool,
}

/// The value that an instruction takes a part of, or all of, if it can as well do so by pointer.
fn base_by_pointer(module: &Module, body: &Body, inst: &Inst, uses: Uses) -> Option<Value> {
    match inst.op {
        _ if inst.ty.is_pointer() => None,
        Op::Index { base, .. } if !module.type_of(body, base).is_vector() => Some(base),
        Op::Component { base, .. } | Op::Let(base) if uses.pointer => Some(base),
        _ => None,
    }
}

/// By instruction. `None` if the function has nothing to spill.
fn find_uses(module: &Module, body: &Body) -> Option<Vec<Uses>> {
    if !body.summary().ops.contains(Opcode::VALUE_INDEX) {
        return None;
    }
    let mut uses = vec![Uses::default(); body.insts().len()];
    let mut spills = false;
    for (id, inst) in body.iter().rev() {
        let base = base_by_pointer(module, body, inst, uses[id.index()]);
        spills |= base.is_some();
        for operand in body.operands(inst.op) {
            if let Some(used) = operand.as_inst().map(|operand| &mut uses[operand.index()]) {
                *(if Some(operand) == base { &mut used.pointer } else { &mut used.value }) = true;
            }
        }
    }
    spills.then_some(uses)
}

struct Spiller<'a> {
    uses: Vec<Uses>,
    pointers: HashMap<InstId, Value>,
    tables: &'a mut HashMap<Const, Value>,
}

impl Spiller<'_> {
    fn write(mut self, c: &mut Copier<'_>) {
        for (id, inst) in c.source.iter() {
            c.span = inst.span;
            if let Some(base) = base_by_pointer(c.module, c.source, inst, self.uses[id.index()]) {
                self.access(c, id, base);
                continue;
            }
            c.copy(id);
            match inst.op {
                Op::Param(_) => {}
                Op::Begin => (0..id.index()).for_each(|param| self.spill(c, InstId::new(param))),
                _ => self.spill(c, id),
            }
        }
    }

    fn spill(&mut self, c: &mut Copier<'_>, id: InstId) {
        if self.uses[id.index()].pointer {
            let value = c.map(id.into());
            self.pointers.insert(id, c.var(value));
        }
    }

    fn access(&mut self, c: &mut Copier<'_>, id: InstId, base: Value) {
        let base = match base.as_const() {
            Some(constant) => {
                *self.tables.entry(constant).or_insert_with(|| add_table(c, constant))
            }
            None => self.pointers[&base.as_inst().expect("a value is a constant or a result")],
        };
        let pointer = match c.source[id].op {
            Op::Component { index, .. } => c.component(base, index),
            Op::Index { index, .. } => {
                let index = c.map(index);
                c.index(base, index)
            }
            _ => base,
        };
        self.pointers.insert(id, pointer);
        if self.uses[id.index()].value {
            let value = c.load(pointer);
            c.set(id, value);
        }
    }
}

fn add_table(c: &mut Copier<'_>, constant: Const) -> Value {
    let ty =
        Type::pointer(AddressSpace::Private, c.module.constants.ty(constant), Access::ReadWrite);
    let table = Global::new(c.module.names.add("table"), c.span, ty);
    c.module.globals.push(Global { initializer: Some(constant.into()), ..table }).into()
}
