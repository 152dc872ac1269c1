//! Keeps the values that only the host knows, for the transforms whose code reads them.
//!
//! They are members of a struct, in a uniform buffer or in immediate data. A member can be appended
//! with no change to the code that reads the others, so transforms can share one struct.

use super::{add_resource, invalid_settings};
use crate::engine::{Builder, Copier, Planner, Result};
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Binding, Function, Global, GlobalId, HostKind, HostValue, Member, Module,
    Op, Operands, Purpose, Span, Type, Value,
};

/// Where a transform's code finds the values that the host supplies. Transforms that are given the
/// same place share it, and each puts its values after the earlier ones'.
///
/// With the `serde` feature, it is `{"group": 2, "binding": 0}`, `{"immediate": true}`,
/// `{"immediate": true, "offset": 16}` or `{"spare": true}`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
///          return vec4f(f32(i));
///      }",
/// )?;
/// let offset = tinct::FirstIndexOffset { place: tinct::Place::ImmediateAt(16) };
/// let value = tinct::Pipeline::new().then(offset).run(&program)?.host_values[0];
/// assert_eq!((value.buffer, value.offset), (None, 16));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "keys::Keys", into = "keys::Keys")
)]
#[non_exhaustive]
pub enum Place {
    /// None has been chosen, which is an error.
    #[default]
    Unset,
    /// A uniform buffer.
    Uniform(Binding),
    /// A uniform buffer at binding 0 of the group after the last that the module uses.
    Spare,
    /// Immediate data, after all that the module declares.
    Immediate,
    /// Immediate data, from this many bytes in.
    ImmediateAt(u32),
}

/// A kind of value, and the resource that it tells of, if any.
pub(super) type Wanted = (HostKind, Option<GlobalId>);

/// Which row of [`Module::host_values`] each value has, in order of value.
pub(super) struct HostData(SmallVec<[(Wanted, usize); 8]>);

impl Place {
    pub(super) fn is_immediate(self) -> bool {
        matches!(self, Place::Immediate | Place::ImmediateAt(_))
    }

    /// A transform asks this first, so that the error does not depend on the shader.
    pub(super) fn check(self) -> Result {
        match self {
            Place::Unset => Err(invalid_settings("it has no place to read the host's values from")
                .note("set `group` and `binding` for a uniform buffer, or `immediate`")),
            Place::ImmediateAt(offset) if !offset.is_multiple_of(4) || offset > MAX_OFFSET => {
                Err(invalid_settings(format!("immediate data cannot start at offset {offset}"))
                    .note(format!("choose a multiple of 4, up to {MAX_OFFSET}")))
            }
            _ => Ok(()),
        }
    }
}

/// Far more immediate data than any device has.
const MAX_OFFSET: u32 = 1 << 16;

impl HostData {
    /// Makes room for each of the `wanted` values that has none yet, in order.
    pub(super) fn reserve(
        planner: &mut Planner<'_>,
        place: Place,
        wanted: &[Wanted],
    ) -> Result<HostData> {
        if place.is_immediate() {
            let known = HostData::of(planner.pending());
            if wanted.iter().any(|&wanted| known.row(wanted).is_none()) {
                share_immediates(planner)?;
            }
        }
        HostData::append(planner.pending(), place, wanted)
    }

    /// Like [`reserve`](Self::reserve), if the place is a uniform buffer. It changes no code, so a
    /// rule can call it.
    pub(super) fn append(module: &mut Module, place: Place, wanted: &[Wanted]) -> Result<HostData> {
        let known = HostData::of(module);
        let mut new = wanted.iter().filter(|&&wanted| known.row(wanted).is_none()).peekable();
        if new.peek().is_none() {
            return Ok(known);
        }
        let (holder, mut members) = match place {
            Place::Uniform(binding) => uniform_holder(module, Some(binding))?,
            Place::Immediate => immediate_holder(module, None)?,
            Place::ImmediateAt(offset) => immediate_holder(module, Some(offset))?,
            Place::Spare | Place::Unset => uniform_holder(module, None)?,
        };
        members.reserve(wanted.len());
        module.host_values.reserve(wanted.len());
        for &(kind, resource) in new {
            let member = members.len() as u32;
            let value = HostValue { kind, resource, holder, member, offset: 0, is_read: false };
            module.host_values.push(value);
            let (name, ty) = kind.member();
            let name = match resource {
                Some(id) => module.names.derive(module.globals[id].name, name),
                None => module.names.add(name),
            };
            members.push(Member::new(name, ty));
        }
        set_members(module, holder, members)?;
        let ty = module.globals[holder].ty.pointee();
        for value in module.host_values.iter_mut().filter(|value| value.holder == holder) {
            value.offset = module.types.offset(ty, value.member);
        }
        Ok(HostData::of(module))
    }

