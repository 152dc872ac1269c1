/// Takes out all the blankspace that keeps no two tokens apart. `text` has no comments.
pub(super) fn squeeze(text: &str) -> String {
    let mut squeezed = String::with_capacity(text.len());
    for piece in text.split_ascii_whitespace() {
        match (squeezed.bytes().next_back(), piece.as_bytes()[0]) {
            (Some(last), next) if would_join(last, next) => squeezed.push(' '),
            (Some(b','), b'}') => _ = squeezed.pop(),
            _ => {}
        }
        squeezed.push_str(piece);
    }
    squeezed
}

fn would_join(last: u8, next: u8) -> bool {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    (is_in_word(last) && is_in_word(next)) || matches!(&[last, next], b"--" | b"&&" | b"/*" | b">=")
}
