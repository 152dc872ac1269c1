use super::{Expression, Id, Name, Node, Run, Statement};
use crate::vocabulary::{
    AttributeName, BuiltinValue, DepthMode, Extension, FilterSeverity, Interpolation,
    LanguageFeature, Sampling,
};
use crate::{Span, Symbol};

/// One item of a directive: `enable a, b;` is two.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DirectiveKind {
    Enable(Extension),
    Requires(LanguageFeature),
    Diagnostic(Filter),
    /// Text that starts as a directive does, but is none.
    Error,
}

/// The arguments of `diagnostic`.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub severity: FilterSeverity,
    /// The `a` of a rule named `a.b`.
    pub namespace: Option<Symbol>,
    pub rule: Name,
}

/// A declaration or an assertion at module scope.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub name: Option<Name>,
    pub attributes: Run<Attribute>,
    /// The nodes of all the expressions in it, and so every name that it mentions.
    pub nodes: Run<Node>,
    /// The name in front of each call in it.
    pub callees: Run<Name>,
    pub span: Span,
    pub damage: Damage,
}

/// How much of a declaration its syntax errors put in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    None,
    /// Some statements of a function, whose header and braces are sound.
    Statements,
    Whole,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclarationKind {
    Variable(Id<Variable>),
    Alias(Expression),
    Struct(Run<Field>),
    Function(Function),
    ConstAssert(Expression),
    /// Text that is no declaration.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub parameters: Run<Field>,
    pub result_attributes: Run<Attribute>,
    pub result: Option<Expression>,
    /// One `Block`, and all that is inside it.
    pub body: Run<Statement>,
}

/// A member of a structure or a parameter of a function.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub attributes: Run<Attribute>,
    pub name: Name,
    pub ty: Expression,
}

/// A `var`, `let`, `const` or `override`, at any scope.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub kind: VariableKind,
    pub keyword: Span,
    pub address_space: Option<Expression>,
    pub access: Option<Expression>,
    pub name: Name,
    pub ty: Option<Expression>,
    pub initializer: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Var,
    Let,
    Const,
    Override,
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: AttributeName,
    pub arguments: Arguments,
    pub span: Span,
}

/// The arguments of an attribute, in the form that its name calls for.
#[derive(Clone, Copy, Debug)]
pub enum Arguments {
    None,
    One(Expression),
    WorkgroupSize([Option<Expression>; 3]),
    Builtin(BuiltinValue, Option<DepthMode>),
    Interpolate(Interpolation, Option<Sampling>),
    Diagnostic(Filter),
}
