//! Values that are made of, taken from or chosen among other values.

use super::builder::Values;
use crate::binary::Instruction;
use crate::meanings::Place;
use crate::reader::Reader;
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

    #[inline(always)]
    pub(super) fn shuffle(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        let (first, second) = (self.typed_lanes(inst.get(0))?, self.typed_lanes(inst.get(1))?);
        let (split, picks) = (first.1.lanes(), inst.after(2));
        let is_valid = ty.is_vector() && picks.len() == ty.lanes() as usize;
        ensure!(is_valid, InvalidSpirv, "this must pick each lane of a vector from vectors");
        let lanes = picks.iter().rfold(0, |lanes, &pick| lanes << 8 | pick.min(0xff));
        // Most pick from the first vector alone. This compares all four bytes with the split.
        if (lanes | lanes.wrapping_add(0x0101_0101 * (0x80 - split))) & 0x8080_8080 == 0 {
            return self.pick_lanes(first, lanes, ty.lanes());
        }
        self.join_runs([first, second], picks, ty)
    }

    /// Each run of lanes from one vector is one swizzle.
    #[inline(never)]
    fn join_runs(
        &mut self,
        [first, second]: [(Value, Type); 2],
        picks: &[Word],
        ty: Type,
    ) -> Result<Value> {
        const UNDEFINED: Word = Word::MAX;
        let split = first.1.lanes();
        let source = |pick: Word| match pick {
            UNDEFINED => (first, 0),
            _ if pick < split => (first, pick),
            _ => (second, (pick - split).min(0xff)),
        };
        let (mut parts, mut count) = ([first.0; 4], 0);
        for run in picks.chunk_by(|&a, &b| source(a).0 == source(b).0) {
            let lanes = run.iter().rfold(0, |lanes, &pick| lanes << 8 | source(pick).1);
            parts[count] = self.pick_lanes(source(run[0]).0, lanes, run.len() as u32)?;
            count += 1;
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
