//! Cuts a shader down to the part that matters.

use super::token;
use anyhow::Result;
use std::ops::Range;

const MOST_TRIES: usize = 1000;

/// Removes declarations and statements, outer and later ones first, while `matters` holds.
pub(crate) fn shrink(
    source: &str,
    mut matters: impl FnMut(&str) -> Result<bool>,
) -> Result<String> {
    let mut tokens = token::tokenize(source);
    for token in &mut tokens {
        // Drops comments, and keeps the last line's indentation.
        if let Some(line) = token.gap.rfind('\n').filter(|&at| token.gap[at..].trim().is_empty()) {
            token.gap = &token.gap[line..];
        }
    }
    let mut smallest = source.to_owned();
    let mut removed = vec![false; tokens.len()];
    let pieces = pieces(&Vec::from_iter(tokens.iter().map(|token| token.text)));
    // A second pass takes the declarations whose users went in the first.
    let mut tries = 0;
    for piece in pieces.iter().rev().chain(pieces.iter().rev()) {
        if removed[piece.start] || tries == MOST_TRIES {
            continue;
        }
        tries += 1;
        let kept = (0..tokens.len()).filter(|at| !removed[*at] && !piece.contains(at));
        let candidate = token::spell(&Vec::from_iter(kept.map(|at| tokens[at])));
        if matters(&candidate)? {
            removed[piece.clone()].fill(true);
            smallest = candidate;
        }
    }
    Ok(smallest)
}

/// The runs of tokens that end in `;` or in a block, in order of their ends.
fn pieces(tokens: &[&str]) -> Vec<Range<usize>> {
    let (mut pieces, mut outer_starts, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, &text) in tokens.iter().enumerate() {
        match text {
            "{" => outer_starts.push(start),
            "}" => pieces.push(outer_starts.pop().unwrap_or(start)..at + 1),
            ";" => pieces.push(start..at + 1),
            _ => continue,
        }
        start = at + 1;
    }
    pieces
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_matters_is_left() {
        let source = "const a = 1;\n// note\nfn f() { g(); if a { bad; } }\nfn g() { h(); }";
        let shrunk = super::shrink(source, |candidate| Ok(candidate.contains("bad"))).unwrap();
        assert_eq!(shrunk, "\nfn f() { if a { bad; } }");
    }
}
