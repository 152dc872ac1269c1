//! Diagnostic filters.

use super::{Attributes, set_of};
use crate::advice::did_you_mean;
use crate::checker::Checker;
use hashbrown::HashMap;
use tinct_ir::eval::Operation;
use tinct_ir::{AttributeName, Code, Diagnostic, Family, FilterSeverity, Severity, Span};
use tinct_syntax::tree::{Arguments, Attribute, Filter, Run};

const DERIVATIVE_RULE: &str = "derivative_uniformity";
const SUBGROUP_RULE: &str = "subgroup_uniformity";

/// The severity that each rule has at some place in the source. `None` is `off`.
#[derive(Clone, Copy)]
pub(crate) struct Filters {
    derivative_uniformity: Option<Severity>,
    subgroup_uniformity: Option<Severity>,
    pub(crate) unreachable_code: Option<Severity>,
}

impl Filters {
    pub(crate) const DEFAULT: Filters = Filters {
        derivative_uniformity: Some(Severity::Error),
        subgroup_uniformity: Some(Severity::Error),
        unreachable_code: Some(Severity::Warning),
    };

    /// The severity of a uniformity failure of this operation, if a filter could apply to it.
    #[inline]
    pub(crate) fn severity_for(&self, operation: Operation) -> Option<Severity> {
        match operation {
            Operation::Builtin(builtin) if builtin.takes_derivatives() => {
                self.derivative_uniformity
            }
            Operation::Builtin(builtin) if builtin.family() == Family::Subgroup => {
                self.subgroup_uniformity
            }
            _ => None,
        }
    }
}

impl Checker<'_> {
    /// Applies the attributes of a statement or block. Returns the filters to restore after it.
    #[inline(always)]
    pub(crate) fn enter_filters(&mut self, attributes: Run<Attribute>) -> Filters {
        let enclosing = self.filters;
        if !attributes.is_empty() {
            self.statement_attributes(attributes);
        }
        enclosing
    }

    #[cold]
    fn statement_attributes(&mut self, attributes: Run<Attribute>) {
        let attributes =
            self.attributes(attributes, set_of(&[AttributeName::Diagnostic]), "a statement");
        self.filter_attributes(attributes);
    }

    #[cold]
    pub(crate) fn filter_attributes(&mut self, attributes: Attributes) {
        let filters = attributes.list.iter().filter_map(|attribute| match attribute.arguments {
            Arguments::Diagnostic(filter) => Some((filter, attribute.span)),
            _ => None,
        });
        self.apply_filters(filters, false);
    }

    /// Applies filters that cover the same range. Only directives may repeat one.
    pub(crate) fn apply_filters(
        &mut self,
        filters: impl Iterator<Item = (Filter, Span)>,
        may_repeat: bool,
    ) {
        let mut seen = HashMap::new();
        for (filter, span) in filters {
            match seen.insert((filter.namespace, filter.rule.symbol), (filter.severity, span)) {
                Some((severity, _)) if may_repeat && severity == filter.severity => {}
                Some((_, earlier)) => {
                    let error = error!(
                        ConflictingFilters,
                        span,
                        "`{}` already has a filter here",
                        self.text(filter.rule.span)
                    );
                    self.report(error.label(earlier, "the other filter"));
                }
                None => self.apply_filter(filter),
            }
        }
    }

    fn apply_filter(&mut self, filter: Filter) {
        let severity = match filter.severity {
            FilterSeverity::Error => Some(Severity::Error),
            FilterSeverity::Warning => Some(Severity::Warning),
            FilterSeverity::Info => Some(Severity::Note),
            FilterSeverity::Off => None,
        };
        let namespace = filter.namespace.map(|symbol| self.tree.symbols.text(symbol));
        match (namespace, self.text(filter.rule.span)) {
            (None, DERIVATIVE_RULE) => self.filters.derivative_uniformity = severity,
            (None, SUBGROUP_RULE) => self.filters.subgroup_uniformity = severity,
            (Some("chromium" | "tinct"), "unreachable_code") => {
                self.filters.unreachable_code = severity
            }
            // Another implementation's rule.
            (Some(_), _) => {}
            (None, rule) => {
                let message = format!("unknown diagnostic rule `{rule}`");
                let warning = Diagnostic::new(
                    Severity::Warning,
                    Code::UnknownDiagnosticRule,
                    filter.rule.span,
                    message,
                );
                self.report(did_you_mean(warning, rule, [DERIVATIVE_RULE, SUBGROUP_RULE]));
            }
        }
    }
}
