//! The state of one translation, and what each id has come to mean.

use crate::Options;
use crate::binary::{ById, Index, SHARED_INPUTS, WHOLE};
use crate::declare::{Callee, HostNames, TypeTable};
use crate::refusal::{Refusal, Result};
use hashbrown::HashMap;
use spirv::Word;
use tinct_ir::{Body, Extension, Module, Span, Traits, Type, Value};
use tinct_syntax::limits;

/// A value or a pointer, or a component of one that the IR has no single value for.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Whole(Value),
    /// A column of a row-major matrix, or a lane, chosen at run time, of a vector kept as a struct.
    Part {
        whole: Value,
        index: Value,
    },
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Meaning {
    #[default]
    Unknown,
    /// A pointer to a texture or sampler means the same as what it points at.
    Place(Place),
    SampledImage {
        texture: Value,
        sampler: Value,
    },
    /// One of the [`SHARED_INPUTS`], which the current function has as a parameter.
    SharedInput(u8),
    /// The variable that carries values to a phi whose block is still to come.
    Phi(Value),
    /// A constant that WGSL can only compute at run time, such as infinity.
    Deferred,
    /// A declaration that WGSL cannot express, which is an error only if something uses it.
    Refused(u32),
}

impl From<Value> for Meaning {
    fn from(value: Value) -> Meaning {
        Meaning::Place(Place::Whole(value))
    }
}

#[derive(Clone, Copy)]
struct Bound {
    meaning: Meaning,
    /// The [`Reader::scope`] that it holds in.
    scope: u32,
    /// Of a [`Place::Whole`]. Having it here saves a branch on the kind of value at each use.
    ty: Type,
}

impl Default for Bound {
    fn default() -> Bound {
        Bound { meaning: Meaning::Unknown, scope: 0, ty: Type::VOID }
    }
}