    fn of(module: &Module) -> HostData {
        let rows = module.host_values.iter().enumerate();
        let live = rows.filter(|(_, value)| module.is_live(value.holder));
        let mut rows = SmallVec::from_iter(live.map(|(row, it)| ((it.kind, it.resource), row)));
        rows.sort_unstable();
        HostData(rows)
    }

    fn row(&self, wanted: Wanted) -> Option<usize> {
        self.0.binary_search_by_key(&wanted, |&(value, _)| value).ok().map(|found| self.0[found].1)
    }

    /// Reads a value that there is room for.
    pub(super) fn load(&self, b: &mut Builder<'_>, wanted: Wanted) -> Value {
        let value = &mut b.module.host_values[self.row(wanted).expect("it has been reserved")];
        value.is_read = true;
        let HostValue { kind, holder, member, offset, .. } = *value;
        if b.module.types.structure(b.ty(holder.into()).pointee()).is_some() {
            let pointer = b.component(holder.into(), member);
            return b.load(pointer);
        }
        // The holder has been flattened into rows.
        let row = b.component(holder.into(), offset / 16);
        let word = b.component(row, offset % 16 / 4);
        let bits = b.load(word);
        b.bitcast(bits, kind.member().1)
    }
}

/// A variable, and the members that it has so far.
type Holder = (GlobalId, Vec<Member>);

fn members_of(module: &Module, holder: GlobalId) -> Vec<Member> {
    let structure = module.types.structure(module.globals[holder].ty.pointee());
    structure.expect("host data is a struct").members.clone()
}

fn set_members(module: &mut Module, holder: GlobalId, members: Vec<Member>) -> Result {
    let global = module.globals[holder];
    let structure = module.types.add_struct(module.names.add("HostData"), members);
    let structure = structure.ok_or_else(|| invalid_settings("the host's data is too large"))?;
    module.globals.replace(holder, Global { ty: global.ty.with_pointee(structure), ..global });
    Ok(())
}

fn new_holder(module: &mut Module, binding: Option<Binding>, is_spare: bool) -> Result<Holder> {
    let space = if binding.is_some() { AddressSpace::Uniform } else { AddressSpace::Immediate };
    let ty = Type::pointer(space, Type::U32, Access::Read);
    let global = Global::new(module.names.add("host"), Span::NONE, ty);
    let purpose = Purpose::HostData { is_spare };
    Ok((add_resource(module, Global { binding, purpose, ..global })?, Vec::new()))
}

fn uniform_holder(module: &mut Module, chosen: Option<Binding>) -> Result<Holder> {
    let purpose = Purpose::HostData { is_spare: chosen.is_none() };
    let is_it = |g: &Global| g.purpose == purpose && (chosen.is_none() || g.binding == chosen);
    if let Some((id, _)) = module.live_globals().find(|(_, global)| is_it(global)) {
        return Ok((id, members_of(module, id)));
    }
    let spare = || Binding { group: module.spare_group(), binding: 0 };
    let binding = chosen.unwrap_or_else(spare);
    new_holder(module, Some(binding), chosen.is_none())
}

/// Each immediate variable that is in use, and its purpose.
fn immediates(module: &Module) -> SmallVec<[(GlobalId, Purpose); 2]> {
    let live = module.live_globals().filter(|(_, g)| g.ty.space() == Some(AddressSpace::Immediate));
    live.map(|(id, global)| (id, global.purpose)).collect()
}

