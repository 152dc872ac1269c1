//! The state of the walk, and the few things that every rule does with it.

use crate::attributes::Filters;
use crate::expressions::Guards;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand};
use crate::record::Notes;
use crate::scope::{Origin, Scopes};
use crate::statements::Flow;
use crate::types::DeepRule;
use crate::{Features, error_count};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};
use smallvec::SmallVec;
use tinct_ir::{
    Body, Const, ConstKind, Diagnostic, Extension, Inst, LanguageFeature, List, Module,
};
use tinct_ir::{Op, Severity, Span, Type, Value};
use tinct_syntax::tree::Name;
use tinct_syntax::{Symbol, Tree, limits};

pub(crate) struct Checker<'a> {
    pub(crate) tree: &'a Tree<'a>,
    pub(crate) features: Features,
    pub(crate) module: &'a mut Module,
    pub(crate) scopes: Scopes,
    /// By function id, whether it is `@must_use`.
    pub(crate) must_use: SmallVec<[bool; 16]>,
    /// The index and the type of each member of each declared structure.
    pub(crate) members: HashMap<(Type, Symbol), (u32, Type)>,
    /// Structures with a member that is both a built-in value and a location, and that member.
    pub(crate) ambiguous_io: HashMap<Type, Span>,
    pub(crate) override_ids: HashMap<u16, Span>,
    /// What each abstract array has been converted to, or `None` if its values did not fit.
    pub(crate) conversions: HashMap<(Const, Type), Option<Const>>,
    /// Types known to obey a rule at every depth.
    pub(crate) obedient: HashSet<(Type, DeepRule)>,
    pub(crate) filters: Filters,

    /// The code of the function being checked. At module scope, only errors put anything here.
    pub(crate) body: Body,
    pub(crate) flow: Flow,
    pub(crate) guards: Guards,
    /// The operands of the expression being checked, and then its result.
    pub(crate) operands: Vec<Operand>,
    /// Whether the latest call may not stand as a statement.
    pub(crate) call_must_be_used: bool,
    pub(crate) is_in_damaged_function: bool,
    /// What an editor wants to know, if one has asked.
    pub(crate) notes: Option<Box<Notes>>,

    diagnostics: &'a mut Vec<Diagnostic>,
    errors: usize,
}

impl<'a> Checker<'a> {
    #[inline(always)]
    pub(crate) fn new(
        tree: &'a Tree<'a>,
        module: &'a mut Module,
        features: &Features,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        module.constants.reserve(tree.token_count.isqrt());
        let hasher = DefaultHashBuilder::default();
        Checker {
            tree,
            features: *features,
            module,
            scopes: Scopes::new(tree.symbols.iter().len(), tree.declarations.len()),
            must_use: SmallVec::new(),
            members: HashMap::with_hasher(hasher.clone()),
            ambiguous_io: HashMap::with_hasher(hasher.clone()),
            override_ids: HashMap::with_hasher(hasher.clone()),
            conversions: HashMap::with_hasher(hasher.clone()),
            obedient: HashSet::with_hasher(hasher),
            filters: Filters::DEFAULT,
            body: Body::default(),
            flow: Flow::default(),
            guards: Guards::default(),
            operands: Vec::with_capacity(16),
            call_must_be_used: false,
            is_in_damaged_function: false,
            notes: None,
            errors: error_count(diagnostics),
            diagnostics,
        }
    }

    /// Fills the module, and says whether that went without an error.
    #[inline]
    pub(crate) fn run(&mut self) -> bool {
        self.directives();
        self.declarations();
        self.errors == 0
    }

    #[cold]
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if self.is_unwanted(&diagnostic) {
            let has_had_enough = self.notes.as_mut().is_some_and(|notes| notes.count_unheard());
            self.errors = if has_had_enough { limits::ERRORS } else { self.errors.max(1) };
            return;
        }
        let is_error = diagnostic.severity == Severity::Error;
        let so_far = if is_error { self.errors } else { self.diagnostics.len() };
        if so_far < limits::ERRORS {
            self.diagnostics.push(diagnostic);
            self.errors += usize::from(is_error);
        }
    }

    /// Reports a failure, so that checking can go on.
    #[inline(always)]
    pub(crate) fn recover<T>(&mut self, result: Fallible<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(Failure::New(error)) => self.report(error),
            Err(Failure::Consequence) => {}
        }
        None
    }

    /// Whether there has been no error, and no editor is taking notes.
    #[inline]
    pub(crate) fn is_undisturbed(&self) -> bool {
        self.errors == 0 && self.notes.is_none()
    }

    /// Whether no further error would be shown.
    #[inline]
    pub(crate) fn has_given_up(&self) -> bool {
        self.errors >= limits::ERRORS
    }

    /// Adds an instruction to the function being checked.
    #[inline(always)]
    pub(crate) fn emit(&mut self, op: Op, ty: Type, span: Span) -> Value {
        if self.guards.any_unopened() {
            self.open_guards();
        }
        self.body.push(Inst { op, ty, span })
    }

    /// Adds an instruction that gives no value.
    #[inline(always)]
    pub(crate) fn perform(&mut self, op: Op, span: Span) {
        self.body.push(Inst { op, ty: Type::VOID, span });
    }

    #[inline(always)]
    pub(crate) fn lower(&mut self, operand: &Operand) -> Value {
        operand.lower(&mut self.module.constants)
    }

    #[inline]
    pub(crate) fn lower_list(&mut self, operands: &[Operand]) -> List {
        self.body.list(operands.iter().map(|operand| operand.lower(&mut self.module.constants)))
    }

    pub(crate) fn constant(&self, constant: Const, ty: Type, span: Span) -> Operand {
        match self.module.constants.kind(constant) {
            ConstKind::Number(number) => Operand::number(number, span),
            _ => Operand { kind: Kind::Constant(constant), ty, span },
        }
    }

    #[inline(always)]
    pub(crate) fn declare(&mut self, name: Name, origin: Origin, operand: Operand) {
        if self.notes.is_some() {
            self.note_declaration(name.span, operand);
        }
        if let Err(earlier) = self.scopes.declare(name, origin, operand) {
            self.report(self.redeclaration(name.span, earlier));
        }
    }

    /// Reports the first use of an extension that is not enabled.
    #[inline]
    pub(crate) fn require_extension(&mut self, extension: Extension, span: Span) {
        if !self.module.extensions.contains(&extension) {
            self.report(self.missing_extension(extension, span));
            self.module.extensions.push(extension);
        }
    }

    /// Reports the first use of a language feature that the embedder does not allow.
    #[inline]
    pub(crate) fn require_feature(&mut self, feature: LanguageFeature, span: Span) {
        if !self.features.allows_feature(feature) {
            let message = "which is not available here";
            self.report(error!(
                FeatureNotAllowed,
                span, "this needs the language feature `{feature}`, {message}"
            ));
            self.features = self.features.with_feature(feature, true);
        }
    }
}
