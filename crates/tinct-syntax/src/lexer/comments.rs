use super::scan;
use crate::Span;

/// The comments in a gap between two tokens. A line comment ends before its line break.
pub fn comments(source: &str, gap: Span) -> impl Iterator<Item = Span> {
    let (text, mut at) = (&source.as_bytes()[..gap.end as usize], gap.start as usize);
    std::iter::from_fn(move || {
        let start = at + text[at..].iter().position(|&byte| byte == b'/')?;
        at = match text.get(start + 1)? {
            b'/' => scan::line_end(text, start + 2),
            _ => scan::block_comment_end(text, start + 2)?,
        };
        Some(Span::new(start as u32, at as u32))
    })
}

/// Whether WGSL ends a line at this character. A carriage return and a line feed are one break.
pub const fn is_line_break(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
