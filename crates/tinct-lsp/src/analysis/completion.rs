//! What may be typed at a cursor. The editor narrows the list down by what has been typed.

use super::context::{self, Opening, WordSet};
use super::highlighting::Class;
use super::{Analysis, is_name};
use std::collections::HashSet;
use tinct_check::builtin_value_type;
use tinct_check::record::{Meaning, Target};
use tinct_ir::{
    AttributeName, BuiltinValue, DepthMode, Extension, FilterSeverity, Interpolation,
    LanguageFeature, Predeclared, Sampling, Type, Word, overload,
};
use tinct_syntax::TokenKind::{self, *};
use tinct_syntax::vocabulary::PREDECLARED;
use tinct_syntax::{Span, Token, comments};

/// The rules that a diagnostic filter can name in any implementation.
const RULES: [&str; 2] = ["derivative_uniformity", "subgroup_uniformity"];

pub(crate) struct Completions {
    /// The likeliest first.
    pub(crate) items: Vec<Completion>,
    /// False where any name in scope would do, so that a list would be in the way unless asked for.
    pub(crate) is_particular: bool,
    /// Whether another letter may bring new items, as it does for a swizzle.
    pub(crate) grows: bool,
}

pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) class: Class,
    pub(crate) detail: Option<String>,
}

impl Completion {
    fn new(label: &str, class: Class, detail: Option<String>) -> Completion {
        Completion { label: label.to_owned(), class, detail }
    }
}

