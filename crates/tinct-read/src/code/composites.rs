//! Values that are made of, taken from or chosen among other values.

use super::builder::Values;
use crate::binary::Instruction;
use crate::reader::{Place, Reader};
use crate::refusal::Result;
use smallvec::SmallVec;
use spirv::{Op as Spv, Word};
use tinct_ir::{Builtin, Type, Value};

impl Reader<'_> {
    pub(super) fn rearrange(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        if inst.op == Spv::CompositeConstruct {
            return self.composite(ty, inst.operands);
        }
        let first = self.value(inst.get(0))?;
        match inst.op {
            Spv::VectorShuffle => self.shuffle(first, inst, ty),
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
            _ => {
                let place = self.follow(Place::Whole(first), inst.after(1))?;
                self.fetch(place, ty)
            }
        }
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
    fn shuffle(&mut self, first: Value, inst: Instruction, ty: Type) -> Result<Value> {
        const UNDEFINED: Word = Word::MAX;
        let (second, picks) = (self.lanes(inst.get(1))?, inst.after(2));
        let split = self.ty(first).lanes();
        let is_valid = split != 0 && ty.is_vector() && picks.len() == ty.lanes() as usize;
        ensure!(is_valid, InvalidSpirv, "this must pick each lane of a vector from vectors");
        let source = |pick: Word| match pick {
            UNDEFINED => (first, 0),
            _ if pick < split => (first, pick as u8),
            _ => (second, (pick - split).min(u8::MAX.into()) as u8),
        };
        let mut parts = Values::new();
        for run in picks.chunk_by(|&a, &b| source(a).0 == source(b).0) {
            let lanes: SmallVec<[u8; 4]> = run.iter().map(|&pick| source(pick).1).collect();
            parts.push(self.swizzle(source(run[0]).0, &lanes)?);
        }
        if let [only] = parts[..] { Ok(only) } else { self.construct(ty, &parts) }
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
