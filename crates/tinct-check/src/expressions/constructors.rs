//! Value constructors and explicit conversions.

use crate::advice::counted;
use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::Operand;
use smallvec::SmallVec;
use tinct_ir::eval::Operation;
use tinct_ir::{Count, Diagnostic, Scalar, Span, Traits, Type, overload};
use tinct_syntax::vocabulary::TypeName;

impl Checker<'_> {
    /// A value of the type that `callee` stands for takes its place.
    #[inline(never)]
    pub(super) fn construct(
        &mut self,
        callee: &mut Operand,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible {
        let ty = callee.ty;
        let value = match (&*args, ty.scalar()) {
            ([arg], Some(scalar)) if converts_explicitly(arg.ty, scalar, ty) => {
                self.cast(arg, ty, span)?
            }
            ([_, ..], Some(scalar)) if ty.is_vector() => {
                self.construct_vector(ty, scalar, args, span)?
            }
            _ => self.construct_other(ty, args, span)?,
        };
        callee.kind = value.kind;
        Ok(())
    }

    #[inline(never)]
    fn construct_other(&mut self, ty: Type, args: &mut [Operand], span: Span) -> Fallible<Operand> {
        let is_constructible = self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(
            is_constructible,
            InvalidConstructor,
            span,
            "{} has no constructor",
            self.spell(ty)
        );
        match (&*args, ty.scalar()) {
            ([], _) => Ok(self.zero(ty, span)),
            (_, Some(_)) if ty.is_matrix() => self.construct_matrix(ty, args, span),
            ([arg], Some(_)) => fail!(
                InvalidConstructor,
                span,
                "cannot convert {} to {}",
                self.spell(arg.ty),
                self.spell(ty)
            ),
            (_, Some(_)) => fail!(self.component_count(ty, 1, "argument", args.len(), span)),
            (_, None) => self.construct_aggregate(ty, args, span),
        }
    }

    #[inline(always)]
    fn construct_vector(
        &mut self,
        ty: Type,
        scalar: Scalar,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let mut lanes = 0;
        for arg in args.iter_mut() {
            lanes += arg.ty.lanes() as usize;
            self.convert(arg, Type::vector(scalar, arg.ty.lanes().max(1)))?;
        }
        let needed = ty.lanes() as usize;
        ensure!(
            lanes == needed || lanes == 1,
            self.component_count(ty, needed, "component", lanes, span)
        );
        self.apply(Operation::Construct, ty, args, span)
    }

    fn construct_matrix(
        &mut self,
        ty: Type,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let (columns, rows) = ty.dimensions().unwrap_or_default();
        if args[0].ty.is_matrix() {
            let error = error!(
                InvalidConstructor,
                span,
                "cannot make {} from {}",
                self.spell(ty),
                self.spell(args[0].ty)
            );
            fail!(error.note(
                "a matrix converts only to one of the same size; to resize it, list the columns"
            ));
        }
        if !args[0].ty.is_scalar() {
            return self.construct_aggregate(ty, args, span);
        }
        let needed = (columns * rows) as usize;
        ensure!(
            args.len() == needed,
            self.component_count(ty, needed, "component", args.len(), span)
        );
        let mut vectors = SmallVec::<[Operand; 4]>::new();
        for column in args.chunks_mut(rows as usize) {
            for arg in column.iter_mut() {
                self.convert(arg, ty.with_lanes(1))?;
            }
            vectors.push(self.apply(Operation::Construct, ty.with_lanes(rows), column, span)?);
        }
        self.apply(Operation::Construct, ty, &vectors, span)
    }

    /// From one argument for each column, element or member.
    fn construct_aggregate(
        &mut self,
        ty: Type,
        args: &mut [Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let types = &self.module.types;
        let (needed, noun) = match types.elements(ty) {
            Some((_, count)) => (
                count.fixed().unwrap_or(0) as usize,
                if ty.is_matrix() { "column" } else { "element" },
            ),
            None => (types.structure(ty).map_or(0, |structure| structure.members.len()), "member"),
        };
        ensure!(args.len() == needed, self.component_count(ty, needed, noun, args.len(), span));
        let element = types.elements(ty).map(|(element, _)| element);
        for (index, arg) in (0..).zip(args.iter_mut()) {
            self.convert(arg, element.unwrap_or_else(|| self.module.types.component(ty, index)))?;
        }
        self.apply(Operation::Construct, ty, args, span)
    }

    #[cold]
    fn component_count(
        &self,
        ty: Type,
        needed: usize,
        noun: &str,
        found: usize,
        span: Span,
    ) -> Diagnostic {
        error!(
            ArgumentCount,
            span,
            "{} needs {}, not {found}",
            self.spell(ty),
            counted(needed, noun)
        )
    }

    /// The type of a constructor with no template list, whose arguments decide what it is made of.
    #[inline(never)]
    pub(super) fn inferred_type(
        &mut self,
        name: TypeName,
        args: &[Operand],
        span: Span,
    ) -> Fallible<Type> {
        let scalar_of = |ty: Type| ty.scalar().map_or(ty, Type::of);
        Ok(match name {
            TypeName::Vector(lanes, _) => {
                let scalar =
                    self.common_type(args, scalar_of)?.scalar().unwrap_or(Scalar::AbstractInt);
                Type::vector(scalar, lanes.into())
            }
            TypeName::Matrix(columns, rows, _) if !args.is_empty() => {
                let scalar = match self.common_type(args, scalar_of)?.scalar() {
                    Some(Scalar::AbstractInt) => Scalar::AbstractFloat,
                    Some(scalar) if scalar.is_float() => scalar,
                    _ => Scalar::F32,
                };
                Type::matrix(scalar, columns.into(), rows.into())
            }
            TypeName::Array if !args.is_empty() => {
                let element = self.common_type(args, |ty| ty)?;
                self.array(element, args[0].span, Count::Fixed(args.len() as u32), span)?
            }
            _ => fail!(
                InvalidConstructor,
                span,
                "the type of {} cannot be inferred",
                self.quote(span)
            ),
        })
    }

    /// The type that the `part` of each operand's type converts to.
    pub(crate) fn common_type(
        &self,
        operands: &[Operand],
        part: impl Fn(Type) -> Type,
    ) -> Fallible<Type> {
        let Some(mut decider) = operands.first() else { return Ok(Type::ABSTRACT_INT) };
        let mut common = part(decider.ty);
        for operand in &operands[1..] {
            match overload::common(&self.module.types, common, part(operand.ty)) {
                Some(same) if same == common => {}
                Some(wider) => (common, decider) = (wider, operand),
                None => {
                    let shaped = common.scalar().filter(|_| part(operand.ty) != operand.ty);
                    let expected = shaped.map_or(common, |scalar| operand.ty.with_scalar(scalar));
                    let reason = format!("because this is {}", self.spell(decider.ty));
                    fail!(self.mismatch(operand, expected).label(decider.span, reason));
                }
            }
        }
        Ok(common)
    }
}

/// Whether a constructor of `to`, which is made of `scalar`, takes a lone `from` as a conversion.
#[inline]
fn converts_explicitly(from: Type, scalar: Scalar, to: Type) -> bool {
    from.scalar().is_some() && !to.is_atomic() && from.with_scalar(scalar) == to
}
