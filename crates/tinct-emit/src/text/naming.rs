//! The name of each thing. It is given out on first use, as near to the author's as the target allows.

use super::{Dialect, Excerpt, Ident, Printer, Word};
use smallvec::SmallVec;
use tinct_ir::{FunctionId, GlobalId, Id, InstId, Name, Type};

impl<'m, D: Dialect> Printer<'m, D> {
    /// A name that nothing else in the output has, or will have.
    #[inline(always)]
    pub(crate) fn fresh_global(&mut self, wanted: &str) -> Ident {
        self.fresh_spelled(|p| p.write(wanted))
    }

    /// Like [`fresh_global`](Self::fresh_global), for the name that `spell` writes.
    #[inline(always)]
    pub(crate) fn fresh_spelled(&mut self, spell: impl FnOnce(&mut Self)) -> Ident {
        let start = self.out.len();
        spell(self);
        self.take_back_as_name(start)
    }

    #[inline(never)]
    fn take_back_as_name(&mut self, start: usize) -> Ident {
        let ident = self.namer.global(&self.dialect, self.out.since(start));
        self.out.truncate(start);
        ident
    }

    /// What `spell` writes, to stand wherever a name can.
    pub(crate) fn verbatim(&mut self, spell: impl FnOnce(&mut Self)) -> Ident {
        let start = self.out.len();
        spell(self);
        let ident = self.namer.verbatim(self.out.since(start));
        self.out.truncate(start);
        ident
    }

    /// A name that is free until the current block closes.
    #[inline(never)]
    pub(crate) fn fresh_local(&mut self, wanted: &str) -> Ident {
        self.namer.local(&self.dialect, wanted.into())
    }

    #[inline(always)]
    fn excerpt(&self, name: Name) -> Excerpt<'m> {
        Excerpt::of(&self.module.names, name)
    }

    /// Writes a name as its author has.
    #[inline(never)]
    pub(crate) fn authored(&mut self, name: Name) {
        self.out.excerpt(self.excerpt(name));
    }

    #[inline(never)]
    pub(crate) fn fresh_authored(&mut self, name: Name) -> Ident {
        self.namer.global(&self.dialect, self.excerpt(name))
    }

    /// Writes a variable's name.
    #[inline(never)]
    pub(crate) fn global(&mut self, id: GlobalId) {
        let name = self.global_name(id);
        self.ident(name);
    }

    #[inline]
    pub(crate) fn global_name(&mut self, id: GlobalId) -> Ident {
        self.globals.get(id.index()).unwrap_or_else(|| self.name_global(id))
    }

    #[inline(never)]
    fn name_global(&mut self, id: GlobalId) -> Ident {
        let name = self.fresh_authored(self.module.globals[id].name);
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
            let ident = self.fresh_authored(self.module.functions[id].header.name);
            *self.functions.get_mut(id.index()).insert(ident)
        })
    }

    /// Declares the struct if this is its first use.
    #[inline(always)]
    pub(crate) fn struct_name(&mut self, ty: Type) -> Ident {
        let first = self.first_member(ty);
        self.member_at(first - 1)
    }

    #[inline(always)]
    pub(crate) fn member_name(&mut self, ty: Type, index: u32) -> Ident {
        let first = self.first_member(ty);
        self.member_at(first + index as usize)
    }

    #[inline(always)]
    pub(super) fn member_at(&self, place: usize) -> Ident {
        self.members[place].expect("it has been filled in")
    }

    /// Whether it is a struct that has its names by now. That is quicker to tell than its kind.
    #[inline(always)]
    pub(crate) fn is_named_struct(&self, ty: Type) -> bool {
        ty.is_tabled() && self.structs.get(ty.row()) != 0
    }

    #[inline(always)]
    fn first_member(&mut self, ty: Type) -> usize {
        match self.structs.get(ty.row()) {
            0 => self.declare_struct(ty),
            first => first as usize,
        }
    }

    #[inline(never)]
    fn declare_struct(&mut self, ty: Type) -> usize {
        let structure = self.module.types.structure(ty).expect("a struct");
        let (ident, mut inner) = (self.fresh_authored(structure.name), SmallVec::<[_; 4]>::new());
        // In the C family, a member's name would hide a type's from the other members.
        for member in structure.members.iter().filter(|m| !D::GRAMMAR.is_wgsl && m.ty.is_tabled()) {
            let element = self.innermost_element(member.ty);
            if element.is_tabled() {
                inner.push(self.struct_name(element));
            }
        }
        *self.members.grow() = Some(ident);
        let first = self.name_members(structure.members.iter().map(|member| member.name), &inner);
        *self.structs.get_mut(ty.row()) = first as u32;
        D::declare_struct(self, ty, structure);
        first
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
            let ident = self.namer.member(&self.dialect, self.excerpt(name));
            *self.members.grow() = Some(ident);
        }
        first
    }

    /// Names the result of an instruction of the current function, in the current block.
    #[inline(never)]
    pub(crate) fn name_local(&mut self, id: InstId) -> Ident {
        static TEMPORARY: Word = Word::joined(&["v"]);
        let name = self.plan.name(self.body, id);
        let wanted = name.map_or((&TEMPORARY).into(), |name| self.excerpt(name));
        let ident = self.namer.local(&self.dialect, wanted);
        *self.plan[id].ident.insert(ident)
    }
}
