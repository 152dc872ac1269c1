//! Makes Metal lay memory out as WGSL does.
//!
//! The two agree on scalars, matrices and array strides. They differ in that Metal's three-lane
//! vectors take the room of four, unless packed, and that it has no `@size`. So a struct that the
//! host sees gets a packed vector wherever the next member lies in the fourth lane, and padding
//! wherever a member would start too early. It keeps that form in every address space, so a value
//! never has to be converted.

use crate::cache::Cache;
use hashbrown::{HashMap, HashSet};
use std::num::NonZeroU32;
use tinct_ir::{
    AddressSpace, Body, GlobalId, Inst, Module, Op, Opcode, Scalar, Struct, Traits, Type, TypeKind,
    Types, Value,
};

pub(super) struct Layout {
    /// The structs in buffers, by the type's row.
    shared: Cache<Option<SharedStruct>, 32>,
    fields: Vec<Field>,
    /// The types of pointer that some call passes a packed vector as. Every parameter of such a
    /// type is packed, as a packed reference can stand for either kind of vector.
    packed_params: Vec<Type>,
}

#[derive(Clone, Copy)]
struct SharedStruct {
    /// Where it starts in `fields`: how each member is placed, and then, for its padding alone, the end.
    first: u32,
    /// Metal's, which knows nothing of `@align`.
    align: NonZeroU32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    /// The bytes that must be declared before it.
    pub padding: u32,
    pub is_packed: bool,
}

pub(super) fn can_be_packed(ty: Type) -> bool {
    ty.lanes() == 3 && ty.with_lanes(1) != Type::BOOL
}

fn is_in_buffer(pointer: Type) -> bool {
    use AddressSpace::*;
    matches!(pointer.space(), Some(Uniform | Storage | Immediate))
}

/// A buffer that holds only a vector may end with its third lane.
pub(super) fn is_packed_variable(pointer: Type) -> bool {
    can_be_packed(pointer.pointee()) && is_in_buffer(pointer)
}

impl Layout {
    #[inline(always)]
    pub(super) fn new(module: &Module) -> Layout {
        let mut layout =
            Layout { shared: Cache::default(), fields: Vec::new(), packed_params: Vec::new() };
        for (_, global) in module.live_globals().filter(|(_, global)| is_in_buffer(global.ty)) {
            layout.share(&module.types, global.ty.pointee());
        }
        if module.contents.ops.contains(Opcode::POINTER_PARAM) {
            module.live_functions().for_each(|(_, f)| layout.find_packed_args(module, &f.body));
        }
        layout
    }

    /// Lays out the structs in `ty`, and gives its alignment in Metal.
    #[inline(always)]
    fn share(&mut self, types: &Types, ty: Type) -> u32 {
        if ty.is_tabled() { self.share_aggregate(types, ty) } else { types.facts(ty).align }
    }

    fn share_aggregate(&mut self, types: &Types, ty: Type) -> u32 {
        match (self.shared(ty), types.structure(ty), types.elements(ty)) {
            (Some(known), ..) => known.align.get(),
            (_, Some(structure), _) => {
                let placed = self.place_members(types, ty, structure);
                self.shared.get_mut(ty.row()).insert(placed).align.get()
            }
            (.., Some((element, _))) => self.share(types, element),
            _ => types.facts(ty).align,
        }
    }

    fn place_members(&mut self, types: &Types, ty: Type, structure: &Struct) -> SharedStruct {
        let padding_before = |offset: u32, end: u32, align: u32| {
            let is_natural = offset - end < align && offset & (align - 1) == 0;
            if is_natural { 0 } else { offset - end }
        };
        let (members, whole, first) = (&structure.members, types.facts(ty), self.fields.len());
        if first == 0 {
            self.fields.reserve(32);
        }
        self.fields.resize(first + members.len() + 1, Field::default());
        let (mut end, mut align) = (0, 1);
        for (index, member) in members.iter().enumerate() {
            let (facts, own_align) = (types.facts(member.ty), self.share(types, member.ty));
            let limit = members.get(index + 1).map_or(whole.size, |next| next.offset);
            let is_packed = can_be_packed(member.ty) && limit - member.offset < facts.stride();
            let padding = padding_before(member.offset, end, own_align);
            self.fields[first + index] = Field { padding, is_packed };
            end = member.offset + if is_packed { facts.size } else { facts.stride() };
            align = align.max(own_align);
        }
        // C++ lets an array be indexed past its declared length only if nothing follows it.
        if !whole.traits.contains(Traits::RUNTIME_SIZED) {
            self.fields[first + members.len()].padding = padding_before(whole.size, end, align);
        }
        SharedStruct { first: first as u32, align: NonZeroU32::new(align).expect("it starts at 1") }
    }

