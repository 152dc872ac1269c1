//! The name of each thing. It is given out on first use, as near to the author's as the target allows.

use super::spellings::Spelling;
use super::{Dialect, Ident, Printer};
use smallvec::SmallVec;
use tinct_ir::{FunctionId, GlobalId, Id, InstId, Name, Type};

impl<D: Dialect> Printer<'_, D> {
    /// A name that nothing else in the output has, or will have.
    #[inline(never)]
    pub(crate) fn fresh_global(&mut self, wanted: &str) -> Ident {
        self.namer.global(&self.dialect, Spelling::of(wanted))
    }

    /// Like [`fresh_global`](Self::fresh_global), for the name that `parts` make up.
    #[inline(never)]
    pub(crate) fn fresh_joined(&mut self, parts: &[&str]) -> Ident {
        let mut wanted = Spelling::of("");
        parts.iter().for_each(|part| wanted.push(part.as_bytes()));
        self.namer.global(&self.dialect, wanted)
    }

    /// A name that is free until the current block closes.
    #[inline(never)]
    pub(crate) fn fresh_local(&mut self, wanted: &str) -> Ident {
        self.namer.local(&self.dialect, Spelling::of(wanted))
    }

    fn authored(&mut self, name: Name) -> Ident {
        self.fresh_global(&self.module.names[name])
    }

    #[inline]
    pub(crate) fn global_name(&mut self, id: GlobalId) -> Ident {
        self.globals.get(id.index()).unwrap_or_else(|| self.name_global(id))
    }

    #[inline(never)]
    fn name_global(&mut self, id: GlobalId) -> Ident {
        let name = self.authored(self.module.globals[id].name);
        self.set_global_name(id, name);
        name
    }

    /// For a variable that does not go by its author's name.
    pub(crate) fn set_global_name(&mut self, id: GlobalId, name: Ident) {
        *self.globals.get_mut(id.index()) = Some(name);
    }

    /// Ask for the names that the host refers to first, so that nothing else takes them.
    pub(crate) fn function_name(&mut self, id: FunctionId) -> Ident {
        self.functions.get(id.index()).unwrap_or_else(|| {
            let ident = self.authored(self.module.functions[id].header.name);
            *self.functions.get_mut(id.index()).insert(ident)
        })
    }

    /// Declares the struct if this is its first use.
    pub(crate) fn struct_name(&mut self, ty: Type) -> Ident {
        self.struct_names(ty).0
    }

    pub(crate) fn member_name(&mut self, ty: Type, index: u32) -> Ident {
        let (_, first) = self.struct_names(ty);
        self.members[(first + index) as usize]
    }

    #[inline]
    fn struct_names(&mut self, ty: Type) -> (Ident, u32) {
        self.structs.get(ty.row()).unwrap_or_else(|| self.declare_struct(ty))
    }

    #[inline(never)]
    fn declare_struct(&mut self, ty: Type) -> (Ident, u32) {
        let structure = self.module.types.structure(ty).expect("a struct");
        let (ident, mut inner) = (self.authored(structure.name), SmallVec::<[_; 4]>::new());
        // In the C family, a member's name would hide a type's from the other members.
        for member in structure.members.iter().filter(|m| !D::GRAMMAR.is_wgsl && m.ty.is_tabled()) {
            let element = self.innermost_element(member.ty);
            inner.extend(element.is_tabled().then(|| self.struct_name(element)));
        }
        let first = self.name_members(structure.members.iter().map(|member| member.name), &inner);
        *self.structs.get_mut(ty.row()) = Some((ident, first as u32));
        D::declare_struct(self, ty, structure);
        (ident, first as u32)
    }

    /// Adds names to `members` that differ from each other and from `avoided`, and gives where they start.
    pub(super) fn name_members(
        &mut self,
        wanted: impl Iterator<Item = Name>,
        avoided: &[Ident],
    ) -> usize {
        let first = self.members.len();
        self.namer.open_struct();
        avoided.iter().for_each(|&ident| self.namer.avoid(ident));
        for name in wanted {
            let wanted = Spelling::of(&self.module.names[name]);
            self.members.push(self.namer.member(&self.dialect, wanted));
        }
        first
    }

    /// Names the result of an instruction of the current function, in the current block.
    pub(crate) fn name_local(&mut self, id: InstId) -> Ident {
        let wanted = self.plan.name(self.body, id).map_or("v", |name| &self.module.names[name]);
        let ident = self.fresh_local(wanted);
        *self.plan[id].ident.insert(ident)
    }
}
