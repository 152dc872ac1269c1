//! Members, swizzles and indices, of values and of memory. Each result takes the place of its base.

use crate::advice::did_you_mean;
use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand, Phase, View};
use tinct_ir::eval::Operation;
use tinct_ir::{
    Count, Diagnostic, LanguageFeature, Number, Op, Scalar, Span, Swizzle, Type, Value,
};
use tinct_syntax::{Symbol, suggest};

/// The lanes that a swizzle of a vector of this size names: up to four letters, all of one set.
#[inline]
fn swizzle_lanes(letters: [u8; 4], len: u32, size: u32) -> Option<Swizzle> {
    let is_position = letters[0] >= b'w';
    let mut lanes = 0_u32;
    for &letter in letters.get(..len as usize)?.iter().rev() {
        let lane = match (letter, is_position) {
            (b'w'..=b'z', true) => u32::from(letter) % 4,
            (b'r', false) => 0,
            (b'g', false) => 1,
            (b'b', false) => 2,
            (b'a', false) => 3,
            _ => return None,
        };
        lanes = lanes << 8 | (lane < size).then_some(lane)?;
    }
    Some(lanes.to_le_bytes())
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn member(
        &mut self,
        base: &mut Operand,
        member: Symbol,
        is_target: bool,
        span: Span,
    ) -> Fallible {
        self.composite(base)?;
        let whole = base.ty.pointee();
        let (index, ty) = if whole.is_vector() {
            let (letters, len) = self.tree.symbols.first_bytes(member);
            let Some(lanes) = swizzle_lanes(letters, len, whole.lanes()) else {
                fail!(self.unknown_member(whole, member, span))
            };
            let ty = whole.with_lanes(len);
            if ty.is_vector() {
                return self.swizzle(base, lanes, ty, is_target, span);
            }
            (lanes[0].into(), ty)
        } else {
            match self.members.get(&(whole, member)) {
                Some(&found) => found,
                None => self.result_member(whole, member, span)?,
            }
        };
        self.component(base, index, ty, span)
    }

    /// Makes the base of an access a value or a reference.
    #[inline(always)]
    fn composite(&mut self, base: &mut Operand) -> Fallible {
        match base.kind {
            Kind::Reference(_) | Kind::Lanes { .. } => {}
            Kind::Pointer(view) => {
                self.require_feature(LanguageFeature::PointerCompositeAccess, base.span);
                base.kind = Kind::Reference(view);
            }
            _ => self.make_value(base)?,
        }
        Ok(())
    }

    /// Finds a member of a structure that no source text declares.
    #[cold]
    fn result_member(&self, ty: Type, member: Symbol, span: Span) -> Fallible<(u32, Type)> {
        let members =
            self.module.types.structure(ty).map_or(&[][..], |structure| &structure.members);
        let mut names = members.iter().map(|member| &self.module.names[member.name]);
        match names.position(|name| name == self.tree.symbols.text(member)) {
            Some(index) => Ok((index as u32, members[index].ty)),
            None => fail!(self.unknown_member(ty, member, span)),
        }
    }

    #[cold]
    fn unknown_member(&self, ty: Type, member: Symbol, span: Span) -> Diagnostic {
        let name = self.tree.symbols.text(member);
        let span = Span::new(span.end - name.len() as u32, span.end);
        let error = error!(UnknownMember, span, "{} has no member `{name}`", self.spell(ty));
        if self.is_unwanted(&error) {
            return error;
        }
        if let Some(structure) = self.module.types.structure(ty) {
            let names = structure.members.iter().map(|member| &self.module.names[member.name]);
            let error = did_you_mean(error, name, names.clone());
            let is_worth_listing = error.fix.is_none() && names.len() <= 12;
            return if is_worth_listing {
                error.note(format!("expected {}", suggest::one_of(names)))
            } else {
                error
            };
        }
        match (ty.lanes() as usize, self.module.types.elements(ty)) {
            (lanes @ 2.., _) => {
                let (position, colour) = (&"xyzw"[..lanes], &"rgba"[..lanes]);
                error.note(format!(
                    "a swizzle is up to four letters, all from `{position}` or all from `{colour}`"
                ))
            }
            (_, Some((_, Count::Runtime))) if name == "length" => {
                error.note("use `arrayLength(&array)`")
            }
            (_, Some(_)) => error.note("pick an element with `[index]`"),
            _ => error,
        }
    }

    /// Component `index`, of type `ty`, which is known to be in bounds.
    #[inline(always)]
    fn component(&mut self, base: &mut Operand, index: u32, ty: Type, span: Span) -> Fallible {
        let (value, index) = match base.kind {
            Kind::Runtime(value) | Kind::Reference(View { pointer: value, .. }) => (value, index),
            Kind::Lanes { vector, lanes } => (vector, lanes[index as usize].into()),
            _ => {
                *base = self.apply_to_known(Operation::Component(index), ty, &[*base], span)?;
                return Ok(());
            }
        };
        let ty = base.ty.with_pointee(ty);
        let part = self.emit(Op::Component { base: value, index }, ty, span);
        base.replace(if ty.is_pointer() { part_of(base, part) } else { Kind::Runtime(part) }, ty);
        Ok(())
    }

    /// Several lanes, which make a vector of type `ty`.
    #[inline(never)]
    fn swizzle(
        &mut self,
        base: &mut Operand,
        lanes: Swizzle,
        ty: Type,
        is_target: bool,
        span: Span,
    ) -> Fallible {
        let kind = match base.kind {
            Kind::Lanes { vector, lanes: outer } => {
                Kind::Lanes { vector, lanes: lanes.map(|lane| outer[usize::from(lane)]) }
            }
            Kind::Reference(view) if is_target => {
                self.require_feature(LanguageFeature::SwizzleAssignment, span);
                Kind::Lanes { vector: view.pointer, lanes }
            }
            _ => {
                self.make_value(base)?;
                self.apply(Operation::Swizzle(lanes), ty, std::slice::from_ref(base), span)?.kind
            }
        };
        base.replace(kind, base.ty.with_pointee(ty));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn index(&mut self, operands: &mut [Operand], span: Span) -> Fallible {
        let [base, index] = operands else { unreachable!("an index has two operands") };
        self.composite(base)?;
        if index.phase() > Phase::Const {
            self.concretize(base)?;
        }
        let Some((element, count)) = self.module.types.elements(base.ty.pointee()) else {
            fail!(InvalidIndex, base.span, "{} cannot be indexed", self.spell(base.ty.pointee()))
        };
        ensure!(index.ty.is_scalar() && index.ty.is_integer(), self.not_an_index(index));
        if let (Some(index), Count::Fixed(count)) = (index.integer(), count)
            && (0..count.into()).contains(&index)
        {
            return self.component(base, index as u32, element, span);
        }
        self.concretize(index)?;
        let mut whole = *base;
        if let Kind::Lanes { vector, lanes } = base.kind {
            *index = self.pick_lane(&lanes[..base.ty.pointee().lanes() as usize], *index)?;
            whole.kind = Kind::Runtime(vector);
        }
        let ty = base.ty.with_pointee(element);
        let part = self.apply(Operation::Index, ty, &[whole, *index], span)?;
        base.replace(
            if ty.is_pointer() { part_of(base, self.lower(&part)) } else { part.kind },
            ty,
        );
        Ok(())
    }

    /// The lane of the whole vector that an index into a swizzle of it comes to.
    #[cold]
    fn pick_lane(&mut self, lanes: &[u8], index: Operand) -> Fallible<Operand> {
        let span = index.span;
        let numbers: Vec<_> =
            lanes.iter().map(|&lane| Operand::number(Number::U32(lane.into()), span)).collect();
        let table = self.apply_to_known(
            Operation::Construct,
            Type::vector(Scalar::U32, lanes.len() as u32),
            &numbers,
            span,
        )?;
        self.apply_to_known(Operation::Index, Type::U32, &[table, index], span)
    }

    #[cold]
    fn not_an_index(&self, index: &Operand) -> Diagnostic {
        let error = error!(
            InvalidIndex,
            index.span,
            "an index must be `i32` or `u32`, not {}",
            self.spell(index.ty)
        );
        if !index.ty.is_scalar() {
            return error;
        }
        error.fix("convert it explicitly", index.span, format!("u32({})", self.text(index.span)))
    }
}

/// The reference to the component of `base` that `pointer` points at.
#[inline]
fn part_of(base: &Operand, pointer: Value) -> Kind {
    let extent = match base.kind {
        Kind::Lanes { .. } => Extent::SwizzledLane,
        _ if base.ty.pointee().is_vector() => Extent::Lane,
        _ => Extent::Part,
    };
    Kind::Reference(View { pointer, extent })
}
