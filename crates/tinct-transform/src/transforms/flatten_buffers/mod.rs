//! Turns a buffer into plain words, and each access to it into address arithmetic.
//!
//! That is how a `buffer` can be viewed as many types, and how a uniform keeps WGSL's layout where
//! the target's rules for uniforms forbid it, as for `mat3x2f` or `array<f32, 4>`. For Direct3D,
//! all storage buffers go this way too.

mod address;
mod memory;
mod offset;
mod ranges;

pub use ranges::HostRanges;

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use address::Address;
use memory::{Layout, Memory};
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Builtin, Family, Global, Inst, Module, Op, OpSet, Properties, Traits,
    Type, TypeKind, Value,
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

/// Addresses all storage by the byte, and makes rows of immediate data, and of the uniforms that
/// Direct3D would lay out otherwise than WGSL.
pub struct FlattenAllBuffers<'a> {
    pub host: HostRanges<'a>,
    /// Makes rows of the other uniforms too.
    pub every_uniform: bool,
}

impl Transform for FlattenAllBuffers<'_> {
    fn contract(&self) -> Contract {
        ALL_CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        // First, as the host's values are in a buffer that must be flattened too.
        let ranges = self.host.plan(planner)?;
        let flatten = plan(planner, |module, global| match global.ty.space()? {
            AddressSpace::Uniform if !self.every_uniform && suits_direct3d(module, global) => None,
            AddressSpace::Uniform | AddressSpace::Immediate => Some(Layout::Rows { padded: true }),
            AddressSpace::Storage => Some(Layout::Bytes),
            _ => portable_layout(module, global),
        })?;
        if matches!(ranges, Plan::Nothing) {
            return Ok(flatten);
        }
        planner.schedule(flatten)?;
        Ok(ranges)
    }
}

fn plan(
    planner: &mut Planner<'_>,
    layout_of: impl Fn(&Module, &Global) -> Option<Layout>,
) -> Result<Plan> {
    let module = planner.after_passes()?;
    let (mut memories, mut views_f16) = (SmallVec::new(), None);
    for place in 0..module.contents.globals.len() {
        let id = module.contents.globals[place];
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
        memories.push(Memory::new(module, id, layout));
    }
    Ok(match memories.is_empty() {
        true => Plan::Nothing,
        false => Plan::rule(Flatten { memories, addresses: Vec::with_capacity(16) }),
    })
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

fn suits_direct3d(module: &Module, uniform: &Global) -> bool {
    let traits = module.types.traits(uniform.ty.pointee());
    portable_layout(module, uniform).is_none()
        && !traits.intersects(Traits::BREAKS_PACKING | Traits::HAS_F16)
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

struct Flatten {
    /// In order of id.
    memories: SmallVec<[Memory; 8]>,
    /// Where each placeholder points. No pointer into a flattened buffer is emitted.
    addresses: Vec<Address>,
}

impl Rule for Flatten {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::EMPTY
    }

    fn follows_variables(&self) -> bool {
        true
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        // Whatever takes a pointer takes it first.
        let mut operands = b.body().operands(inst.op);
        let address = self.address_of(operands.next()?)?;
        let (pointee, second, third) = (inst.ty.pointee(), operands.next(), operands.next());
        drop(operands);
        let address = match (inst.op, second) {
            (Op::Let(_), _) => address,
            (Op::Component { index, .. }, _) => address.component(b, index),
            (Op::Index { .. }, Some(index)) => address.element(b, index),
            (Op::Convert(_), _) => address.narrowed(b, pointee),
            (Op::Builtin { .. }, Some(offset)) if inst.ty.is_pointer() => {
                address.view(b, pointee, offset, third)
            }
            (Op::Store { .. }, Some(value)) => {
                address.store(b, value);
                return second;
            }
            (Op::Builtin { builtin, .. }, _) if builtin.family() == Family::Atomic => {
                let args = [Some(address.atomic(b)), second, third];
                return Some(b.repeat_with(inst, args.into_iter().flatten()));
            }
            (Op::Builtin { builtin: Builtin::BufferLength, .. }, _) => {
                return Some(address.buffer_length(b));
            }
            (Op::Builtin { .. }, _) => return Some(address.array_length(b)),
            _ => return Some(address.load(b)),
        };
        self.addresses.push(address);
        Some(b.placeholder(inst.ty))
    }

    fn finish(&mut self, module: &mut Module) -> Result {
        self.memories.iter().for_each(|memory| memory.retype(module));
        Ok(())
    }
}

impl Flatten {
    fn address_of(&self, pointer: Value) -> Option<Address> {
        if let Some(number) = pointer.as_placeholder() {
            return Some(self.addresses[number]);
        }
        let found = self.memories.binary_search_by_key(&pointer.as_global()?, |it| it.variable);
        found.ok().map(|place| Address::start(self.memories[place]))
    }
}
