//! From a name to its declaration and its uses, and renaming them all.

use super::{Analysis, context, is_name};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use tinct_check::record::Target;
use tinct_syntax::{Span, Standing, Token, TokenKind};

impl Analysis<'_> {
    /// The name in the declaration of what is at `offset`.
    pub(crate) fn definition(&self, offset: u32) -> Option<Span> {
        match self.likely_target(self.name_at(offset)?)? {
            Target::Declared(name) => Some(name),
            _ => None,
        }
    }

    /// A declared name and all its uses, in order of place.
    pub(crate) fn occurrences(&self, declared: Span) -> Vec<Span> {
        let uses =
            self.record.notes.mentions.iter().filter(|it| it.target == Target::Declared(declared));
        let mut found = Vec::from_iter(uses.map(|mention| mention.span).chain([declared]));
        found.sort_unstable();
        found
    }

    /// The name at `offset` and its declaration's, if it is one that can be renamed.
    pub(crate) fn renamable(&self, offset: u32) -> Result<(Span, Span)> {
        let name = self.name_at(offset).context("there is no name here")?.span;
        let text = self.text(name);
        let declared = self
            .definition(offset)
            .with_context(|| format!("`{text}` is not declared in this shader"))?;
        Ok((name, declared))
    }

    /// The places to put `new` in. It fails unless every name goes on meaning what it does now.
    pub(crate) fn rename(&self, offset: u32, new: &str) -> Result<Vec<Span>> {
        let (_, name) = self.renamable(offset)?;
        let old = self.text(name);
        if new == old {
            return Ok(Vec::new());
        }
        let declared = self
            .declared(name)
            .with_context(|| format!("the declaration of `{old}` has a syntax error"))?;
        check_spelling(new, declared.is_member())?;
        let mut neighbours = self.outline.iter().filter(|it| it.scope.end == declared.scope.end);
        ensure!(
            neighbours.all(|it| self.text(it.name) != new),
            "`{new}` is declared there already"
        );
        self.check_all_resolved([old, new], declared.is_member())?;

        let places = self.occurrences(name);
        let (mut renamed, mut copied) = (String::new(), 0);
        for place in &places {
            renamed.extend([self.text(Span::new(copied, place.start)), new]);
            copied = place.end;
        }
        renamed += &self.tree.source[copied as usize..];
        let is_same = self.bindings().eq(Analysis::new(&renamed).bindings());
        ensure!(is_same, "one `{new}` would hide another, and change what the shader means");
        Ok(places)
    }

    /// Every use of the word at `first` as a name, and a name like `suggested` that is not in use.
    pub(crate) fn replace_word(&self, first: Span, suggested: &str) -> (Vec<Span>, String) {
        let names = self.tree.tokens().iter().filter(|token| is_name(token)).map(|name| name.span);
        let taken = HashSet::<&str>::from_iter(names.clone().map(|name| self.text(name)));
        let mut fresh = suggested.to_owned();
        while taken.contains(&*fresh) {
            fresh.push('_');
        }
        let is_use = |&name: &Span| {
            self.text(name) == self.text(first)
                && context::word_set(&self.tree, self.tokens_before(name.start)).is_none()
        };
        (names.filter(is_use).collect(), fresh)
    }

    /// Fails if an error keeps it unknown whether a word is one of those that a rename bears on.
    fn check_all_resolved(&self, words: [&str; 2], is_member: bool) -> Result<()> {
        let tokens = self.tree.tokens();
        for (index, token) in tokens.iter().enumerate() {
            let (word, before) = (self.text(token.span), &tokens[..index]);
            let follows_dot = before.last().is_some_and(|last| last.kind == TokenKind::Dot);
            let is_in_doubt = words.contains(&word)
                && follows_dot == is_member
                && self.target(token.span).is_none()
                && context::word_set(&self.tree, before).is_none();
            ensure!(
                !is_in_doubt,
                "an error leaves it unclear what one `{word}` means: mend that first"
            );
        }
        Ok(())
    }

    /// For each name, the index of the token that declares it.
    fn bindings(&self) -> impl Iterator<Item = Option<usize>> {
        let declaring = |name: &Token| match self.target(name.span)? {
            Target::Declared(declared) => Some(self.tokens_before(declared.start).len()),
            _ => None,
        };
        self.tree.tokens().iter().filter(|token| is_name(token)).map(declaring)
    }
}

/// A member is reached only through its structure, so it hides nothing that is built in.
fn check_spelling(name: &str, is_member: bool) -> Result<()> {
    match Standing::of(name) {
        Standing::Reserved => bail!("`{name}` is a keyword or a reserved word"),
        Standing::Predeclared(_) if !is_member => {
            bail!("`{name}` is built in, and would be hidden")
        }
        _ => {}
    }
    let tree = tinct_syntax::parse(name, &mut Vec::new());
    let is_identifier =
        |first: &Token| first.kind == TokenKind::Identifier && tree.text(first.span) == name;
    ensure!(tree.tokens().first().is_some_and(is_identifier), "`{name}` is not a valid name");
    Ok(())
}
