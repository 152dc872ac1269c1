//! Types, made when first needed, and laid out so that every byte stays where the module put it.
//!
//! What WGSL has no layout for is kept in a stand-in: an element with a longer stride in a padded
//! struct, a row-major matrix as its transpose, a strided matrix as an array of columns, and a
//! vector that is not aligned as a struct of scalars. An IR type alone says which it is.

use crate::binary::{ById, Index, Instruction, WHOLE};
use crate::reader::Reader;
use crate::refusal::Result;
use hashbrown::{HashMap, HashSet};
use spirv::{Decoration, Op as Spv, Word};
use tinct_ir::{Count, Extension, Member, Scalar, Traits, Type};
use tinct_syntax::limits;

/// How a struct of the IR differs from what it stands for.
pub(crate) enum Form {
    /// Its one member is an element of an array.
    Padded,
    /// Its one member is the transpose of this matrix.
    RowMajor(Type),
    /// For each SPIR-V member, the member that holds it. Any other is padding.
    Reordered(Box<[u32]>),
}

/// What the surroundings of a type ask of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    /// The most alignment that it can count on.
    pub align: u32,
    pub matrix_stride: Option<u32>,
    pub is_row_major: bool,
    /// Whether it is, or holds, the target of an atomic instruction.
    pub is_atomic: bool,
}

impl Layout {
    pub(super) const FREE: Layout =
        Layout { align: 16, matrix_stride: None, is_row_major: false, is_atomic: false };

    /// For what lies at multiples of `offset`.
    pub(super) fn at(self, offset: Option<u32>) -> Layout {
        Layout { align: 1 << (self.align | offset.unwrap_or(0)).trailing_zeros(), ..self }
    }
}

pub(crate) struct TypeTable {
    values: ById<Option<Type>>,
    laid_out: HashMap<(Word, Layout), Type>,
    /// By the kind of stand-in, what it holds, and a number that sets it apart from its like.
    stand_ins: HashMap<(&'static str, Type, u32), Type>,
    /// By [`Type::index`], as far as the last that has one.
    pub forms: Vec<Option<Form>>,
    /// The types that hold an array too long for anything but a storage buffer.
    pub(super) long: HashSet<Type>,
}

impl TypeTable {
    pub(crate) fn new(index: &Index) -> TypeTable {
        let (stand_ins, forms, long) = Default::default();
        let laid_out = HashMap::with_capacity(index.declarations.len() / 4);
        TypeTable { values: ById::new(index.dense_ids), laid_out, stand_ins, forms, long }
    }

    /// For the type that has just been made.
    pub(super) fn set_form(&mut self, ty: Type, form: Form) {
        self.forms.resize_with(ty.index(), || None);
        self.forms.push(Some(form));
    }
}

impl Reader<'_> {
    /// The constructible type that values of a SPIR-V type have.
    #[inline(always)]
    pub(crate) fn value_type(&mut self, id: Word) -> Result<Type> {
        self.types.values.get(id).map_or_else(|| self.new_value_type(id), Ok)
    }