fn immediate_holder(module: &mut Module, offset: Option<u32>) -> Result<Holder> {
    // The stages of a pipeline share their immediate data, so the other stages' counts too.
    let free = module.immediate_size();
    let start = offset.unwrap_or(free.next_multiple_of(4));
    if start < free {
        let message = format!("offset {start} is inside the module's own immediate data");
        return Err(invalid_settings(message).note(format!("that takes {free} bytes")));
    }
    let (holder, mut members) = match immediates(module)[..] {
        [] => new_holder(module, None, false)?,
        [(id, _)] => (id, members_of(module, id)),
        _ => {
            return Err(invalid_settings("the module has several immediate variables to join")
                .note("put `single-entry-point` first, or choose a uniform buffer"));
        }
    };
    if members.is_empty() && start > 0 {
        members.push(Member::new(module.names.add("unused"), Type::U32));
    }
    if let Some(last) = members.last_mut() {
        let size = start - last.offset;
        last.size = (size != module.types.facts(last.ty).size).then_some(size);
    }
    Ok((holder, members))
}

/// An entry point can use only one immediate variable, so the author's becomes the first member of
/// the struct.
fn share_immediates(planner: &mut Planner<'_>) -> Result {
    let [(id, Purpose::Plain)] = immediates(planner.pending())[..] else { return Ok(()) };
    let module = planner.settle()?;
    let global = module.globals[id];
    module.globals.replace(id, Global { purpose: Purpose::HostData { is_spare: false }, ..global });
    let members = vec![Member::new(module.names.add("data"), global.ty.pointee())];
    set_members(module, id, members)?;
    planner.run_alone(Box::new(move |walk| {
        let is_user = |_: &Module, user: &Function| user.body.summary().globals.contains(id);
        walk.rewrite_where(is_user, |c| reach_through_member(c, id.into()))
    }))?;
    Ok(())
}

fn reach_through_member(c: &mut Copier<'_>, variable: Value) {
    for (id, inst) in c.source.iter() {
        if !c.source.operands(inst.op).any(|operand| operand == variable) {
            c.copy(id);
            continue;
        }
        c.span = inst.span;
        let member = c.component(variable, 0);
        let mut new = c.translate(*inst, |operand| operand);
        new.op = with_replaced(c, new.op, variable, member);
        c.replace(id, new);
    }
}

fn with_replaced(b: &mut Builder<'_>, mut op: Op, old: Value, new: Value) -> Op {
    let replaced = |operand| if operand == old { new } else { operand };
    match op.operands() {
        Operands::None => {}
        // Only the first can be a pointer.
        Operands::One(a) | Operands::Two(a, _) => *a = replaced(*a),
        Operands::List(list) => *list = b.list(b.args(*list).into_iter().map(replaced)),
    }
    op
}

#[cfg(feature = "serde")]
mod keys {
    use super::{Binding, Place};

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub(super) struct Keys {
        #[serde(skip_serializing_if = "Option::is_none")]
        group: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        binding: Option<u32>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        spare: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        immediate: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        offset: Option<u32>,
    }

    impl TryFrom<Keys> for Place {
        type Error = &'static str;

        fn try_from(keys: Keys) -> Result<Place, Self::Error> {
            Ok(match (keys.group, keys.binding, keys.spare, keys.immediate, keys.offset) {
                (None, None, false, false, None) => Place::Unset,
                (Some(group), Some(binding), false, false, None) => {
                    Place::Uniform(Binding { group, binding })
                }
                (None, None, true, false, None) => Place::Spare,
                (None, None, false, true, at) => at.map_or(Place::Immediate, Place::ImmediateAt),
                _ => {
                    return Err("expected one place for the host's values: both `group` and \
                        `binding`, or `spare`, or `immediate` with perhaps an `offset`");
                }
            })
        }
    }

    impl From<Place> for Keys {
        fn from(place: Place) -> Keys {
            let none = Keys::default();
            match place {
                Place::Unset => none,
                Place::Uniform(Binding { group, binding }) => {
                    Keys { group: Some(group), binding: Some(binding), ..none }
                }
                Place::Spare => Keys { spare: true, ..none },
                Place::Immediate => Keys { immediate: true, ..none },
                Place::ImmediateAt(at) => Keys { immediate: true, offset: Some(at), ..none },
            }
        }
    }
}
