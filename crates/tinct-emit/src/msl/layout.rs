//! Makes Metal lay memory out as WGSL does.
//!
//! The two agree on scalars, matrices and array strides. They differ in that Metal's three-lane
//! vectors take the room of four, unless packed, and that it has no `@size`. So a struct that the
//! host sees gets a packed vector wherever the next member lies in the fourth lane, and padding
//! wherever a member would start too early. It keeps that form in every address space, so a value
//! never has to be converted.

use hashbrown::{HashMap, HashSet};
use tinct_ir::{
    AddressSpace, Body, Inst, Module, Op, Opcode, Scalar, Struct, Type, TypeKind, Types, Value,
};

pub(super) struct Layout {
    /// The structs in buffers.
    shared: HashMap<Type, SharedStruct>,
    /// The types of pointer that some call passes a packed vector as. Every parameter of such a
    /// type is packed, as a packed reference can stand for either kind of vector.
    packed_params: Vec<Type>,
}

struct SharedStruct {
    /// How each member is placed, and then, for its padding alone, the end.
    fields: Vec<Field>,
    /// Metal's, which knows nothing of `@align`.
    align: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    /// The bytes that must be declared before it.
    pub padding: u32,
    pub is_packed: bool,
}

pub(super) fn can_be_packed(ty: Type) -> bool {
    ty.lanes() == 3 && ty.scalar() != Some(Scalar::Bool)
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
    pub(super) fn new(module: &Module) -> Layout {
        let mut layout = Layout { shared: HashMap::new(), packed_params: Vec::new() };
        for (_, global) in module.live_globals().filter(|(_, global)| is_in_buffer(global.ty)) {
            layout.share(&module.types, global.ty.pointee());
        }
        if module.contents.ops.contains(Opcode::POINTER_PARAM) {
            module.live_functions().for_each(|(_, f)| layout.find_packed_args(module, &f.body));
        }
        layout
    }

    /// Lays out the structs in `ty`, and gives its alignment in Metal.
    fn share(&mut self, types: &Types, ty: Type) -> u32 {
        match types.kind(ty) {
            TypeKind::Array { element, .. } => self.share(types, element),
            TypeKind::Struct(_) if self.shared.contains_key(&ty) => self.shared[&ty].align,
            TypeKind::Struct(id) => {
                let mut placed = self.place_members(types, &types[id], types.facts(ty).size);
                // C++ lets an array be indexed past its declared length only if nothing follows it.
                if types.runtime_tail(ty).is_some() {
                    placed.fields[types[id].members.len()].padding = 0;
                }
                self.shared.entry(ty).or_insert(placed).align
            }
            _ => types.facts(ty).align,
        }
    }

    fn place_members(&mut self, types: &Types, structure: &Struct, size: u32) -> SharedStruct {
        let padding_before = |offset: u32, end: u32, align| match end.next_multiple_of(align) {
            natural if natural == offset => 0,
            _ => offset - end,
        };
        let ends = structure.members.iter().skip(1).map(|next| next.offset).chain([size]);
        let (mut fields, mut end, mut align) =
            (Vec::with_capacity(structure.members.len() + 1), 0, 1);
        for (member, limit) in structure.members.iter().zip(ends) {
            let (facts, own_align) = (types.facts(member.ty), self.share(types, member.ty));
            let is_packed = can_be_packed(member.ty) && limit - member.offset < facts.stride();
            fields
                .push(Field { padding: padding_before(member.offset, end, own_align), is_packed });
            end = member.offset + if is_packed { facts.size } else { facts.stride() };
            align = align.max(own_align);
        }
        fields.push(Field { padding: padding_before(size, end, align), is_packed: false });
        SharedStruct { fields, align }
    }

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
        self.shared.get(&ty).map_or_else(Field::default, |shared| shared.fields[index])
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
    pub(super) fn threadgroup_size(&self, module: &Module) -> u64 {
        let variables = module.live_globals().map(|(_, global)| global.ty);
        let variables = variables.filter(|ty| ty.space() == Some(AddressSpace::Workgroup));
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
        match (self.types.kind(ty), self.layout.shared.get(&ty)) {
            (_, Some(shared)) => Extent { align: shared.align.into(), ..in_wgsl },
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
