//! Where each attribute may stand, and what its arguments must be.

mod filters;
mod io;

pub(crate) use filters::Filters;
pub(crate) use io::{IO_ATTRIBUTES, check_clip_distances, check_location_type};
pub use io::{builtin_value_extension, builtin_value_type};

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Operand, Phase};
use tinct_ir::{AttributeName, Diagnostic, Span};
use tinct_syntax::tree::{Arguments, Attribute, Run};

/// The attributes of one thing.
#[derive(Clone, Copy)]
pub(crate) struct Attributes<'a>(&'a [Attribute]);

impl<'a> Attributes<'a> {
    #[inline]
    pub(crate) fn get(self, name: AttributeName) -> Option<&'a Attribute> {
        self.0.iter().find(|attribute| attribute.name == name)
    }

    pub(crate) fn iter(self) -> std::slice::Iter<'a, Attribute> {
        self.0.iter()
    }
}

/// The set of these attributes, one bit each.
pub(crate) const fn set_of(mut names: &[AttributeName]) -> u32 {
    let mut set = 0;
    while let [first, rest @ ..] = names {
        set |= 1 << *first as u32;
        names = rest;
    }
    set
}

impl<'a> Checker<'a> {
    /// Reports those of the attributes of `what` that are repeated, or not in the `allowed` set.
    #[inline]
    pub(crate) fn attributes(
        &mut self,
        run: Run<Attribute>,
        allowed: u32,
        what: &str,
    ) -> Attributes<'a> {
        let attributes = Attributes(&self.tree[run]);
        let mut open = allowed;
        for attribute in attributes.iter() {
            let bit = set_of(&[attribute.name]);
            if open & bit == 0 {
                self.report(misplaced(attribute, attributes, allowed & bit != 0, what));
            }
            if attribute.name != AttributeName::Diagnostic {
                open &= !bit;
            }
        }
        attributes
    }

    /// The value of the one argument that an attribute takes.
    pub(crate) fn argument(&mut self, attribute: &Attribute) -> Fallible<Operand> {
        match attribute.arguments {
            Arguments::One(argument) => self.expression(argument),
            _ => unreachable!("the parser gives `@{}` one argument", attribute.name),
        }
    }

    /// The argument of the attribute with this name, if it is there: a constant, and not negative.
    #[inline]
    pub(crate) fn number_in(
        &mut self,
        attributes: Attributes,
        name: AttributeName,
    ) -> Fallible<Option<(u32, Span)>> {
        attributes
            .get(name)
            .map(|attribute| Ok((self.natural_argument(attribute)?, attribute.span)))
            .transpose()
    }

    fn natural_argument(&mut self, attribute: &Attribute) -> Fallible<u32> {
        let mut value = self.argument(attribute)?;
        self.integer(&mut value, Phase::Const, "this attribute's argument")?;
        match value.integer().map(u32::try_from) {
            Some(Ok(number)) => Ok(number),
            _ => fail!(
                InvalidAttribute,
                value.span,
                "the argument of `@{}` cannot be negative",
                attribute.name
            ),
        }
    }
}

#[cold]
fn misplaced(attribute: &Attribute, all: Attributes, is_repeat: bool, what: &str) -> Diagnostic {
    let Attribute { name, span, .. } = *attribute;
    match all.get(name).filter(|_| is_repeat) {
        Some(first) => error!(InvalidAttribute, span, "`@{name}` is given twice")
            .label(first.span, "first given here"),
        None => error!(InvalidAttribute, span, "`@{name}` cannot be applied to {what}").fix(
            "remove it",
            span,
            "",
        ),
    }
}
