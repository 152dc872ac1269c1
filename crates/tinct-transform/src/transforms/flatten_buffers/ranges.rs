//! Storage buffers of which the host says what part is meant. Direct3D knows no size for a root
//! descriptor, and can give no dynamic offset to a descriptor in a table.

use crate::engine::{Builder, Plan, Planner, Result, Rule};
use crate::transforms::host_data::{HostData, Place};
use crate::transforms::invalid_settings;
use hashbrown::HashSet;
use tinct_ir::{
    AddressSpace, Binding, Builtin, GlobalId, HostKind, Inst, Op, OpSet, Traits, Value,
};

/// What the host supplies of storage buffers.
#[derive(Clone, Copy)]
pub struct HostRanges<'a> {
    pub place: Place,
    /// The size of every runtime-sized one.
    pub sizes: bool,
    /// The offset of each of these, and its size if it is runtime-sized.
    pub dynamic_offsets: &'a [Binding],
}

impl HostRanges<'_> {
    /// Makes room for the values, and gives the rule that is to follow flattening.
    pub(super) fn plan(self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !self.sizes && self.dynamic_offsets.is_empty() {
            return Ok(Plan::Nothing);
        }
        let (module, mut wanted) = (&*planner.pending(), Vec::new());
        let is_dynamic = HashSet::<_>::from_iter(self.dynamic_offsets.iter().copied().map(Some));
        let mut globals = Vec::from_iter(module.live_globals());
        globals.sort_by_key(|(_, global)| global.binding);
        for (id, global) in globals {
            let has_offset = is_dynamic.contains(&global.binding);
            if global.ty.space() == Some(AddressSpace::Storage) {
                let is_open =
                    module.types.traits(global.ty.pointee()).contains(Traits::RUNTIME_SIZED);
                let has_size = is_open && (self.sizes || has_offset);
                wanted.extend(has_offset.then_some((HostKind::BufferOffset, Some(id))));
                wanted.extend(has_size.then_some((HostKind::BufferSize, Some(id))));
            } else if has_offset {
                let name = &module.names[global.name];
                return Err(invalid_settings(format!("`{name}` cannot take a dynamic offset"))
                    .note(
                        "only storage buffers do: add a uniform's offset to its root descriptor",
                    ));
            }
        }
        let host = HostData::reserve(planner, self.place, &wanted)?;
        Ok(Plan::rule(Ranges { host, wanted: wanted.into_iter().collect() }))
    }
}

struct Ranges {
    host: HostData,
    wanted: HashSet<(HostKind, Option<GlobalId>)>,
}

impl Rule for Ranges {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::builtins(&[Builtin::BufferView, Builtin::BufferLength])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let Op::Builtin { args, .. } = inst.op else { return None };
        let args = b.args(args);
        let kind = if args.len() == 1 { HostKind::BufferSize } else { HostKind::BufferOffset };
        let supplied = self.host.load(b, *self.wanted.get(&(kind, args[0].as_global()))?);
        let &[buffer, offset] = &args[..] else { return Some(supplied) };
        let offset = b.add(supplied, offset);
        Some(b.repeat_with(inst, [buffer, offset]))
    }
}
