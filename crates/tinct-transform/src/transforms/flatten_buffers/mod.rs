//! Turns a buffer into plain words, and each access to it into address arithmetic.
//!
//! That is how a `buffer` can be viewed as many types, and how a uniform keeps WGSL's layout where
//! the target's rules for uniforms forbid it, as for `mat3x2f` or `array<f32, 4>`. Direct3D's rules
//! are so far from WGSL's that all its buffers go this way.

mod address;
mod memory;
mod offset;
mod ranges;

pub use ranges::HostRanges;

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use address::Address;
use memory::{Layout, Memory};
use tinct_ir::{
    Access, AddressSpace, Builtin, Family, Global, GlobalId, Id, Inst, InstId, Module, Op,
    Properties, Traits, Type, TypeKind, Value, ValueKind,
};

const REQUIRED: Properties = Properties::NO_OVERRIDES
    .union(Properties::POLYFILLED)
    .union(Properties::SPLIT_BUFFER_ACCESS)
    .union(Properties::DIRECT_ACCESS);

pub(super) const CONTRACT: Contract =
    Contract::new("flatten-buffers", Properties::PORTABLE_BUFFERS)
        .requires(REQUIRED)
        .breaks(Properties::HOST_ARRAY_LENGTHS);

pub(super) const ALL_CONTRACT: Contract =
    Contract::new("flatten-all-buffers", Properties::BYTE_ADDRESSED).requires(REQUIRED);

/// Flattens only the buffers that a target with typed buffers cannot declare.
pub struct FlattenBuffers;

impl Transform for FlattenBuffers {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, portable_layout)
    }
}

/// For OpenGL, whose nearest thing to immediate data is a uniform outside any block. An array can
/// be set in one call, and a struct cannot.
pub struct FlattenBuffersAndImmediates;

impl Transform for FlattenBuffersAndImmediates {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, |module, global| match global.ty.space()? {
            AddressSpace::Immediate => Some(Layout::Rows { padded: false }),
            _ => portable_layout(module, global),
        })
    }
}

/// Makes rows of all uniform and immediate data, and addresses all storage by the byte.
pub struct FlattenAllBuffers<'a>(pub HostRanges<'a>);

impl Transform for FlattenAllBuffers<'_> {
    fn contract(&self) -> Contract {
        ALL_CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        // First, as the host's values are in a buffer that must be flattened too.
        let ranges = self.0.plan(planner)?;
        let flatten = plan(planner, |module, global| match global.ty.space()? {
            AddressSpace::Uniform | AddressSpace::Immediate => Some(Layout::Rows { padded: true }),
            AddressSpace::Storage => Some(Layout::Bytes),
            _ => portable_layout(module, global),
        })?;
        Ok(Plan::Sequence(vec![flatten, ranges]))
    }
}

