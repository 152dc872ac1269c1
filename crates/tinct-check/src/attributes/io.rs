//! The attributes of one input or output, as far as they can be judged without its entry point.

use super::{Attributes, set_of};
use crate::checker::Checker;
use crate::failure::Fallible;
use tinct_ir::AttributeName::{BlendSrc, Builtin, Interpolate, Invariant, Location};
use tinct_ir::{BuiltinValue, Count, DepthMode, Extension, Interpolation, Io, LanguageFeature};
use tinct_ir::{Module, Sampling, Scalar, Span, Type, TypeKind, Types};
use tinct_syntax::tree::Arguments;

/// Those that a parameter or a result may have. A member may have `@blend_src` too.
pub(crate) const IO_ATTRIBUTES: u32 = set_of(&[Builtin, Interpolate, Invariant, Location]);

const MAX_CLIP_DISTANCES: u32 = 8;

impl Checker<'_> {
    /// What these attributes make of a `ty`. A built-in value wins over a location.
    #[inline]
    pub(crate) fn io(&mut self, attributes: Attributes, ty: Type) -> Fallible<Io> {
        if attributes.list.is_empty() { Ok(Io::None) } else { self.attributed_io(attributes, ty) }
    }

    fn attributed_io(&mut self, attributes: Attributes, ty: Type) -> Fallible<Io> {
        let mut io = self.location(attributes, ty)?;
        let invariant = attributes.get(Invariant);
        if let Some(attribute) = attributes.get(Builtin)
            && let Arguments::Builtin(value, depth_mode) = attribute.arguments
        {
            self.check_builtin_value(value, depth_mode, ty, attribute.span)?;
            io = Io::Builtin { value, invariant: invariant.is_some(), depth_mode };
        }
        if let Some(invariant) = invariant {
            let is_position = io.builtin() == Some(BuiltinValue::Position);
            ensure!(
                is_position,
                InvalidAttribute,
                invariant.span,
                "`@invariant` needs `@builtin(position)`"
            );
        }
        Ok(io)
    }

    fn location(&mut self, attributes: Attributes, ty: Type) -> Fallible<Io> {
        let Some((index, span)) = self.number_in(attributes, Location)? else {
            return match attributes.get(Interpolate).or(attributes.get(BlendSrc)) {
                Some(orphan) => {
                    fail!(InvalidAttribute, orphan.span, "`@{}` needs `@location`", orphan.name)
                }
                None => Ok(Io::None),
            };
        };
        check_location_type(self.module, ty, span)?;
        let (mut interpolation, mut sampling, mut blend_src) = (None, None, None);
        if let Some(attribute) = attributes.get(Interpolate)
            && let Arguments::Interpolate(kind, how) = attribute.arguments
        {
            check_interpolation(kind, how, ty, attribute.span)?;
            (interpolation, sampling) = (Some(kind), how);
        }
        if let Some((source, span)) = self.number_in(attributes, BlendSrc)? {
            self.require_extension(Extension::DualSourceBlending, span);
            ensure!(
                source <= 1,
                InvalidAttribute,
                span,
                "the argument of `@blend_src` must be 0 or 1"
            );
            blend_src = Some(source as u8);
        }
        Ok(Io::Location { index, interpolation, sampling, blend_src })
    }

    fn check_builtin_value(
        &mut self,
        value: BuiltinValue,
        depth_mode: Option<DepthMode>,
        ty: Type,
        span: Span,
    ) -> Fallible {
        use BuiltinValue::*;
        if let Some(extension) = builtin_value_extension(value) {
            self.require_extension(extension, span);
        }
        match value {
            GlobalInvocationIndex | WorkgroupIndex => {
                self.require_feature(LanguageFeature::LinearIndexing, span)
            }
            SubgroupId | NumSubgroups => self.require_feature(LanguageFeature::SubgroupId, span),
            _ => {}
        }
        if depth_mode.is_some() {
            ensure!(
                value == FragDepth,
                InvalidAttribute,
                span,
                "only `frag_depth` takes a depth mode"
            );
            self.require_feature(LanguageFeature::FragmentDepth, span);
        }
        if value == ClipDistances {
            return check_clip_distances(&self.module.types, ty, span);
        }
        let expected = builtin_value_type(value);
        ensure!(
            ty == expected,
            InvalidInterface,
            span,
            "`{value}` must be {}, not {}",
            self.spell(expected),
            self.spell(ty)
        );
        Ok(())
    }
}

fn check_interpolation(
    kind: Interpolation,
    sampling: Option<Sampling>,
    ty: Type,
    span: Span,
) -> Fallible {
    let is_flat = kind == Interpolation::Flat;
    if !is_flat && ty.is_integer() {
        fail!(error!(InvalidInterface, span, "integers cannot be interpolated").fix(
            "make it flat",
            span,
            "@interpolate(flat)"
        ));
    }
    match sampling {
        Some(sampling) if matches!(sampling, Sampling::First | Sampling::Either) != is_flat => {
            let allowed =
                if is_flat { "`first` or `either`" } else { "`center`, `centroid` or `sample`" };
            fail!(
                InvalidAttribute,
                span,
                "`{kind}` interpolation takes {allowed}, not `{sampling}`"
            )
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_location_type(module: &Module, ty: Type, span: Span) -> Fallible {
    let is_numeric = ty.lanes() != 0 && ty.scalar() != Some(Scalar::Bool);
    ensure!(
        is_numeric,
        InvalidInterface,
        span,
        "a location holds a numeric scalar or vector, not `{}`",
        module.spell(ty)
    );
    Ok(())
}

pub(crate) fn check_clip_distances(types: &Types, ty: Type, span: Span) -> Fallible {
    let fits = matches!(
        types.kind(ty),
        TypeKind::Array { element: Type::F32, count: Count::Fixed(..=MAX_CLIP_DISTANCES) }
    );
    ensure!(
        fits,
        InvalidInterface,
        span,
        "`clip_distances` must be an array of at most {MAX_CLIP_DISTANCES} `f32`s"
    );
    Ok(())
}

/// The type of a built-in value. `clip_distances` is an array of these.
pub fn builtin_value_type(value: BuiltinValue) -> Type {
    use BuiltinValue::*;
    match value {
        Position => Type::vector(Scalar::F32, 4),
        FrontFacing => Type::BOOL,
        FragDepth | ClipDistances => Type::F32,
        LocalInvocationId | GlobalInvocationId | WorkgroupId | NumWorkgroups => {
            Type::vector(Scalar::U32, 3)
        }
        _ => Type::U32,
    }
}

/// What must be enabled for a built-in value.
pub fn builtin_value_extension(value: BuiltinValue) -> Option<Extension> {
    use BuiltinValue::*;
    match value {
        ClipDistances => Some(Extension::ClipDistances),
        PrimitiveIndex => Some(Extension::PrimitiveIndex),
        SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups => {
            Some(Extension::Subgroups)
        }
        _ => None,
    }
}
