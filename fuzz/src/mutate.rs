//! Changes whole words and lines. Most changes to single bytes end in the parser.

use fastrand::Rng;
use std::ops::Range;

const EDGES: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "16",
    "31",
    "32",
    "255",
    "256",
    "65535",
    "65536",
    "1073741823",
    "2147483647",
    "2147483648",
    "4294967292",
    "4294967295",
    "0.0",
    "1e38",
    "1e-45",
    "true",
    "false",
];

/// libFuzzer's signature: the input is the first `size` bytes of `data`, and this gives the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let changed = change(&data[..size], &mut random).filter(|changed| changed.len() <= max_size);
    let Some(changed) = changed else { return libfuzzer_sys::fuzzer_mutate(data, size, max_size) };
    data[..changed.len()].copy_from_slice(&changed);
    changed.len()
}

fn change(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let words = runs(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let lines = runs(text, |byte| byte != b'\n');
    let (word, line) = (random.choice(&words)?.clone(), random.choice(&lines)?.clone());
    let (place, new) = match random.u32(..10) {
        0..2 => (word, &text[random.choice(&words)?.clone()]),
        2..4 => {
            let numbers =
                Vec::from_iter(words.into_iter().filter(|at| text[at.start].is_ascii_digit()));
            (random.choice(numbers)?, random.choice(EDGES)?.as_bytes())
        }
        4 => (line, &[][..]),
        5..7 => (line.start..line.start, &text[random.choice(&lines)?.clone()]),
        _ => return None,
    };
    Some([&text[..place.start], new, &text[place.end..]].concat())
}

/// The longest stretches of bytes that are all `wanted`.
fn runs(text: &[u8], wanted: fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let stretches = text.chunk_by(|&a, &b| wanted(a) == wanted(b)).map(|stretch| {
        end += stretch.len();
        end - stretch.len()..end
    });
    stretches.filter(|stretch| wanted(text[stretch.start])).collect()
}
