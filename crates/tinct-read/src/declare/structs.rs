//! Structs. An explicit offset becomes the `@size` of the member before.

use super::types::{Form, Layout};
use crate::binary::{Instruction, WHOLE};
use crate::reader::Reader;
use crate::refusal::Result;
use smallvec::SmallVec;
use spirv::{Decoration, Word};
use tinct_ir::{Count, Member, Type};
use tinct_syntax::limits;

/// A member as the module declares it.
#[derive(Clone, Copy)]
struct Field {
    number: u32,
    ty: Word,
    offset: Option<u32>,
}

impl Reader<'_> {
    pub(super) fn struct_type(&mut self, inst: Instruction, layout: Layout) -> Result<Type> {
        let id = inst.get(0);
        if layout != Layout::FREE && !layout.is_atomic {
            let usual = self.stored_type(id, Layout::FREE)?;
            if self.module.types.facts(usual).align <= layout.align {
                return Ok(usual);
            }
        }

        let fields = self.fields(inst)?;
        let mut members = Vec::with_capacity(fields.len() + 1);
        let mut end = 0;
        if let Some(offset @ 1..) = fields[0].offset {
            ensure!(offset >= 4, Unsupported, "a first member at offset {offset}");
            members.push(Member::new(self.module.names.add("padding"), Type::U32));
            end = 4;
        }
        let mut places = SmallVec::<[u32; 32]>::from_elem(0, fields.len());
        for (position, &field) in fields.iter().enumerate() {
            let ty = self.member_type(id, field, fields.get(position + 1), layout)?;
            if let Some(offset) = field.offset {
                end = self.place_member(members.last_mut(), end, offset, ty)?;
            }
            places[field.number as usize] = members.len() as u32;
            let name = self.add_debug_name(id, field.number);
            let name =
                name.unwrap_or_else(|| self.module.names.add(&format!("member_{}", field.number)));
            members.push(Member::new(name, ty));
        }

        let is_long = members.iter().any(|member| self.types.long.contains(&member.ty));
        let name = self.name_or(id, WHOLE, "Struct");
        let ty = self.module.types.add_struct(name, members);
        let ty = self.within_limits(ty)?;
        self.types.long.extend(is_long.then_some(ty));
        if !places.iter().copied().eq(0..places.len() as u32) {
            self.types.set_form(ty, Form::Reordered(places.into_boxed_slice()));
        }
        Ok(ty)
    }

    /// In order of offset.
    fn fields(&mut self, inst: Instruction) -> Result<Vec<Field>> {
        let (id, types, limit) = (inst.get(0), inst.after(1), limits::MEMBERS);
        ensure!(!types.is_empty(), Unsupported, "an empty struct");
        ensure!(types.len() < limit, LimitExceeded, "a struct must have under {limit} members");
        self.spend(types.len())?;
        let offset = |number| self.index.decoration(id, number, Decoration::Offset);
        let field = |(number, &ty)| Field { number, ty, offset: offset(number) };
        let mut fields: Vec<_> = (0..).zip(types).map(field).collect();
        // Only outputs for transform feedback have offsets for some members and not for all.
        if fields.iter().any(|field| field.offset.is_none()) {
            fields.iter_mut().for_each(|field| field.offset = None);
        }
        fields.sort_by_key(|field| field.offset);
        Ok(fields)
    }

    fn member_type(
        &mut self,
        id: Word,
        field: Field,
        next: Option<&Field>,
        outer: Layout,
    ) -> Result<Type> {
        let index = self.index;
        let layout = Layout {
            align: outer.at(field.offset).align,
            matrix_stride: index.decoration(id, field.number, Decoration::MatrixStride),
            is_row_major: index.has(id, field.number, Decoration::RowMajor),
            is_atomic: outer.is_atomic && index.usage.atomic_members.contains(&(id, field.number)),
        };
        let mut ty = self.stored_type(field.ty, layout)?;
        // The next member may start in what would be padding at the end of a struct.
        if let Some((start, end)) = field.offset.zip(next.and_then(|next| next.offset))
            && self.module.types.facts(ty).size > end - start
        {
            ty = self.stored_type(field.ty, layout.at(Some(end)))?;
        }
        let is_tail = matches!(self.module.types.elements(ty), Some((_, Count::Runtime)));
        if !is_tail || next.is_some() {
            self.check_nestable(ty)?;
        }
        Ok(ty)
    }

    /// Widens `previous`, which ends at `end`, as far as is needed. Gives where the new member ends.
    fn place_member(
        &self,
        previous: Option<&mut Member>,
        end: u64,
        offset: u32,
        ty: Type,
    ) -> Result<u64> {
        let (facts, start) = (self.module.types.facts(ty), u64::from(offset));
        let is_aligned = offset.is_multiple_of(facts.align);
        ensure!(is_aligned, InvalidLayout, "the member at offset {offset} is not aligned");
        ensure!(end <= start, Unsupported, "a member at offset {offset}, inside the one before it");
        if let Some(previous) = previous
            && end.next_multiple_of(facts.align.into()) != start
        {
            previous.size = Some(self.module.types.facts(previous.ty).size + (start - end) as u32);
        }
        Ok(start + u64::from(facts.size))
    }
}
