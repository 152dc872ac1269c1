use super::interface::check_distinct;
use crate::attributes::{IO_ATTRIBUTES, set_of};
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use tinct_ir::AttributeName::{Align, BlendSrc, Builtin, Location, Size};
use tinct_ir::{Count, Io, Member, Name, Span, Traits, Type};
use tinct_syntax::limits;
use tinct_syntax::tree::{self, Field};

const MEMBER_ATTRIBUTES: u32 = IO_ATTRIBUTES | set_of(&[Align, BlendSrc, Size]);

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn structure(&mut self, name: tree::Name, fields: &[Field]) -> Fallible<Type> {
        let limit = limits::MEMBERS;
        ensure!(
            fields.len() <= limit,
            LimitExceeded,
            name.span,
            "a structure may have at most {limit} members"
        );
        let mut members = Vec::with_capacity(fields.len());
        let mut ambiguous = None;
        for (position, field) in fields.iter().enumerate() {
            let member = self.struct_member(field, position + 1 == fields.len(), &mut ambiguous);
            if let Some(member) = self.recover(member) {
                members.push(member);
            }
        }
        if members.len() < fields.len() {
            return Err(Failure::Consequence);
        }
        if members.iter().any(|member| matches!(member.io, Io::Location { .. })) {
            check_locations(&members)?;
        }
        let ty = self.module.types.add_struct(Name::at(name.span), members);
        let ty = self.within_limits(ty, name.span)?;
        let members = self.module.types.structure(ty).map_or(&[][..], |it| &it.members);
        let mut repeats = Vec::new();
        for ((index, field), member) in (0..).zip(fields).zip(members) {
            if let Some((earlier, _)) =
                self.members.insert((ty, field.name.symbol), (index, member.ty))
            {
                repeats.push((member.span, members[earlier as usize].span));
            }
        }
        for (repeat, earlier) in repeats {
            self.report(self.redeclaration(repeat, earlier));
        }
        if let Some(member) = ambiguous {
            self.ambiguous_io.insert(ty, member);
        }
        Ok(ty)
    }

    /// Sets `ambiguous` if the member is both a built-in value and a location.
    fn struct_member(
        &mut self,
        field: &Field,
        is_last: bool,
        ambiguous: &mut Option<Span>,
    ) -> Fallible<Member> {
        let attributes = self.attributes(field.attributes, MEMBER_ATTRIBUTES, "a member");
        let ty = self.type_specifier(field.ty)?;
        let facts = self.module.types.facts(ty);
        let is_tail =
            is_last && matches!(self.module.types.elements(ty), Some((_, Count::Runtime)));
        if !is_tail {
            let ends_early = !is_last && facts.traits.contains(Traits::RUNTIME_SIZED);
            let what =
                if ends_early { "followed by another member" } else { "a member of a structure" };
            self.check_nestable(ty, self.tree.span_of(field.ty), what)?;
        }
        let mut member =
            Member { span: field.name.span, ..Member::new(Name::at(field.name.span), ty) };
        if field.attributes.is_empty() {
            return Ok(member);
        }
        if let Some((align, span)) = self.number_in(attributes, Align)? {
            ensure!(
                align.is_power_of_two(),
                InvalidLayout,
                span,
                "an alignment must be a power of two, not {align}"
            );
            ensure!(
                align >= facts.align,
                InvalidLayout,
                span,
                "{} needs an alignment of at least {}",
                self.spell(ty),
                facts.align
            );
            member.align = Some(align);
        }
        if let Some((size, span)) = self.number_in(attributes, Size)? {
            ensure!(
                !is_tail,
                InvalidLayout,
                span,
                "`@size` cannot be applied to a runtime-sized array"
            );
            ensure!(
                size >= facts.size,
                InvalidLayout,
                span,
                "{} needs at least {} bytes",
                self.spell(ty),
                facts.size
            );
            member.size = Some(size);
        }
        member.io = self.io(attributes, ty)?;
        if attributes.has(Builtin) && attributes.has(Location) {
            *ambiguous = Some(member.span);
        }
        Ok(member)
    }
}

/// Locations are distinct, unless they are the two sources of dual-source blending.
pub(super) fn check_locations(members: &[Member]) -> Fallible {
    let located = members.iter().filter_map(|member| match member.io {
        Io::Location { index, blend_src, .. } => Some((member, index, blend_src)),
        _ => None,
    });
    if let Some((first, ..)) = located.clone().find(|(.., blend_src)| blend_src.is_some()) {
        let rule = "blending needs `@location(0)` twice, with `@blend_src` 0 and 1, and no other";
        let [(a, 0, Some(a_source)), (b, 0, Some(b_source))] = located.collect::<Vec<_>>()[..]
        else {
            fail!(InvalidInterface, first.span, "{rule}")
        };
        ensure!(a_source != b_source, InvalidInterface, b.span, "{rule}");
        let error =
            || error!(InvalidInterface, b.span, "both blend sources must have the same type");
        ensure!(a.ty == b.ty, error().label(a.span, "the other source"));
        Ok(())
    } else {
        check_distinct(
            &mut located.map(|(member, index, _)| ((index, None), member.span)).collect(),
        )
    }
}
