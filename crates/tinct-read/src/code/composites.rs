//! Values that are made of, taken from or chosen among other values.

use super::builder::Values;
use crate::binary::Instruction;
use crate::reader::{Place, Reader};
use crate::refusal::Result;
use spirv::{Op as Spv, Word};
use tinct_ir::{Builtin, Type, Value};

impl Reader<'_> {
    pub(super) fn rearrange(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        if inst.op == Spv::CompositeConstruct {
            return self.composite(ty, inst.operands);
        }
        let first = self.value(inst.get(0))?;
        match inst.op {
            Spv::CompositeInsert => self.insert(first, inst),
            Spv::Select => self.select(first, inst, ty),
            Spv::VectorExtractDynamic => {
                let index = self.lanes(inst.get(1))?;
                self.step(Place::Whole(first), index)?.whole()
            }
            Spv::VectorInsertDynamic => {
                let (part, index) = (self.lanes(inst.get(1))?, self.lanes(inst.get(2))?);
                let copy = self.var(first);
                let place = self.step(Place::Whole(copy), index)?;
                self.put(place, part)?;
                Ok(self.read(copy))
            }
            _ => self.fetch(Place::Whole(first), ty),
        }
    }

    #[inline(never)]
    pub(super) fn extract(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        let composite = self.value(inst.get(0))?;
        let place = self.follow(Place::Whole(composite), inst.after(1))?;
        self.fetch(place, ty)
    }

    pub(crate) fn composite(&mut self, ty: Type, parts: &[Word]) -> Result<Value> {
        if ty.is_vector() {
            let mut values = Values::new();
            for &part in parts {
                values.push(self.lanes(part)?);
            }
            if values.len() == ty.lanes() as usize && values.iter().all(|&part| part == values[0]) {
                values.truncate(1);
            }
            return self.construct(ty, &values);
        }
        self.assemble(ty, |reader, index| match parts.get(index as usize) {
            Some(&part) => reader.value(part).map(Place::Whole),
            None => fail!(InvalidSpirv, "a component is missing"),
        })
    }

    /// Each run of lanes from one vector is one swizzle.
    #[inline(never)]
    pub(super) fn shuffle(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        const UNDEFINED: Word = Word::MAX;
        let (first, second) = (self.typed_lanes(inst.get(0))?, self.typed_lanes(inst.get(1))?);
        let (split, picks) = (first.1.lanes(), inst.after(2));
        let is_valid = ty.is_vector() && picks.len() == ty.lanes() as usize;
        ensure!(is_valid, InvalidSpirv, "this must pick each lane of a vector from vectors");
        // One bit, and one byte, for each lane of the result.
        let (mut from_second, mut lanes) = (0u32, 0u32);
        for (at, &pick) in picks.iter().enumerate() {
            let pick = if pick == UNDEFINED { 0 } else { pick.min(u8::MAX.into()) };
            from_second |= u32::from(pick >= split && first.0 != second.0) << at;
            lanes |= pick.checked_sub(split).unwrap_or(pick) << (8 * at);
        }
        let (mut parts, mut count, mut left) = ([first.0; 4], 0, ty.lanes());
        while left > 0 {
            let (source, run) = match from_second & 1 {
                0 => (first, from_second.trailing_zeros().min(left)),
                _ => (second, from_second.trailing_ones()),
            };
            parts[count] = self.pick_lanes(source, lanes & u32::MAX >> (32 - 8 * run), run)?;
            (count, left) = (count + 1, left - run);
            (from_second, lanes) = (from_second >> run, lanes.unbounded_shr(8 * run));
        }
        if count == 1 { Ok(parts[0]) } else { self.construct(ty, &parts[..count]) }
    }

    fn insert(&mut self, part: Value, inst: Instruction) -> Result<Value> {
        let composite = self.value(inst.get(1))?;
        let ty = self.ty(composite);
        if let &[lane] = inst.after(2)
            && ty.is_vector()
            && lane < ty.lanes()
        {
            let (before, after) = [0, 1, 2, 3][..ty.lanes() as usize].split_at(lane as usize);
            let mut kept = |lanes: &[u8]| {
                (!lanes.is_empty()).then(|| self.swizzle(composite, lanes)).transpose()
            };
            let parts: Values =
                [kept(before)?, Some(part), kept(&after[1..])?].into_iter().flatten().collect();
            return self.construct(ty, &parts);
        }
        let copy = self.var(composite);
        let place = self.follow(Place::Whole(copy), inst.after(2))?;
        self.put(place, part)?;
        Ok(self.read(copy))
    }

    fn select(&mut self, condition: Value, inst: Instruction, ty: Type) -> Result<Value> {
        let (chosen, otherwise) = (self.value(inst.get(1))?, self.value(inst.get(2))?);
        if ty.lanes() != 0 {
            return self.builtin(Builtin::Select, ty, &[otherwise, chosen, condition]);
        }
        let result = self.var(otherwise);
        self.when(condition, |reader| reader.put(Place::Whole(result), chosen))?;
        Ok(self.read(result))
    }
}