    #[inline(never)]
    fn new_value_type(&mut self, id: Word) -> Result<Type> {
        let ty = self.stored_type(id, Layout::FREE)?;
        let is_value = self.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_value, Unsupported, "a value that holds an array whose length is not constant");
        self.check_short(ty)?;
        *self.types.values.row(id) = Some(ty);
        Ok(ty)
    }

    pub(super) fn check_short(&self, ty: Type) -> Result {
        let limit = limits::ARRAY_ELEMENTS;
        let is_short = !self.types.long.contains(&ty);
        ensure!(is_short, LimitExceeded, "only a storage buffer may have over {limit} elements");
        Ok(())
    }

    /// The scalar or vector that `id` is, if that has been found already.
    #[inline(always)]
    pub(crate) fn plain_type(&self, id: Word) -> Option<Type> {
        self.types.values.get(id).filter(|ty| ty.lanes() != 0)
    }

    pub(super) fn stored_type(&mut self, id: Word, layout: Layout) -> Result<Type> {
        // Most members are scalars and vectors that nothing special is asked of.
        if let Some(plain) = self.plain_type(id)
            && self.module.types.facts(plain).align <= layout.align
            && !layout.is_atomic
        {
            return Ok(plain);
        }
        if let Some(&known) = self.types.laid_out.get(&(id, layout)) {
            return Ok(known);
        }
        let inst = self.index.definition(id)?;
        let ty = self.nested(|reader| reader.lay_out(inst, layout));
        let ty = ty.map_err(|refusal| refusal.at(inst.span()))?;
        let is_plain = ty.lanes() != 0 && self.module.types.facts(ty).align <= layout.align;
        if is_plain && !layout.is_atomic {
            *self.types.values.row(id) = Some(ty);
        } else {
            self.types.laid_out.insert((id, layout), ty);
        }
        Ok(ty)
    }

    fn lay_out(&mut self, inst: Instruction, layout: Layout) -> Result<Type> {
        match inst.op {
            Spv::TypeBool | Spv::TypeInt | Spv::TypeFloat => {
                let scalar = self.scalar_type(inst)?;
                let is_atomic = layout.is_atomic && scalar.is_integer();
                Ok(if is_atomic { Type::atomic(scalar) } else { scalar.into() })
            }
            Spv::TypeVector => {
                let [_, lane, lanes] = inst.take()?;
                let lane = self.value_type(lane)?;
                let is_vector = lane.is_scalar() && (2..=4).contains(&lanes);
                ensure!(is_vector, Unsupported, "a vector that is not 2 to 4 scalars");
                self.vector_type(lane.with_lanes(lanes), layout)
            }
            Spv::TypeMatrix => {
                let [_, column, columns] = inst.take()?;
                let column = self.value_type(column)?;
                let is_matrix =
                    column.is_vector() && column.is_float() && (2..=4).contains(&columns);
                ensure!(is_matrix, Unsupported, "a matrix that is not 2 to 4 vectors of floats");
                self.matrix_type(column, columns, layout)
            }
            Spv::TypeArray | Spv::TypeRuntimeArray => self.array_type(inst, layout),
            Spv::TypeStruct => self.struct_type(inst, layout),
            Spv::TypeImage | Spv::TypeSampler | Spv::TypeSampledImage => {
                fail!(Unsupported, "an image or sampler in an array, a struct or a local variable")
            }
            Spv::TypePointer => fail!(Unsupported, "variable pointers"),
            _ => fail!(InvalidSpirv, "this is not the type of a value"),
        }
    }

    fn scalar_type(&mut self, inst: Instruction) -> Result<Scalar> {
        Ok(match (inst.op, inst.after(1)) {
            (Spv::TypeBool, _) => Scalar::Bool,
            (Spv::TypeInt, [32, 0]) => Scalar::U32,
            (Spv::TypeInt, [32, 1]) => Scalar::I32,
            (Spv::TypeFloat, [32]) => Scalar::F32,
            (Spv::TypeFloat, [16]) => {
                self.enable(Extension::F16);
                Scalar::F16
            }
            (Spv::TypeInt, [bits, _]) => fail!(Unsupported, "{bits}-bit integers"),
            (Spv::TypeFloat, [bits]) => fail!(Unsupported, "{bits}-bit floats (f{bits})"),
            _ => fail!(Unsupported, "this kind of number"),
        })
    }

    fn vector_type(&mut self, vector: Type, layout: Layout) -> Result<Type> {
        let lane = match vector.scalar() {
            Some(scalar) if layout.is_atomic && scalar.is_integer() => Type::atomic(scalar),
            _ if self.module.types.facts(vector).align <= layout.align => return Ok(vector),
            _ => vector.with_lanes(1),
        };
        let names = &["x", "y", "z", "w"][..vector.lanes() as usize];
        self.stand_in(("Lanes", lane, vector.lanes()), names, None, None)
    }

    fn matrix_type(&mut self, column: Type, columns: u32, layout: Layout) -> Result<Type> {
        let matrix = Type::matrix(column.scalar().unwrap_or(Scalar::F32), columns, column.lanes());
        if layout.is_row_major {
            let layout = Layout { is_row_major: false, ..layout };
            let rows = self.matrix_type(column.with_lanes(columns), column.lanes(), layout)?;
            return self.stand_in(
                ("RowMajor", rows, 0),
                &["rows"],
                None,
                Some(Form::RowMajor(matrix)),
            );
        }
        let facts = self.module.types.facts(column);
        let stride = layout.matrix_stride.unwrap_or(facts.stride());
        if stride == facts.stride() && facts.align <= layout.align {
            return Ok(matrix);
        }
        let column = self.vector_type(column, layout.at(Some(stride)))?;
        self.strided(column, Count::Fixed(columns), Some(stride))
    }

    fn array_type(&mut self, inst: Instruction, layout: Layout) -> Result<Type> {
        let [id, element] = inst.take()?;
        let stride = self.index.decoration(id, WHOLE, Decoration::ArrayStride);
        let element = self.stored_type(element, layout.at(stride))?;
        self.check_nestable(element)?;
        let count =
            if inst.op == Spv::TypeArray { self.count(inst.get(2))? } else { Count::Runtime };
        let array = self.strided(element, count, stride)?;
        if count.fixed() > Some(limits::ARRAY_ELEMENTS) || self.types.long.contains(&element) {
            self.types.long.insert(array);
        }
        Ok(array)
    }

    fn count(&mut self, length: Word) -> Result<Count> {
        let length = self.lanes(length)?;
        let is_integer = matches!(self.ty(length), Type::I32 | Type::U32);
        match (self.module.integer(length), length.as_override()) {
            (Some(count @ 1..), _) if is_integer => Ok(Count::Fixed(count as u32)),
            (_, Some(count)) if is_integer => Ok(Count::Override(count)),
            _ => fail!(InvalidSpirv, "the length of an array must be a positive constant"),
        }
    }

    pub(super) fn check_nestable(&self, ty: Type) -> Result {
        let traits = self.traits(ty);
        let is_specialised = traits.contains(Traits::OVERRIDE_SIZED);
        ensure!(!is_specialised, Unsupported, "a nested array with a specialised length");
        let is_open = traits.contains(Traits::RUNTIME_SIZED);
        ensure!(!is_open, Unsupported, "an array of buffers, or a runtime array that is not last");
        Ok(())
    }

    fn strided(&mut self, mut element: Type, count: Count, stride: Option<u32>) -> Result<Type> {
        let facts = self.module.types.facts(element);
        if let Some(stride) = stride.filter(|&stride| stride != facts.stride()) {
            let fits = stride > facts.size && stride.is_multiple_of(facts.align);
            ensure!(fits, InvalidLayout, "a stride of {stride} does not suit the elements");
            let key = ("Padded", element, stride);
            element = self.stand_in(key, &["element"], Some(stride), Some(Form::Padded))?;
        }
        let array = self.module.types.array(element, count);
        self.within_limits(array)
    }

    fn stand_in(
        &mut self,
        key: (&'static str, Type, u32),
        members: &[&str],
        size: Option<u32>,
        form: Option<Form>,
    ) -> Result<Type> {
        if let Some(&known) = self.types.stand_ins.get(&key) {
            return Ok(known);
        }
        let names = &mut self.module.names;
        let members = members
            .iter()
            .map(|name| Member { size, ..Member::new(names.add(name), key.1) })
            .collect();
        let ty = self.module.types.add_struct(names.add(key.0), members);
        let ty = self.within_limits(ty)?;
        self.types.stand_ins.insert(key, ty);
        form.into_iter().for_each(|form| self.types.set_form(ty, form));
        Ok(ty)
    }

    pub(super) fn within_limits(&self, composite: Option<Type>) -> Result<Type> {
        let Some(ty) = composite else { fail!(LimitExceeded, "this type takes 4 GiB or more") };
        let (depth, limit) = (u32::from(self.module.types.facts(ty).depth), limits::TYPE_DEPTH);
        ensure!(depth <= limit, LimitExceeded, "types are nested more than {limit} deep");
        Ok(ty)
    }
}
