//! What HLSL, MSL and GLSL share and WGSL does not: C's names and declarations, helper functions
//! that are written as text, and a stage's inputs and outputs.

use super::{Context, Dialect, Ident, Local, Piece, Printer, Word};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::fmt::Write;
use tinct_ir::{AddressSpace, BuiltinValue, Const, GlobalId, Io, Module, Purpose, Type};
use wide::u8x16;

/// `name` in ASCII, with no underscore at its start or next to another, as C reserves those.
pub(crate) fn legalize(name: &str) -> Cow<'_, str> {
    let has_pair = name.as_bytes().array_windows().any(|pair| pair == b"__");
    if name.is_ascii() && !name.starts_with('_') && !has_pair {
        name.into()
    } else {
        respell(name).into()
    }
}

/// Whether [`legalize`] would leave `word` as it is.
#[inline(always)]
pub(crate) fn is_legal(word: &Word) -> bool {
    let [low, high] = [0, 1].map(|half| u8x16::from_array(word.padded().as_chunks().0[half]));
    let underscores_in = |half: u8x16| half.simd_eq(u8x16::splat(b'_')).to_bitmask();
    let underscores = underscores_in(low) | underscores_in(high) << 16;
    let is_ascii = (low | high).to_bitmask() == 0;
    is_ascii && underscores & (underscores << 1 | 1) == 0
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

/// A stage's input and output variables, each in an order that depends only on their attributes:
/// locations first, rising, then the position, and then the other built-in values.
#[derive(Default)]
pub(crate) struct StageVariables(SmallVec<[StageVariable; 12]>);

#[derive(Clone, Copy)]
pub(crate) struct StageVariable {
    pub id: GlobalId,
    pub io: Io,
    rank: u64,
}

const OUTPUT_RANK: u64 = 1 << 63;

impl StageVariables {
    /// Gives the inputs and the outputs.
    #[inline(never)]
    pub(crate) fn find(&mut self, module: &Module) -> (&[StageVariable], &[StageVariable]) {
        let mut inputs = 0;
        for (id, global) in module.live_globals() {
            let Purpose::Io(io) = global.purpose else { continue };
            let rank = match io {
                Io::Location { index, blend_src, .. } => {
                    u64::from(index) << 8 | u64::from(blend_src.unwrap_or(0))
                }
                Io::Builtin { value: BuiltinValue::Position, .. } => 1 << 40,
                Io::Builtin { value, .. } => (value as u64 + 2) << 40,
                Io::None => unreachable!("it has an attribute"),
            };
            let is_input = global.ty.space() == Some(AddressSpace::Input);
            inputs += usize::from(is_input);
            let rank = if is_input { rank } else { rank | OUTPUT_RANK };
            self.0.push(StageVariable { id, io, rank });
        }
        self.0.sort_by_key(|variable| variable.rank);
        self.0.split_at(inputs)
    }
}

/// The name of each scalar, vector, matrix and atomic, by [`Type::index`].
pub(crate) struct TypeNames([Piece; 8 * SHAPES]);

const SHAPES: usize = 14;

impl TypeNames {
    /// As in HLSL and MSL, such as `float3`.
    pub(crate) const fn suffixed(scalars: [&str; 5]) -> TypeNames {
        let shapes = ["2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"];
        TypeNames::new(scalars, scalars, shapes)
    }

    /// A vector or matrix is the stem for its scalar, and then its [shape](Type::shape).
    pub(crate) const fn new(scalars: [&str; 5], stems: [&str; 5], shapes: [&str; 12]) -> TypeNames {
        let (mut names, mut index) = ([Piece::EMPTY; _], 0);
        while index < names.len() {
            names[index] = match (index / 8, index % 8) {
                (shape @ 1..=12, scalar @ ..5) => {
                    Piece::joined(&[stems[scalar], shapes[shape - 1]])
                }
                (_, scalar @ ..5) => Piece::joined(&[scalars[scalar]]),
                _ => Piece::EMPTY,
            };
            index += 1;
        }
        TypeNames(names)
    }

    #[inline(always)]
    pub(crate) fn get(&self, ty: Type) -> Option<&Piece> {
        ((ty.shape() as usize) < SHAPES).then(|| &self.0[ty.index()])
    }
}

/// Declarations.
impl<D: Dialect> Printer<'_, D> {
    /// `float name[2][3]`, or for a dialect whose arrays are templates, just a type and a name.
    #[inline(never)]
    pub(crate) fn declarator(&mut self, ty: Type, name: Ident) {
        if !D::ARRAYS_ARE_TEMPLATES && ty.is_tabled() {
            return self.aggregate_declarator(ty, name);
        }
        self.type_and_name(ty, name);
    }

    #[inline(never)]
    fn aggregate_declarator(&mut self, ty: Type, name: Ident) {
        self.type_and_name(self.innermost_element(ty), name);
        self.array_suffixes(ty);
    }

    #[inline(always)]
    fn type_and_name(&mut self, ty: Type, name: Ident) {
        self.ty(ty);
        self.write(" ");
        self.ident(name);
    }

    /// `[2][3]`, with `[]` for a runtime-sized array, and nothing for any other type.
    pub(crate) fn array_suffixes(&mut self, mut ty: Type) {
        while let Some((element, count)) = self.array_of(ty) {
            self.write("[");
            count.fixed().into_iter().for_each(|count| self.integer(count));
            self.write("]");
            ty = element;
        }
    }

    /// `float name = value`
    #[inline(always)]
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
        D::composite(self, table, Context::WHOLE);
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
        variables: &[StageVariable],
        [name, instance]: [Ident; 2],
        mut member: impl FnMut(&mut Self, GlobalId, Io, Ident),
    ) {
        let module = self.module;
        let first = self.name_members(variables.iter().map(|it| module.globals[it.id].name), &[]);
        self.hoist_struct(
            name,
            (first..).zip(variables),
            |p, (place, &StageVariable { id, io, .. })| {
                let own = p.member_at(place);
                let path = p.verbatim(|p| {
                    p.ident(instance);
                    p.write(".");
                    p.ident(own);
                });
                p.set_global_name(id, path);
                member(p, id, io, own);
            },
        );
    }

    /// Has every `return` from now on give the local `outputs`. The entry point is printed last.
    pub(crate) fn return_outputs(&mut self, outputs: Ident) {
        self.outputs = Some(outputs);
    }
}
