use super::row_layout::RowLayout;
use super::{Facts, StructId, Traits, Type, Types};
use crate::{Builtin, Id, Io, Name, Names, Scalar, Span};

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub members: Vec<Member>,
    /// For a type that WGSL cannot spell: the function that returns it.
    pub result_of: Option<Builtin>,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    /// `@align`, if given.
    pub align: Option<u32>,
    /// `@size`, if given.
    pub size: Option<u32>,
    pub io: Io,
    /// Filled in by [`Types::add_struct`].
    pub offset: u32,
}

impl Member {
    /// A member with no attributes.
    pub fn new(name: Name, ty: Type) -> Member {
        Member { name, span: Span::NONE, ty, align: None, size: None, io: Io::None, offset: 0 }
    }
}

impl Types {
    /// Lays out a new struct. `None` if its size does not fit a `u32`.
    pub fn add_struct(&mut self, name: Name, members: Vec<Member>) -> Option<Type> {
        self.lay_out(Struct { name, members, result_of: None })
    }

    /// The struct that `frexp`, `modf` or `atomicCompareExchangeWeak` returns for a value of `ty`.
    pub fn result_struct(&mut self, names: &mut Names, builtin: Builtin, ty: Type) -> Type {
        if let Some(&(_, known)) = self.results.iter().find(|(key, _)| *key == (builtin, ty)) {
            return known;
        }
        let scalar = ty.scalar().expect("a numeric argument");
        let exponent = if scalar.is_abstract() { Scalar::AbstractInt } else { Scalar::I32 };
        let (stem, members) = match builtin {
            Builtin::Frexp => ("frexp", [("fract", ty), ("exp", ty.with_scalar(exponent))]),
            Builtin::Modf => ("modf", [("fract", ty), ("whole", ty)]),
            _ => ("atomic_compare_exchange", [("old_value", ty), ("exchanged", Type::BOOL)]),
        };
        let shape = if ty.is_vector() { format!("vec{}_", ty.lanes()) } else { String::new() };
        let scalar = if scalar.is_abstract() { "abstract" } else { scalar.name() };
        let structure = Struct {
            name: names.add(&format!("__{stem}_result_{shape}{scalar}")),
            members: members.map(|(name, ty)| Member::new(names.add(name), ty)).into(),
            result_of: Some(builtin),
        };
        let result = self.lay_out(structure).expect("two vectors are small");
        self.results.push(((builtin, ty), result));
        result
    }

    /// Renames each struct that WGSL can spell, and its members. `new` is told which member.
    pub fn rename_structs(&mut self, mut new: impl FnMut(Option<usize>) -> Name) {
        for structure in self.structs.thaw().iter_mut().filter(|it| it.result_of.is_none()) {
            structure.name = new(None);
            structure.members.iter_mut().zip(0..).for_each(|(m, at)| m.name = new(Some(at)));
        }
    }

    fn lay_out(&mut self, mut structure: Struct) -> Option<Type> {
        let (mut end, mut align, mut depth) = (0u32, 1, 0);
        let (mut traits, mut rows, mut used) = (Traits::OF_ALL, RowLayout::default(), 0);
        for member in &mut structure.members {
            let facts = self.facts(member.ty);
            let member_align = member.align.unwrap_or(facts.align);
            member.offset = end.checked_next_multiple_of(member_align)?;
            end = member.offset.checked_add(member.size.unwrap_or(facts.size))?;
            align = align.max(member_align);
            depth = depth.max(facts.depth);
            used = facts.size.saturating_add(used);
            traits = traits.with_component(facts.traits) | rows.add(member, facts);
        }
        let size = end.checked_next_multiple_of(align)?;
        traits |= rows.end(size) | Traits::unless_filled(used, size);
        let facts = Facts { size, align, depth: depth.saturating_add(1), traits };
        let id = StructId::new(self.structs.push(structure));
        // No other struct is the same type, so nothing will look for it, and any hash will do.
        let row = self.rows.add(id.index() as u32, (super::TypeKind::Struct(id), facts));
        Some(Type::from_index(Type::FIXED + row))
    }
}
