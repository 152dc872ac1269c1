//! What HLSL, MSL and GLSL share and WGSL does not: C's names and declarations, helper functions
//! that are written as text, and a stage's inputs and outputs.

use super::{Context, Dialect, Ident, Local, Piece, Printer, Word};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::fmt::Write;
use tinct_ir::{AddressSpace, BuiltinValue, Const, GlobalId, Io, Module, Purpose, Type, TypeKind};

/// `name` in ASCII, with no underscore at its start or next to another, as C reserves those.
pub(crate) fn legalize(name: &str) -> Cow<'_, str> {
    let has_pair = name.as_bytes().array_windows().any(|pair| pair == b"__");
    if name.is_ascii() && !name.starts_with('_') && !has_pair {
        name.into()
    } else {
        respell(name).into()
    }
}

/// Whether [`legalize`] would leave `word` as it is. It has no branch, so that it is vectorised.
#[inline(always)]
pub(crate) fn is_legal(word: &Word) -> bool {
    let bytes = word.padded();
    let underscores = (0..32).fold(0u32, |found, at| found | u32::from(bytes[at] == b'_') << at);
    (underscores & (underscores << 1 | 1) == 0)
        & (bytes.iter().fold(0, |all, byte| all | byte).is_ascii())
}

#[cold]
fn respell(name: &str) -> String {
    let name = name.trim_start_matches('_');
    let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
    let mut legal = String::from(if starts_well { "" } else { "v" });
    for character in name.chars() {
        match character {
            '_' if legal.ends_with('_') => {}
            _ if character.is_ascii() => legal.push(character),
            _ => _ = write!(legal, "u{:04X}", u32::from(character)),
        }
    }
    legal
}

/// A stage's input or output variables, in an order that depends only on their attributes:
/// locations first, rising, then the position, and then the other built-in values.
pub(crate) fn stage_variables(
    module: &Module,
    space: AddressSpace,
) -> SmallVec<[(GlobalId, Io); 8]> {
    let mut variables = SmallVec::<[_; 8]>::new();
    for (id, global) in module.live_globals().filter(|(_, it)| it.ty.space() == Some(space)) {
        let Purpose::Io(io) = global.purpose else { unreachable!("it has an attribute") };
        variables.push((id, io));
    }
    variables.sort_by_key(|&(_, io)| match io {
        Io::Location { index, blend_src, .. } => (None, index, blend_src),
        _ if io.builtin() == Some(BuiltinValue::Position) => (None, u32::MAX, Some(u8::MAX)),
        _ => (io.builtin(), 0, None),
    });
    variables
}

/// What follows the name of the scalar in HLSL and MSL, by [`Type::shape`].
pub(crate) static SHAPES: [Piece; 14] = Piece::each([
    "", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4", "",
]);

/// Declarations.
impl<D: Dialect> Printer<'_, D> {
    /// `float name[2][3]`, or for a dialect whose arrays are templates, just a type and a name.
    pub(crate) fn declarator(&mut self, ty: Type, name: Ident) {
        self.ty(if D::ARRAYS_ARE_TEMPLATES { ty } else { self.innermost_element(ty) });
        self.write(" ");
        self.ident(name);
        if !D::ARRAYS_ARE_TEMPLATES && ty.is_tabled() {
            self.array_suffixes(ty);
        }
    }

    /// `[2][3]`, with `[]` for a runtime-sized array, and nothing for any other type.
    pub(crate) fn array_suffixes(&mut self, mut ty: Type) {
        while ty.is_tabled()
            && let TypeKind::Array { element, count } = self.module.types.kind(ty)
        {
            self.write("[");
            count.fixed().into_iter().for_each(|count| self.integer(count));
            self.write("]");
            ty = element;
        }
    }

    /// `float name = value`
    pub(crate) fn c_local(&mut self, local: Local) {
        self.declarator(local.ty, local.name);
        self.write(" = ");
        self.initializer(local.initializer);
    }

    /// `qualifiers float name[2] = value;`, on a line of its own.
    pub(crate) fn c_table(&mut self, qualifiers: &str, name: Ident, table: Const) {
        self.write(qualifiers);
        self.write(" ");
        self.declarator(self.module.constants.ty(table), name);
        self.write(" = ");
        D::composite(self, table, Context::Whole);
        self.write(";\n");
    }

    /// Hoists `struct Name { .. };`, with each member as WGSL has it.
    pub(crate) fn c_struct(&mut self, ty: Type, declare: impl Fn(&mut Self, Type, Ident)) {
        let (name, structure) = (self.struct_name(ty), self.module.types.structure(ty));
        let members = (0..).zip(&structure.expect("a struct").members);
        self.hoist_struct(name, members, |p, (index, member)| {
            let name = p.member_name(ty, index);
            declare(p, member.ty, name);
        });
    }

    /// Hoists a struct. `member` writes each declaration, without its `;`.
    pub(crate) fn hoist_struct<T>(
        &mut self,
        name: Ident,
        members: impl IntoIterator<Item = T>,
        mut member: impl FnMut(&mut Self, T),
    ) {
        self.hoist(|p| {
            p.write("struct ");
            p.ident(name);
            p.write(" {\n");
            for item in members {
                p.write("    ");
                member(p, item);
                p.write(";\n");
            }
            p.write("};\n");
        });
    }

    /// The name of something that the IR cannot say, such as a function with an `out` parameter.
    /// `define` writes its declaration, once for each name and pair of types.
    pub(crate) fn helper(
        &mut self,
        wanted: &'static str,
        types: [Type; 2],
        define: impl FnOnce(&mut Self, Ident),
    ) -> Ident {
        if let Some(known) = self.helpers.get(&(wanted, types)) {
            return known;
        }
        let name = self.fresh_global(wanted);
        self.helpers.insert((wanted, types), name);
        self.hoist(|p| define(p, name));
        name
    }
}

/// Inputs and outputs.
impl<D: Dialect> Printer<'_, D> {
    /// Hoists a struct with a member for each of `variables`, which print as members of `instance`
    /// from now on. `member` writes each declaration, without its `;`.
    pub(crate) fn gather(
        &mut self,
        variables: &[(GlobalId, Io)],
        [name, instance]: [Ident; 2],
        mut member: impl FnMut(&mut Self, GlobalId, Io, Ident),
    ) {
        let module = self.module;
        let first =
            self.name_members(variables.iter().map(|&(id, _)| module.globals[id].name), &[]);
        self.hoist_struct(name, (first..).zip(variables), |p, (place, &(id, io))| {
            let own = p.members[place];
            let path = p.namer.path(instance, own);
            p.set_global_name(id, path);
            member(p, id, io, own);
        });
    }

    /// Has every `return` from now on give the local `outputs`. The entry point is printed last.
    pub(crate) fn return_outputs(&mut self, outputs: Ident) {
        self.outputs = Some(outputs);
    }
}