pub(crate) struct Reader<'a> {
    pub index: &'a Index<'a>,
    pub options: &'a Options,
    pub module: Module,
    pub types: TypeTable,
    pub host_names: HostNames,
    /// By place in [`Index::routines`].
    pub callees: Vec<Option<Callee>>,
    pub refusals: Vec<Refusal>,
    pub overrides_by_id: HashMap<u16, Value>,
    /// For each node of the graph of overrides, how many nodes it takes to print.
    pub override_sizes: Vec<u32>,
    /// The constant that overrules the workgroup size of every entry point.
    pub workgroup_size: Option<Word>,
    /// The instruction that is being translated.
    pub span: Span,

    /// The current function. Outside one, whatever lands here could not be done at module scope.
    pub body: Body,
    /// The position of the current function, or 0.
    pub scope: u32,
    pub nesting: u32,
    pub shared_inputs: [Option<Value>; SHARED_INPUTS.len()],

    /// The positions of the loads to make `workgroupUniformLoad`, in order.
    pub uniform_loads: &'a [u32],
    /// The positions of the loads of workgroup memory that lie between two barriers.
    pub loads_between_barriers: Vec<u32>,

    meanings: ById<Bound>,
    /// How much more work may be done that is not in proportion to an instruction's own size.
    fuel: usize,
    depth: u32,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        index: &'a Index<'a>,
        options: &'a Options,
        uniform_loads: &'a [u32],
    ) -> Self {
        let mut module = Module::new("");
        module.constants.reserve(index.declarations.len());
        module.globals.reserve(index.declarations.len() / 2);
        Reader {
            index,
            options,
            module,
            types: TypeTable::new(index),
            host_names: HostNames::default(),
            callees: vec![None; index.routines.len()],
            refusals: Vec::new(),
            overrides_by_id: HashMap::new(),
            override_sizes: Vec::new(),
            workgroup_size: None,
            span: Span::NONE,
            body: Body::default(),
            scope: 0,
            nesting: 0,
            shared_inputs: Default::default(),
            uniform_loads,
            loads_between_barriers: Vec::new(),
            meanings: ById::new(index.dense_ids),
            fuel: 16 * index.words.0.len() + (1 << 16),
            depth: 0,
        }
    }

    /// Gives the module, and the loads that could become `workgroupUniformLoad`.
    pub(crate) fn run(mut self) -> Result<(Module, Vec<u32>)> {
        self.declare_all().map_err(|refusal| refusal.at(self.span))?;
        Ok((self.module, self.loads_between_barriers))
    }

    pub(crate) fn bind(&mut self, id: Word, meaning: impl Into<Meaning>) -> Result {
        match meaning.into() {
            meaning @ Meaning::Place(place) => self.bind_as(id, meaning, self.place_type(place)),
            meaning => self.bind_as(id, meaning, Type::VOID),
        }
    }

    /// As [`Reader::bind`], where the type is at hand.
    #[inline(always)]
    pub(crate) fn bind_as(&mut self, id: Word, meaning: Meaning, ty: Type) -> Result {
        let row = self.meanings.row(id);
        let is_new = id != 0 && matches!(row.meaning, Meaning::Unknown | Meaning::Phi(_));
        ensure!(is_new, InvalidSpirv, "%{id} cannot be defined here");
        *row = Bound { meaning, scope: self.scope, ty };
        Ok(())
    }

    /// What an id has been bound to, in this function or at module scope.
    #[inline(always)]
    pub(crate) fn bound(&self, id: Word) -> Meaning {
        let row = self.meanings.get(id);
        if self.sees(row) { row.meaning } else { Meaning::Unknown }
    }

    #[inline(always)]
    fn sees(&self, row: &Bound) -> bool {
        (row.scope == self.scope) | (row.scope == 0)
    }

    /// What most ids mean: one value of the IR. Its type comes with it.
    #[inline(always)]
    pub(crate) fn typed(&self, id: Word) -> Option<(Value, Type)> {
        let row = self.meanings.get(id);
        match row.meaning {
            Meaning::Place(Place::Whole(value)) if self.sees(row) => Some((value, row.ty)),
            _ => None,
        }
    }

    /// A [`Meaning::Place`] or a [`Meaning::SampledImage`].
    #[inline]
    pub(crate) fn meaning(&mut self, id: Word) -> Result<Meaning> {
        match self.bound(id) {
            meaning @ (Meaning::Place(_) | Meaning::SampledImage { .. }) => Ok(meaning),
            meaning => self.uncommon_meaning(id, meaning),
        }
    }

    #[inline(never)]
    fn uncommon_meaning(&mut self, id: Word, meaning: Meaning) -> Result<Meaning> {
        match meaning {
            Meaning::SharedInput(input) if let Some(param) = self.shared_inputs[input as usize] => {
                Ok(param.into())
            }
            Meaning::Deferred => {
                let constant = self.index.definition(id)?;
                self.spend(constant.operands.len())?;
                self.nested(|reader| reader.constant(constant)).map(Meaning::from)
            }
            Meaning::Refused(refusal) => Err(self.refusals[refusal as usize].clone()),
            _ => fail!(InvalidSpirv, "%{id} has no value here"),
        }
    }

    #[inline]
    pub(crate) fn place(&mut self, id: Word) -> Result<Place> {
        Ok(self.typed_place(id)?.0)
    }

    /// A place, with its type if it is [whole](Place::Whole).
    #[inline(always)]
    pub(crate) fn typed_place(&mut self, id: Word) -> Result<(Place, Type)> {
        match self.typed(id) {
            Some((value, ty)) => Ok((Place::Whole(value), ty)),
            None => self.uncommon_place(id).map(|place| (place, self.place_type(place))),
        }
    }

    #[cold]
    fn uncommon_place(&mut self, id: Word) -> Result<Place> {
        match self.meaning(id)? {
            Meaning::Place(place) => Ok(place),
            _ => fail!(InvalidSpirv, "%{id} cannot be a sampled image"),
        }
    }

    /// [`Type::VOID`] for a [`Place::Part`].
    #[inline]
    pub(crate) fn place_type(&self, place: Place) -> Type {
        if let Place::Whole(value) = place { self.ty(value) } else { Type::VOID }
    }

    /// An operand of a constructible type.
    #[inline]
    pub(crate) fn value(&mut self, id: Word) -> Result<Value> {
        match self.typed_place(id)? {
            (Place::Whole(value), ty) if self.traits(ty).contains(Traits::CONSTRUCTIBLE) => {
                Ok(value)
            }
            _ => fail!(Unsupported, "the use of a pointer, image or sampler (%{id}) as a value"),
        }
    }

    /// An operand that is a scalar or a vector.
    #[inline(always)]
    pub(crate) fn lanes(&mut self, id: Word) -> Result<Value> {
        Ok(self.typed_lanes(id)?.0)
    }

    #[inline(always)]
    pub(crate) fn typed_lanes(&mut self, id: Word) -> Result<(Value, Type)> {
        match self.typed_place(id)? {
            (Place::Whole(value), ty) if ty.lanes() != 0 => Ok((value, ty)),
            _ => fail!(InvalidSpirv, "%{id} must be a scalar or a vector"),
        }
    }

    #[inline(always)]
    pub(crate) fn ty(&self, value: Value) -> Type {
        self.module.type_of(&self.body, value)
    }

    #[inline]
    pub(crate) fn traits(&self, ty: Type) -> Traits {
        self.module.types.traits(ty)
    }

    /// Gives a value the debug name of `id`, if that has one.
    #[inline(always)]
    pub(crate) fn keep_name(&mut self, value: Value, id: Word) {
        if self.index.has_name(id)
            && let Some(inst) = value.as_inst()
            && let Some(name) = self.add_debug_name(id, WHOLE)
        {
            self.body.name(inst, name);
        }
    }

    pub(crate) fn enable(&mut self, extension: Extension) {
        if !self.module.extensions.contains(&extension) {
            self.module.extensions.push(extension);
        }
    }

    pub(crate) fn spend(&mut self, work: usize) -> Result {
        ensure!(work <= self.fuel, LimitExceeded, "the module expands to far more than its size");
        self.fuel -= work;
        Ok(())
    }

    /// Every recursion is over the parts of a type, and goes through here.
    pub(crate) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let limit = limits::TYPE_DEPTH;
        ensure!(self.depth <= limit, LimitExceeded, "types are nested more than {limit} deep");
        self.spend(1)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}