    #[inline(always)]
    fn shared(&self, ty: Type) -> Option<SharedStruct> {
        if ty.is_tabled() { self.shared.get(ty.row()) } else { None }
    }

    #[inline(never)]
    fn find_packed_args(&mut self, module: &Module, body: &Body) {
        let mut packed_aliases = HashSet::new();
        for (id, inst) in body.iter() {
            if !matches!(inst.op, Op::Let(_) | Op::Call { .. }) {
                continue;
            }
            for operand in body.operands(inst.op) {
                let ty = module.type_of(body, operand);
                if !(ty.is_pointer() && can_be_packed(ty.pointee()))
                    || !(packed_aliases.contains(&operand) || self.is_packed(module, body, operand))
                {
                    continue;
                }
                match inst.op {
                    Op::Let(_) => _ = packed_aliases.insert(Value::from(id)),
                    _ if self.is_packed_param(ty) => {}
                    _ => self.packed_params.push(ty),
                }
            }
        }
    }

    /// Member `index` of a struct, or with one past the last, its end.
    pub(super) fn field(&self, ty: Type, index: usize) -> Field {
        self.shared(ty).map_or_else(Field::default, |it| self.fields[it.first as usize + index])
    }

    pub(super) fn is_packed_param(&self, ty: Type) -> bool {
        self.packed_params.contains(&ty)
    }

    /// Whether a variable, parameter or member is declared as a packed vector.
    pub(super) fn is_packed(&self, module: &Module, body: &Body, value: Value) -> bool {
        match body.definition(value) {
            Some(&Inst { op: Op::Component { base, index }, .. }) => {
                self.field(module.type_of(body, base).pointee(), index as usize).is_packed
            }
            Some(&Inst { op: Op::Param(_), ty, .. }) => self.is_packed_param(ty),
            Some(_) => false,
            None => is_packed_variable(module.type_of(body, value)),
        }
    }

    /// Of the struct that holds all workgroup variables. A `bool` takes one byte in Metal.
    #[inline(never)]
    pub(super) fn threadgroup_size(&self, module: &Module, members: &[GlobalId]) -> u64 {
        let variables = members.iter().map(|&id| module.globals[id].ty);
        let mut ruler = Ruler { layout: self, types: &module.types, known: HashMap::new() };
        ruler.sequence(variables.map(Type::pointee)).size.next_multiple_of(16)
    }
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    align: u64,
}

/// Measures types as Metal does.
struct Ruler<'a> {
    layout: &'a Layout,
    types: &'a Types,
    known: HashMap<Type, Extent>,
}

impl Ruler<'_> {
    fn measure(&mut self, ty: Type) -> Extent {
        let facts = self.types.facts(ty);
        let in_wgsl = Extent { size: facts.stride().into(), align: facts.align.into() };
        match (self.types.kind(ty), self.layout.shared(ty)) {
            (_, Some(shared)) => Extent { align: shared.align.get().into(), ..in_wgsl },
            (TypeKind::Array { element, count }, _) => {
                let (element, count) = (self.measure(element), count.fixed().unwrap_or(1));
                Extent { size: element.size * u64::from(count), ..element }
            }
            (TypeKind::Struct(_), _) if self.known.contains_key(&ty) => self.known[&ty],
            (TypeKind::Struct(id), _) => {
                let extent = self.sequence(self.types[id].members.iter().map(|member| member.ty));
                *self.known.entry(ty).or_insert(extent)
            }
            _ if ty.scalar() == Some(Scalar::Bool) => {
                Extent { size: in_wgsl.size / 4, align: in_wgsl.align / 4 }
            }
            _ => in_wgsl,
        }
    }

    fn sequence(&mut self, members: impl Iterator<Item = Type>) -> Extent {
        let Extent { size, align } = members.fold(Extent { size: 0, align: 1 }, |so_far, ty| {
            let next = self.measure(ty);
            let size = so_far.size.next_multiple_of(next.align) + next.size;
            Extent { size, align: so_far.align.max(next.align) }
        });
        Extent { size: size.next_multiple_of(align), align }
    }
}