impl Analysis<'_> {
    pub(crate) fn completions(&self, offset: u32) -> Option<Completions> {
        let (before, typed) = match self.tokens_before(offset) {
            [before @ .., word]
                if offset <= word.span.end && (is_name(word) || word.kind.is_keyword()) =>
            {
                (before, Span::new(word.span.start, offset))
            }
            [.., last] if offset < last.span.end => return None,
            [.., last]
                if offset == last.span.end && matches!(last.kind, Number | UnterminatedComment) =>
            {
                return None;
            }
            before => (before, Span::new(offset, offset)),
        };
        if self.is_in_comment(offset) {
            return None;
        }
        let particular = |items| Some(Completions { items, is_particular: true, grows: false });
        if let Some(set) = context::word_set(&self.tree, before) {
            return particular(self.words(set));
        }
        let opening = context::opening(&self.tree, before);
        match before {
            [.., base, Token { kind: Dot, .. }] => {
                self.components(self.type_before_dot(base)?, self.text(typed))
            }
            _ if self.expects_new_name(before, opening.as_ref()) => None,
            _ => match opening.filter(|it| matches!(it.bracket.kind, TemplateStart | Less)) {
                Some(list) => particular(self.template_arguments(&list, typed.start)),
                None => {
                    let only_types =
                        before.last().is_some_and(|it| matches!(it.kind, Colon | Arrow));
                    Some(Completions {
                        items: self.names(typed.start, only_types),
                        is_particular: false,
                        grows: false,
                    })
                }
            },
        }
    }

    fn is_in_comment(&self, offset: u32) -> bool {
        let start = self.tokens_before(offset).last().map_or(0, |token| token.span.end);
        let next = self.tree.tokens_in(Span::new(offset, u32::MAX)).first();
        let gap = Span::new(start, next.map_or(start, |token| token.span.start));
        comments(self.tree.source, gap).any(|comment| {
            let is_open_ended = self.text(comment).starts_with("//");
            comment.start < offset && offset < comment.end + u32::from(is_open_ended)
        })
    }

    /// Whether what follows is the name of something being declared.
    fn expects_new_name(&self, before: &[Token], opening: Option<&Opening>) -> bool {
        let is_in_fields =
            opening.is_some_and(|it| matches!(it.before, [.., Token { kind: Fn | Struct, .. }, _]));
        match context::without_template(&self.tree, before).last().map(|token| token.kind) {
            Some(Alias | Const | Fn | Let | Override | Struct | Var) => true,
            last => is_in_fields && last != Some(Colon),
        }
    }

    fn words(&self, set: WordSet) -> Vec<Completion> {
        fn all<W: Word>(class: Class) -> Vec<Completion> {
            W::names().map(|name| Completion::new(name, class, None)).collect()
        }
        let typed = |&value: &BuiltinValue| {
            let ty = self.spell(builtin_value_type(value));
            let ty =
                if value == BuiltinValue::ClipDistances { format!("array<{ty}, N>") } else { ty };
            Completion::new(value.name(), Class::Enumerant, Some(ty))
        };
        match set {
            WordSet::Attribute => all::<AttributeName>(Class::Attribute),
            WordSet::BuiltinValue => BuiltinValue::ALL.iter().map(typed).collect(),
            WordSet::DepthMode => all::<DepthMode>(Class::Enumerant),
            WordSet::Interpolation => all::<Interpolation>(Class::Enumerant),
            WordSet::Sampling => all::<Sampling>(Class::Enumerant),
            WordSet::Severity => all::<FilterSeverity>(Class::Enumerant),
            WordSet::Rule => RULES.map(|rule| Completion::new(rule, Class::Enumerant, None)).into(),
            WordSet::Extension => all::<Extension>(Class::Enumerant),
            WordSet::LanguageFeature => all::<LanguageFeature>(Class::Enumerant),
        }
    }

    /// The type of the expression that ends with `last`, or of what it points at.
    fn type_before_dot(&self, last: &Token) -> Option<Type> {
        let meaning = match self.expressions_ending(last.span.end).next() {
            Some(&(_, meaning @ Meaning::Value(..))) => meaning,
            _ => match self.likely_target(Some(last).filter(|last| is_name(last))?)? {
                Target::Declared(name) => self.meaning_of(name),
                _ => return None,
            },
        };
        if let Meaning::Value(ty, _) = meaning { Some(ty.pointee()) } else { None }
    }

    fn components(&self, ty: Type, typed: &str) -> Option<Completions> {
        let module = &self.record.module;
        let component = |name: &str, ty| Completion::new(name, Class::Member, Some(self.spell(ty)));
        let items = if ty.is_vector() {
            let swizzles = swizzles(ty.lanes() as usize, typed).into_iter();
            swizzles.map(|name| component(&name, ty.with_lanes(name.len() as u32))).collect()
        } else {
            let members = module.types.structure(ty)?.members.iter();
            members.map(|member| component(&module.names[member.name], member.ty)).collect()
        };
        Some(Completions { items, is_particular: true, grows: ty.is_vector() })
    }

    fn template_arguments(&self, list: &Opening, offset: u32) -> Vec<Completion> {
        let generator = list.before.last().map_or("", |name| self.text(name.span));
        let is_storage_texture = generator.starts_with("texture_storage");
        let enumerants = |is_wanted: fn(Predeclared) -> bool| {
            let wanted = PREDECLARED.iter().filter(|&&(_, meaning)| is_wanted(meaning));
            wanted.map(|(name, _)| Completion::new(name, Class::Enumerant, None)).collect()
        };
        match (generator, list.commas) {
            ("var" | "ptr", 0) => enumerants(|it| matches!(it, Predeclared::AddressSpace(_))),
            (_, 0) if is_storage_texture => {
                enumerants(|it| matches!(it, Predeclared::TexelFormat(_)))
            }
            (_, commas) if is_storage_texture || generator == "var" || commas == 2 => {
                enumerants(|it| matches!(it, Predeclared::Access(_)))
            }
            ("array", 1) | ("buffer", 0) => self.names(offset, false),
            _ => self.names(offset, true),
        }
    }

    /// The names in scope, nearest first, and the keywords.
    fn names(&self, offset: u32, only_types: bool) -> Vec<Completion> {
        let (mut items, mut seen) = (Vec::new(), HashSet::new());
        let is_wanted = |class| !only_types || matches!(class, Class::Type | Class::Struct);
        for declared in self.visible_at(offset) {
            let (name, class) = (self.text(declared.name), Class::of(declared));
            if seen.insert(name) && is_wanted(class) {
                items.push(Completion::new(name, class, Some(self.headline(declared))));
            }
        }
        for &(name, meaning) in PREDECLARED.iter().filter(|(name, _)| !seen.contains(name)) {
            match meaning {
                Predeclared::Type(_) => items.push(Completion::new(name, Class::Type, None)),
                Predeclared::Function(builtin) if !only_types => {
                    let first =
                        overload::ranked(&self.record.module, builtin, &[]).into_iter().next();
                    items.push(Completion::new(name, Class::Function, first));
                }
                _ => {}
            }
        }
        let keywords = TokenKind::ALL.iter().filter(|&&kind| !only_types && kind < Underscore);
        items.extend(keywords.map(|keyword| Completion::new(keyword.name(), Class::Keyword, None)));
        items
    }
}

/// A `vec4` has 680. These are the one that is typed, what a letter more makes of it, and the runs
/// from the first lane.
fn swizzles(lanes: usize, typed: &str) -> Vec<String> {
    let mut found = Vec::new();
    for letters in ["xyzw", "rgba"].map(|set| &set[..lanes]) {
        if typed.len() <= 4 && typed.chars().all(|letter| letters.contains(letter)) {
            let longer = letters.chars().map(|letter| format!("{typed}{letter}"));
            let runs = (typed.len() + 2..=lanes).map(|length| letters[..length].to_owned());
            let all = std::iter::once(typed.to_owned()).chain(longer).chain(runs);
            found.extend(all.filter(|it| (1..=4).contains(&it.len()) && it.starts_with(typed)));
        }
    }
    found
}
