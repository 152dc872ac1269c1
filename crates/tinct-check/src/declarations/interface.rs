//! The inputs and the outputs of an entry point, each taken as a whole.

use crate::attributes::Attributes;
use crate::checker::Checker;
use crate::failure::Fallible;
use smallvec::SmallVec;
use tinct_ir::{AttributeName, BuiltinValue, Io, Span, Stage, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Input,
    Output,
}

pub(super) type Locations = SmallVec<[((u32, Option<u8>), Span); 8]>;

pub(super) struct Interface {
    stage: Stage,
    direction: Direction,
    /// One bit for each that is taken.
    builtins: u32,
    /// Each location or blend source, and who has it.
    locations: Locations,
    has_errors: bool,
}

impl Interface {
    pub(super) fn new(stage: Stage, direction: Direction) -> Interface {
        Interface { stage, direction, builtins: 0, locations: SmallVec::new(), has_errors: false }
    }

    /// Whether these are a vertex shader's outputs, and the position is surely not among them.
    pub(super) fn lacks_position(&self) -> bool {
        self.stage == Stage::Vertex
            && !self.has_errors
            && self.builtins & 1 << BuiltinValue::Position as u32 == 0
    }

    pub(super) fn check_locations(&mut self) -> Fallible {
        check_distinct(&mut self.locations)
    }

    fn describe(&self) -> String {
        let direction = if self.direction == Direction::Input { "an input" } else { "an output" };
        format!("{direction} of a {} shader", self.stage)
    }

    pub(super) fn add(&mut self, io: Io, ty: Type, span: Span) -> Fallible {
        let place = (self.stage, self.direction);
        match io {
            Io::None => {
                fail!(InvalidInterface, span, "{} needs `@location` or `@builtin`", self.describe())
            }
            Io::Builtin { value, .. } => {
                ensure!(
                    is_available(value, place),
                    InvalidInterface,
                    span,
                    "`{value}` cannot be {}",
                    self.describe()
                );
                ensure!(
                    self.builtins & 1 << value as u32 == 0,
                    InvalidInterface,
                    span,
                    "`@builtin({value})` is used twice"
                );
                self.builtins |= 1 << value as u32;
            }
            Io::Location { index, interpolation, blend_src, .. } => {
                ensure!(
                    self.stage != Stage::Compute,
                    InvalidInterface,
                    span,
                    "a compute shader has no `@location` inputs"
                );
                let may_blend =
                    blend_src.is_none() || place == (Stage::Fragment, Direction::Output);
                ensure!(
                    may_blend,
                    InvalidInterface,
                    span,
                    "{} cannot have `@blend_src`",
                    self.describe()
                );
                let is_interpolated = matches!(
                    place,
                    (Stage::Vertex, Direction::Output) | (Stage::Fragment, Direction::Input)
                );
                if is_interpolated && ty.is_integer() && interpolation.is_none() {
                    let error = error!(
                        InvalidInterface,
                        span,
                        "an integer that is {} must be flat",
                        self.describe()
                    );
                    fail!(error.fix(
                        "add the attribute",
                        Span::new(span.start, span.start),
                        "@interpolate(flat) "
                    ));
                }
                self.locations.push(((index, blend_src), span));
            }
        }
        Ok(())
    }
}

fn is_available(value: BuiltinValue, place: (Stage, Direction)) -> bool {
    use BuiltinValue::*;
    use Direction::{Input, Output};
    use Stage::{Compute, Fragment, Vertex};
    match value {
        VertexIndex | InstanceIndex => place == (Vertex, Input),
        ClipDistances => place == (Vertex, Output),
        Position => matches!(place, (Vertex, Output) | (Fragment, Input)),
        FrontFacing | PrimitiveIndex | SampleIndex => place == (Fragment, Input),
        FragDepth => place == (Fragment, Output),
        SampleMask => place.0 == Fragment,
        SubgroupInvocationId | SubgroupSize => matches!(place, (Compute | Fragment, Input)),
        LocalInvocationId
        | LocalInvocationIndex
        | GlobalInvocationId
        | GlobalInvocationIndex
        | WorkgroupId
        | WorkgroupIndex
        | NumWorkgroups
        | SubgroupId
        | NumSubgroups => place == (Compute, Input),
    }
}

/// Fails if two of the locations are the same. They nearly always come sorted already.
pub(super) fn check_distinct(locations: &mut Locations) -> Fallible {
    if locations.is_sorted_by(|a, b| a.0 < b.0) {
        return Ok(());
    }
    locations.sort_by_key(|&(slot, _)| slot);
    match locations.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(&[((index, _), first), (_, second)]) => {
            let error = error!(InvalidInterface, second, "`@location({index})` is used twice");
            fail!(error.label(first, "first used here"))
        }
        _ => Ok(()),
    }
}

impl Checker<'_> {
    /// Adds a parameter or a result, or its members if it is a structure.
    pub(super) fn join_interface(
        &mut self,
        interface: &mut Interface,
        attributes: Attributes,
        ty: Type,
        span: Span,
    ) -> Fallible<Io> {
        let io = self.io(attributes, ty).and_then(|io| {
            let is_ambiguous = io.builtin().is_some() && attributes.has(AttributeName::Location);
            if let Some(&culprit) = self.ambiguous_io.get(&ty).or(is_ambiguous.then_some(&span)) {
                fail!(
                    InvalidInterface,
                    culprit,
                    "an input or output cannot have both `@location` and `@builtin`"
                );
            }
            match self.module.types.structure(ty) {
                Some(structure) => structure.members.iter().try_for_each(|member| {
                    let is_nested = self.module.types.structure(member.ty).is_some();
                    ensure!(
                        !is_nested,
                        InvalidInterface,
                        member.span,
                        "the inputs and outputs of an entry point cannot nest structures"
                    );
                    interface.add(member.io, member.ty, member.span)
                })?,
                None => interface.add(io, ty, span)?,
            }
            Ok(io)
        });
        interface.has_errors |= io.is_err();
        io
    }
}
