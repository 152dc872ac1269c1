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
use tinct_syntax::tree::{Arguments, Attribute, Node, NodeKind, Run};

/// The attributes of one thing.
#[derive(Clone, Copy)]
pub(crate) struct Attributes<'a> {
    list: &'a [Attribute],
    /// The [set](set_of) of their names.
    names: u32,
}

impl<'a> Attributes<'a> {
    const NONE: Self = Attributes { list: &[], names: 0 };

    #[inline]
    pub(crate) fn has(self, name: AttributeName) -> bool {
        self.names >> name as u32 & 1 != 0
    }

    #[inline]
    pub(crate) fn get(self, name: AttributeName) -> Option<&'a Attribute> {
        if self.has(name) {
            self.list.iter().find(|attribute| attribute.name == name)
        } else {
            None
        }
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
    #[inline(always)]
    pub(crate) fn attributes(
        &mut self,
        run: Run<Attribute>,
        allowed: u32,
        what: &str,
    ) -> Attributes<'a> {
        if run.is_empty() {
            return Attributes::NONE;
        }
        let (list, mut names, mut repeated) = (&self.tree[run], 0, 0);
        for attribute in list {
            repeated |= names & set_of(&[attribute.name]);
            names |= set_of(&[attribute.name]);
        }
        if repeated | (names & !allowed) != 0 {
            self.report_misplaced(Attributes { list, names }, allowed, what);
        }
        Attributes { list, names }
    }

    #[cold]
    fn report_misplaced(&mut self, attributes: Attributes, allowed: u32, what: &str) {
        let mut open = allowed;
        for attribute in attributes.list {
            let bit = set_of(&[attribute.name]);
            if open & bit == 0 {
                self.report(misplaced(attribute, attributes, allowed & bit != 0, what));
            }
            if attribute.name != AttributeName::Diagnostic {
                open &= !bit;
            }
        }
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

    #[inline]
    fn natural_argument(&mut self, attribute: &Attribute) -> Fallible<u32> {
        if let Arguments::One(argument) = attribute.arguments
            && let [Node { kind: NodeKind::Digit(digit), .. }] = self.tree[argument]
            && self.is_undisturbed()
        {
            return Ok(digit.into());
        }
        self.evaluate_natural(attribute)
    }

    #[inline(never)]
    fn evaluate_natural(&mut self, attribute: &Attribute) -> Fallible<u32> {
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
