//! From the names of a shader, and of its file, to Rust's.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use std::collections::{HashMap, HashSet};

/// The strict and the reserved keywords of every edition.
const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

#[derive(Clone, Copy)]
pub(super) enum Case {
    /// For fields and modules.
    Snake,
    Type,
    Constant,
}

impl Case {
    /// The result is ASCII: rustc warns of many other letters, and only a whole crate can allow
    /// them. It never starts with `_` and a letter, which leaves such names free for padding.
    fn spell(self, name: &str) -> String {
        let ascii = deunicode::deunicode_with_tofu(name, "x");
        let has_letters = ascii.contains(|c: char| c.is_ascii_alphanumeric());
        let words = if has_letters { &ascii } else { "unnamed" };
        let mut spelt = match self {
            Case::Snake => words.to_snake_case(),
            Case::Type => words.to_upper_camel_case(),
            Case::Constant => words.to_shouty_snake_case(),
        };
        if spelt.starts_with(|c: char| c.is_ascii_digit()) {
            spelt.insert(0, '_');
        } else if KEYWORDS.split(' ').any(|keyword| keyword == spelt) {
            spelt.push('_');
        }
        spelt
    }

    fn number(self, name: &str, number: usize) -> String {
        let gap = if matches!(self, Case::Type) { "" } else { "_" };
        format!("{}{gap}{number}", name.trim_end_matches('_'))
    }

    /// A Rust name for each of the names of one scope, no two alike. Of several that would be, one
    /// that needs no change keeps its name, or else the first does. The others are numbered.
    pub(super) fn assign<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let (is_changed, mut spelt): (Vec<bool>, Vec<String>) = names
            .into_iter()
            .map(|name| (name, self.spell(name)))
            .map(|(name, spelt)| (name != spelt, spelt))
            .unzip();
        let mut order = Vec::from_iter(0..spelt.len());
        order.sort_by_key(|&index| is_changed[index]);
        let mut taken = HashSet::new();
        order.retain(|&index| !taken.insert(spelt[index].clone()));

        let mut numbers = HashMap::new();
        for index in order {
            let numbers = numbers.entry(spelt[index].clone()).or_insert(2..);
            let mut choices = numbers.map(|number| self.number(&spelt[index], number));
            let free = choices.find(|choice| taken.insert(choice.clone()));
            spelt[index] = free.expect("the numbers do not run out");
        }
        spelt
    }
}
