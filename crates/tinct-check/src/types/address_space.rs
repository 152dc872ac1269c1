//! Which types each address space can hold.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand};
use tinct_ir::AddressSpace::{self, *};
use tinct_ir::{
    Access, Count, Diagnostic, LanguageFeature, Member, Span, Traits, Type, TypeKind, Types,
};
use tinct_syntax::limits;

/// A rule that holds for a type only if it does for every type inside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum DeepRule {
    /// No array is longer than `limits::ARRAY_ELEMENTS`.
    ShortArrays,
    /// The 16-byte alignments that `uniform_buffer_standard_layout` lifts.
    UniformLayout,
}

impl Checker<'_> {
    /// The enumerants in the template list of a `var` or a `ptr`.
    pub(crate) fn space_and_access(
        &self,
        space: &Operand,
        access: Option<&Operand>,
    ) -> Fallible<(AddressSpace, Access)> {
        let Kind::AddressSpace(space) = space.kind else {
            fail!(self.wrong_kind(space, "an address space"))
        };
        let Some(access) = access else {
            let is_writable = matches!(space, Function | Private | Workgroup);
            return Ok((space, if is_writable { Access::ReadWrite } else { Access::Read }));
        };
        match access.kind {
            Kind::Access(_) if space != Storage => {
                fail!(
                    InvalidAddressSpace,
                    access.span,
                    "only `storage` takes an access mode, not `{space}`"
                )
            }
            Kind::Access(Access::Write) => {
                let error = error!(
                    InvalidAddressSpace,
                    access.span, "a storage buffer cannot be write-only"
                );
                fail!(error.fix("allow both", access.span, "read_write"))
            }
            Kind::Access(mode) => Ok((space, mode)),
            _ => fail!(self.wrong_kind(access, "an access mode")),
        }
    }

    /// Fails unless a variable could be declared that has this pointer type.
    #[inline(always)]
    pub(crate) fn check_variable(&mut self, pointer: Type, span: Span) -> Fallible {
        // Function memory takes any value, and most variables are a scalar or a vector there.
        if pointer.pointee().lanes() != 0 && pointer.space() == Some(Function) {
            return Ok(());
        }
        let is_runtime_sized =
            self.module.types.traits(pointer.pointee()).contains(Traits::RUNTIME_SIZED);
        let reason = "only a `storage` variable can be sized at run time";
        ensure!(
            !is_runtime_sized || pointer.space() == Some(Storage),
            self.misplaced(pointer, span, reason)
        );
        self.check_view(pointer, span)
    }

    /// Fails unless a variable or a view of a buffer could have this pointer type.
    pub(crate) fn check_view(&mut self, pointer: Type, span: Span) -> Fallible {
        let (ty, space) = (pointer.pointee(), pointer.space().unwrap_or(Function));
        if let Some(reason) = objection(&self.module.types, ty, space, pointer.access()) {
            fail!(self.misplaced(pointer, span, reason));
        }
        if space == Storage {
            return Ok(());
        }
        if self.module.types.traits(ty).contains(Traits::RUNTIME_SIZED) {
            self.require_feature(LanguageFeature::BufferView, span);
        }
        if space == Uniform
            && !self.features.allows_feature(LanguageFeature::UniformBufferStandardLayout)
        {
            self.check_deeply(ty, DeepRule::UniformLayout, span)?;
        }
        self.check_array_lengths(ty, span)
    }

    #[cold]
    fn misplaced(&self, pointer: Type, span: Span, reason: &str) -> Diagnostic {
        let (ty, space) = (self.spell(pointer.pointee()), pointer.space().unwrap_or(Function));
        let access = if space == Storage {
            format!(" with `{}` access", pointer.access())
        } else {
            String::new()
        };
        error!(InvalidAddressSpace, span, "{ty} cannot be in the `{space}` address space{access}")
            .note(reason)
    }

    /// Applies the limit on arrays to the type of a value, or of memory other than `storage`.
    #[inline]
    pub(crate) fn check_array_lengths(&mut self, ty: Type, span: Span) -> Fallible {
        if !ty.is_tabled() || self.module.types.facts(ty).size <= limits::ARRAY_ELEMENTS {
            return Ok(());
        }
        self.check_deeply(ty, DeepRule::ShortArrays, span)
    }

    /// Recurses no deeper than `limits::TYPE_DEPTH`, and looks at each type once.
    fn check_deeply(&mut self, ty: Type, rule: DeepRule, span: Span) -> Fallible {
        if !self.module.types.is_aggregate(ty) || self.obedient.contains(&(ty, rule)) {
            return Ok(());
        }
        match rule {
            DeepRule::ShortArrays => self.check_length(ty, span)?,
            DeepRule::UniformLayout => self.check_uniform_layout(ty, span)?,
        }
        let components =
            self.module.types.structure(ty).map_or(1, |structure| structure.members.len());
        for index in 0..components as u32 {
            self.check_deeply(self.module.types.component(ty, index), rule, span)?;
        }
        self.obedient.insert((ty, rule));
        Ok(())
    }

    fn check_length(&self, ty: Type, span: Span) -> Fallible {
        let limit = limits::ARRAY_ELEMENTS;
        match self.module.types.elements(ty) {
            Some((_, Count::Fixed(count))) if count > limit => {
                fail!(
                    LimitExceeded,
                    span,
                    "outside `storage`, an array may have at most {limit} elements, not {count}"
                )
            }
            _ => Ok(()),
        }
    }

    fn check_uniform_layout(&self, ty: Type, span: Span) -> Fallible {
        let types = &self.module.types;
        let error = |message: String| {
            error!(InvalidLayout, span, "in a uniform buffer, {message}")
                .note("`uniform_buffer_standard_layout` lifts this rule, but is not available here")
        };
        let Some(structure) = types.structure(ty) else {
            let stride = types.offset(ty, 1);
            let message = || {
                format!(
                    "the elements of {} must be a multiple of 16 bytes apart, not {stride}",
                    self.spell(ty)
                )
            };
            ensure!(stride.is_multiple_of(16), error(message()));
            return Ok(());
        };
        let mut earliest = 0;
        for &Member { ty, offset, span: name, .. } in &structure.members {
            if offset < earliest || (types.is_aggregate(ty) && offset % 16 != 0) {
                let (member, needed) =
                    (self.text(name), offset.saturating_add(15).max(earliest) / 16 * 16);
                let error = error(format!("`{member}` cannot start at offset {offset}"));
                fail!(error.label(name, format!("`@align(16)` would move it to {needed}")));
            }
            if types.structure(ty).is_some() {
                earliest = offset.saturating_add(types.facts(ty).size.saturating_add(15) / 16 * 16);
            }
        }
        Ok(())
    }
}