fn plan(
    planner: &mut Planner<'_>,
    layout_of: impl Fn(&Module, &Global) -> Option<Layout>,
) -> Result<Plan> {
    let pending = &*planner.pending();
    if pending.live_globals().all(|(_, global)| layout_of(pending, global).is_none()) {
        return Ok(Plan::Nothing);
    }
    let module = planner.settle()?;
    let (mut addresses, mut views_f16) = (Addresses::default(), None);
    for &id in &module.contents.clone().globals {
        let global = module.globals[id];
        let layout = match layout_of(module, &global) {
            None => continue,
            Some(Layout::Units(_))
                if global.ty.access() == Access::ReadWrite
                    && *views_f16.get_or_insert_with(|| has_f16_view(module)) =>
            {
                Layout::Units(Type::F16)
            }
            Some(layout) => layout,
        };
        addresses.globals.push((id, Memory::flatten(module, id, layout)));
    }
    Ok(Plan::pass(move |walk| {
        for id in walk.functions() {
            let used = &walk.module.functions[id].body.summary().globals;
            if used.iter().any(|&global| addresses.of(global.into()).is_some()) {
                walk.rewrite(id, |c| {
                    addresses.rewrite(c);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }))
}

/// `None` for a variable that can stay as it is.
fn portable_layout(module: &Module, global: &Global) -> Option<Layout> {
    let stored = global.ty.pointee();
    let is_buffer = matches!(module.types.kind(stored), TypeKind::Buffer(_));
    match global.ty.space()? {
        AddressSpace::Uniform => (is_buffer
            || module.types.traits(stored).contains(Traits::BREAKS_STD140))
        .then_some(Layout::Rows { padded: false }),
        _ => is_buffer.then_some(Layout::Units(Type::U32)),
    }
}

fn has_f16_view(module: &Module) -> bool {
    let mut insts = module.live_functions().flat_map(|(_, function)| function.body.insts());
    module.extensions.contains(&tinct_ir::Extension::F16)
        && insts.any(|inst| {
            matches!(
                inst.op,
                Op::Builtin { builtin: Builtin::BufferView | Builtin::BufferArrayView, .. }
            ) && module.types.traits(inst.ty.pointee()).contains(Traits::HAS_F16)
        })
}

/// What stands for each pointer of the source that leads into a flattened buffer.
#[derive(Default)]
struct Addresses {
    /// In order of id.
    globals: Vec<(GlobalId, Memory)>,
    /// Those of the function that is being copied.
    locals: Vec<Address>,
    /// By instruction: one more than a place in `locals`, or 0.
    places: Vec<u32>,
}

impl Addresses {
    #[inline]
    fn of(&self, pointer: Value) -> Option<Address> {
        match pointer.kind() {
            ValueKind::Inst(id) => {
                self.places[id.index()].checked_sub(1).map(|place| self.locals[place as usize])
            }
            ValueKind::Global(global) => {
                let found = self.globals.binary_search_by_key(&global, |&(id, _)| id);
                found.ok().map(|place| Address::start(self.globals[place].1))
            }
            _ => None,
        }
    }

    fn rewrite(&mut self, c: &mut Copier<'_>) {
        self.locals.clear();
        self.places.clear();
        self.places.resize(c.source.insts().len(), 0);
        for (id, inst) in c.source.iter() {
            // Whatever takes a pointer takes it first.
            let first = match inst.op {
                Op::Let(first) | Op::Load(first) | Op::Convert(first) => Some(first),
                Op::Store { pointer, .. } => Some(pointer),
                Op::Component { base, .. } | Op::Index { base, .. } => Some(base),
                Op::Builtin { args, .. } => c.source[args].first().copied(),
                _ => None,
            };
            match first.and_then(|pointer| self.of(pointer)) {
                Some(address) => self.lower(c, id, inst, address),
                None => c.copy(id),
            }
        }
    }

    fn lower(&mut self, c: &mut Copier<'_>, id: InstId, inst: &Inst, address: Address) {
        c.span = inst.span;
        let operand = |c: &Copier<'_>, n| c.source.operands(inst.op).nth(n).map(|v| c.map(v));
        let (pointee, second) = (inst.ty.pointee(), operand(c, 1));
        let address = match (inst.op, second) {
            (Op::Let(_), _) => address,
            (Op::Component { index, .. }, _) => address.component(c, index),
            (Op::Index { .. }, Some(index)) => address.element(c, index),
            (Op::Convert(_), _) => address.narrowed(c, pointee),
            (Op::Store { .. }, Some(value)) => return address.store(c, value),
            (Op::Builtin { .. }, Some(offset)) if inst.ty.is_pointer() => {
                let size = operand(c, 2);
                address.view(c, pointee, offset, size)
            }
            (op, _) => {
                let value = match op {
                    Op::Builtin { builtin, .. } if builtin.family() == Family::Atomic => {
                        let args = [Some(address.atomic(c)), second, operand(c, 2)];
                        c.repeat_with(*inst, args.into_iter().flatten())
                    }
                    Op::Builtin { builtin: Builtin::BufferLength, .. } => address.buffer_length(c),
                    Op::Builtin { .. } => address.array_length(c),
                    _ => address.load(c),
                };
                return c.set(id, value);
            }
        };
        self.locals.push(address);
        self.places[id.index()] = self.locals.len() as u32;
    }
}
