//! The state of one translation.

use crate::Options;
use crate::binary::{Index, SHARED_INPUTS, WHOLE};
use crate::declare::{Callee, HostNames, TypeTable};
use crate::meanings::{Meaning, Meanings, Place};
use crate::refusal::{Refusal, Result};
use hashbrown::HashMap;
use spirv::Word;
use tinct_ir::{Body, Extension, Module, Span, Traits, Type, Value};
use tinct_syntax::limits;

pub(crate) struct Reader<'a> {
    pub index: &'a Index<'a>,
    pub options: &'a Options,
    pub module: Module,
    pub meanings: Meanings,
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
    pub nesting: u32,
    pub shared_inputs: [Option<Value>; SHARED_INPUTS.len()],

    /// The positions of the loads to make `workgroupUniformLoad`, in order.
    pub uniform_loads: &'a [u32],
    /// The positions of the loads of workgroup memory that lie between two barriers.
    pub loads_between_barriers: Vec<u32>,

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
        module.names.reserve(24 * index.declarations.len());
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
            nesting: 0,
            shared_inputs: Default::default(),
            uniform_loads,
            loads_between_barriers: Vec::new(),
            meanings: Meanings::new(index.dense_ids),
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
            Meaning::Place(Place::Whole(value)) => {
                self.meanings.bind_value(id, value, self.ty(value))
            }
            other => self.meanings.bind_other(id, other),
        }
    }

    /// A [`Meaning::Place`] or a [`Meaning::SampledImage`].
    #[inline]
    pub(crate) fn meaning(&mut self, id: Word) -> Result<Meaning> {
        match self.meanings.get(id) {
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
        match self.meaning(id)? {
            Meaning::Place(place) => Ok(place),
            _ => fail!(InvalidSpirv, "%{id} cannot be a sampled image"),
        }
    }

    /// A [whole](Place::Whole) place, and its type. For any other, the type is [`Type::VOID`].
    #[inline(always)]
    fn typed(&mut self, id: Word) -> Result<(Value, Type)> {
        self.meanings.typed(id).map_or_else(|| self.uncommon_typed(id), Ok)
    }

    #[cold]
    fn uncommon_typed(&mut self, id: Word) -> Result<(Value, Type)> {
        Ok(match self.place(id)? {
            Place::Whole(value) => (value, self.ty(value)),
            Place::Part { whole, .. } => (whole, Type::VOID),
        })
    }

    /// An operand of a constructible type.
    #[inline]
    pub(crate) fn value(&mut self, id: Word) -> Result<Value> {
        let (value, ty) = self.typed(id)?;
        let is_value = self.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_value, Unsupported, "the use of a pointer, image or sampler (%{id}) as a value");
        Ok(value)
    }

    /// An operand that is a scalar or a vector.
    #[inline(always)]
    pub(crate) fn lanes(&mut self, id: Word) -> Result<Value> {
        Ok(self.typed_lanes(id)?.0)
    }

    #[inline(always)]
    pub(crate) fn typed_lanes(&mut self, id: Word) -> Result<(Value, Type)> {
        let (value, ty) = self.typed(id)?;
        ensure!(ty.lanes() != 0, InvalidSpirv, "%{id} must be a scalar or a vector");
        Ok((value, ty))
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
