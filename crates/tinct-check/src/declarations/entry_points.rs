//! The attributes that make a function an entry point.

use crate::attributes::{Attributes, set_of};
use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::Operand;
use tinct_ir::AttributeName::{self, Compute, Fragment, SubgroupSize, Vertex, WorkgroupSize};
use tinct_ir::{Entry, Extension, Number, Span, Stage, Value, overload};
use tinct_syntax::tree::{Arguments, Attribute, Expression};

pub(super) const ENTRY_ATTRIBUTES: u32 =
    set_of(&[Compute, Fragment, SubgroupSize, Vertex, WorkgroupSize]);

const STAGES: [(AttributeName, Stage); 3] =
    [(Vertex, Stage::Vertex), (Fragment, Stage::Fragment), (Compute, Stage::Compute)];

impl Checker<'_> {
    #[inline]
    pub(super) fn stage(&mut self, attributes: Attributes) -> Option<Stage> {
        let mut stages = STAGES.into_iter().filter(|&(name, _)| attributes.has(name));
        let (name, stage) = stages.next()?;
        if let Some((other, _)) = stages.next()
            && let Some((first, other)) = attributes.get(name).zip(attributes.get(other))
        {
            let error = error!(InvalidAttribute, other.span, "an entry point has only one stage");
            self.report(error.label(first.span, "the other stage"));
        }
        Some(stage)
    }

    pub(super) fn entry(
        &mut self,
        stage: Option<Stage>,
        attributes: Attributes,
        name: Span,
    ) -> Fallible<Option<Entry>> {
        let (workgroup, subgroup) = (attributes.get(WorkgroupSize), attributes.get(SubgroupSize));
        if stage != Some(Stage::Compute) {
            return match workgroup.or(subgroup) {
                Some(stray) => {
                    fail!(InvalidAttribute, stray.span, "`@{}` needs `@compute`", stray.name)
                }
                None => Ok(stage.map(|stage| Entry {
                    stage,
                    workgroup_size: None,
                    subgroup_size: None,
                })),
            };
        }
        let Some(&Attribute { arguments: Arguments::WorkgroupSize(sizes), span, .. }) = workgroup
        else {
            let end = attributes.get(Compute).map_or(name.start, |compute| compute.span.end);
            let error =
                error!(InvalidDeclaration, name, "a compute shader needs `@workgroup_size`");
            fail!(error.fix(
                "say how many invocations a workgroup has",
                Span::new(end, end),
                " @workgroup_size(64)"
            ))
        };
        let workgroup_size = Some(self.workgroup_size(sizes, span)?);
        let subgroup_size = subgroup.map(|attribute| self.subgroup_size(attribute)).transpose()?;
        Ok(Some(Entry { stage: Stage::Compute, workgroup_size, subgroup_size }))
    }

    fn workgroup_size(
        &mut self,
        arguments: [Option<Expression>; 3],
        span: Span,
    ) -> Fallible<[Value; 3]> {
        let (mut sizes, mut given) = ([Operand::number(Number::AbstractInt(1), span); 3], 0);
        while let Some(&Some(argument)) = arguments.get(given) {
            sizes[given] = self.expression(argument)?;
            given += 1;
        }
        let common = self.common_type(&sizes[..given], |ty| ty)?;
        let ty = overload::concretize(self.module, common);
        for size in &mut sizes {
            self.convert(size, ty)?;
            self.positive_integer(size, "a workgroup size")?;
        }
        let invocations = sizes.iter().filter_map(Operand::integer).fold(1, i64::saturating_mul);
        ensure!(
            invocations <= u32::MAX.into(),
            LimitExceeded,
            span,
            "a workgroup may have at most {} invocations",
            u32::MAX
        );
        Ok([0, 1, 2].map(|axis| self.lower(&sizes[axis])))
    }

    #[cold]
    fn subgroup_size(&mut self, attribute: &Attribute) -> Fallible<Value> {
        self.require_extension(Extension::SubgroupSizeControl, attribute.span);
        let mut size = self.argument(attribute)?;
        self.positive_integer(&mut size, "a subgroup size")?;
        let is_power_of_two = size.integer().is_none_or(|size| size.count_ones() == 1);
        ensure!(
            is_power_of_two,
            InvalidAttribute,
            size.span,
            "a subgroup size must be a power of two"
        );
        Ok(self.lower(&size))
    }
}
