//! Makes mutants: shaders of the corpus with a few tokens changed.

use super::token::{self, Class, Token};
use anyhow::Result;
use corpus::{Row, Verdict};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::ops::Range;
use std::path::Path;

const SETS: [&str; 6] =
    ["cts-validation", "cts-execution", "tint-tests", "real-world", "unity", "pitfalls"];

/// A change to a larger shader finds no more, and takes longer to judge.
const LARGEST_PARENT: usize = 32 << 10;

/// The shaders to mutate, in families: one for each set, area and verdict.
pub(super) struct Parents {
    families: Vec<Vec<Row>>,
    /// Each family's index, as many times as its weight.
    tickets: Vec<usize>,
}

impl Parents {
    pub(super) fn load(folder: &Path) -> Result<Parents> {
        let mut families = BTreeMap::<_, Vec<Row>>::new();
        for set in SETS {
            for row in corpus::shaders(folder, set)? {
                // Each built-in function is an area, and together they are most of the corpus.
                let area = corpus::area(&row.id).split(",builtin,").next().map(str::to_owned);
                if row.wgsl.len() <= LARGEST_PARENT {
                    families
                        .entry((set, area, row.expect == Verdict::Error))
                        .or_default()
                        .push(row);
                }
            }
        }
        let families = Vec::from_iter(families.into_values());
        // The square root keeps generated families from swamping written ones. A mutant of an
        // invalid shader mostly keeps its parent's error, and so tells less.
        let weight = |rows: &[Row]| {
            rows.len().isqrt() * if rows[0].expect == Verdict::Error { 1 } else { 3 }
        };
        let tickets = families.iter().enumerate().flat_map(|(at, rows)| repeat_n(at, weight(rows)));
        Ok(Parents { tickets: tickets.collect(), families })
    }

    fn choose(&self, rng: &mut Rng) -> &Row {
        let family = &self.families[self.tickets[rng.usize(..self.tickets.len())]];
        &family[rng.usize(..family.len())]
    }

    /// The parent's id and the mutant's source. They depend on the corpus and `seed` alone.
    pub(super) fn mutant(&self, seed: u64) -> (&str, String) {
        let mut rng = Rng::with_seed(seed);
        loop {
            let parent = self.choose(&mut rng);
            let tokens = token::tokenize(&parent.wgsl);
            let original = token::spell(&tokens);
            let donor = token::tokenize(&self.choose(&mut rng).wgsl);
            let mut mutant = Mutant { tokens, donor, rng: rng.fork() };
            for _ in 0..[1, 1, 1, 1, 1, 1, 2, 3][rng.usize(..8)] {
                mutant.mutate();
            }
            let source = token::spell(&mutant.tokens);
            if source != original {
                return (&parent.id, source);
            }
        }
    }
}

struct Mutant<'a> {
    tokens: Vec<Token<'a>>,
    /// Another shader, to borrow tokens from.
    donor: Vec<Token<'a>>,
    rng: Rng,
}

impl<'a> Mutant<'a> {
    /// Most changes keep the grammar, so that the mutant reaches the checker. Gives `None`, and
    /// changes nothing, if the shader has no place for the chosen change.
    fn mutate(&mut self) -> Option<()> {
        let anywhere = self.rng.choice(0..self.tokens.len())?;
        match self.rng.u32(..100) {
            0..66 => {
                let (at, class) = self.replaceable()?;
                self.tokens[at].text = self.spelling(class)?;
            }
            66..72 => {
                let (at, class) = self.replaceable()?;
                let other = self.position(|token| token.class == class)?;
                (self.tokens[at].text, self.tokens[other].text) =
                    (self.tokens[other].text, self.tokens[at].text);
            }
            72..79 => {
                let at = self.position(is_operand)?;
                let class = self.rng.choice([Class::Name, Class::Literal])?;
                self.tokens[at].text = self.spelling(class)?;
            }
            79..82 => {
                let (at, text) = (self.position(is_operand)?, self.spelling(Class::Prefix)?);
                self.tokens.insert(at, Token { gap: " ", text, class: Class::Prefix });
            }
            82..87 => {
                let statement = self.statement()?;
                self.tokens.drain(statement);
            }
            87..92 => {
                let statement = self.statement()?;
                let copy = self.tokens[statement].to_vec();
                let at = self.position(ends_statement)? + 1;
                self.tokens.splice(at..at, copy);
            }
            92..95 => _ = self.tokens.remove(anywhere),
            95 => self.tokens.insert(anywhere, Token { gap: " ", ..self.tokens[anywhere] }),
            96 => self.tokens.swap(anywhere.saturating_sub(1), anywhere),
            97..99 => {
                let borrowed = *self.rng.choice(&self.donor)?;
                self.tokens.insert(anywhere, Token { gap: " ", ..borrowed });
            }
            _ => self.tokens[anywhere].text = self.rng.choice(&self.donor)?.text,
        }
        Some(())
    }

    /// A token to exchange for another of its class. Operands and types are the likeliest, as the
    /// result then stands the best chance of being valid.
    fn replaceable(&mut self) -> Option<(usize, Class)> {
        let weight = |class| match class {
            Class::Literal => 16,
            Class::Name | Class::Member | Class::Operator => 10,
            Class::Type | Class::Callee | Class::Jump => 6,
            Class::Qualifier | Class::Prefix | Class::Declarator => 4,
            Class::NewName | Class::Attribute | Class::Assignment | Class::Keyword => 1,
            Class::Punctuation => 0,
        };
        let places = self.tokens.iter().map(|token| token.class).enumerate();
        let tickets = places.flat_map(|place| repeat_n(place, weight(place.1)));
        self.rng.choice(Vec::from_iter(tickets))
    }

    fn position(&mut self, suits: impl Fn(&Token) -> bool) -> Option<usize> {
        let suitable = (0..self.tokens.len()).filter(|&at| suits(&self.tokens[at]));
        self.rng.choice(Vec::from_iter(suitable))
    }

    /// The tokens of a statement or declaration that has no braces.
    fn statement(&mut self) -> Option<Range<usize>> {
        let last = self.position(|token| token.text == ";")?;
        let before = self.tokens[..last].iter().rposition(ends_statement);
        Some(before.map_or(0, |at| at + 1)..last + 1)
    }

    /// A token of the class: from this shader, from the donor, or from the class's own list.
    fn spelling(&mut self, class: Class) -> Option<&'a str> {
        let of_class = |tokens: &[Token<'a>]| {
            let suits = |token: &&Token| {
                token.class == class || (class, token.class) == (Class::Name, Class::NewName)
            };
            Vec::from_iter(tokens.iter().filter(suits).map(|token| token.text))
        };
        let listed = Vec::from_iter(class.spellings().split_whitespace());
        let candidates = match (class, self.rng.u32(..6)) {
            // Another shader's names are seldom declared in this one.
            (Class::Name, 1..) | (_, 4..) => of_class(&self.tokens),
            (_, 1..) if !listed.is_empty() => listed,
            _ => of_class(&self.donor),
        };
        self.rng.choice(candidates)
    }
}

fn ends_statement(token: &Token) -> bool {
    matches!(token.text, ";" | "{" | "}")
}

fn is_operand(token: &Token) -> bool {
    matches!(token.class, Class::Name | Class::Literal)
}