/// Why memory of this space and access cannot hold a `ty`, if it cannot.
#[inline]
pub(crate) fn objection(
    types: &Types,
    ty: Type,
    space: AddressSpace,
    access: Access,
) -> Option<&'static str> {
    let traits = types.traits(ty);
    let is_private = matches!(space, Function | Private);
    if is_private && traits.contains(Traits::CONSTRUCTIBLE) {
        return None;
    }
    let is_buffer = matches!(types.kind(ty), TypeKind::Buffer(_));
    Some(match space {
        _ if traits.contains(Traits::HANDLE) => {
            "a texture or sampler is a module-scope `var` with no address space"
        }
        Function | Private | Immediate if is_buffer => {
            "a buffer can only be in `storage`, `uniform` or `workgroup`"
        }
        _ if traits.contains(Traits::HAS_ATOMIC) && (is_private || access == Access::Read) => {
            "atomics can only be in `workgroup`, or in `storage` with `read_write`"
        }
        Workgroup => return None,
        _ if traits.contains(Traits::OVERRIDE_SIZED) => {
            "only a `workgroup` variable can be sized by an `override`"
        }
        Function | Private => "only a `storage` variable can be sized at run time",
        _ if !traits.contains(Traits::HOST_SHAREABLE) => {
            "`bool` has no layout that the host could share; use `u32`"
        }
        Immediate if traits.contains(Traits::HAS_ARRAY) => "immediate data cannot hold an array",
        _ => return None,
    })
}
