//! Any words as a SPIR-V module: through the reader, reflection, the transforms and every target.

#![no_main]

use fastrand::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::ops::Range;

const HEADER: usize = 5;

const EDGES: &[u32] =
    &[0, 1, 2, 3, 4, 8, 12, 16, 32, 64, 0xffff, 0x7f80_0000, 0x7fff_ffff, 0x8000_0000, u32::MAX];

/// An input's length picks one, so that a change to it tries others.
const CONFIGS: &[&str] = &[
    r#"{"spirvInput": {"allowNonUniformDerivatives": true}}"#,
    r#"{"hlsl": {"shaderModel": "5.1"}, "msl": {"argumentBuffers": true}, "glsl": {"version": "460"},
        "spirv": {"version": "1.5"}, "wgsl": {"minify": true}}"#,
];

fuzz_target!(init: fuzz::start(), |bytes: &[u8]| {
    let words = words(bytes);
    let config = CONFIGS[words.len() % CONFIGS.len()].as_bytes();
    fuzz::attempt(bytes, || fuzz::compile_spirv(&words, config).expect("the settings are valid"));
});

// Most changes to single bytes end in the decoder, so most changes are to operands or instructions.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let changed = change(words(&data[..size]), &mut Rng::with_seed(seed.into()));
    let Some(changed) = changed.filter(|changed| 4 * changed.len() <= max_size) else {
        return fuzzer_mutate(data, size, max_size);
    };
    data.iter_mut()
        .zip(changed.iter().flat_map(|word| word.to_le_bytes()))
        .for_each(|(old, new)| *old = new);
    4 * changed.len()
});

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn change(mut words: Vec<u32>, random: &mut Rng) -> Option<Vec<u32>> {
    let all = instructions(&words);
    let (chosen, other) = (random.choice(&all)?.clone(), random.choice(&all)?.clone());
    let (first, operand) =
        (words[chosen.start], random.usize(chosen.clone()).max(chosen.start + 1));
    match random.u32(..16) {
        0..3 => *words.get_mut(operand)? = random.u32(..=words[3]),
        3..5 => {
            *words.get_mut(operand)? = words.get(operand)?.wrapping_add_signed(random.i32(-3..=3))
        }
        5 => *words.get_mut(operand)? = *random.choice(EDGES)?,
        6..9 => {
            let alike = Vec::from_iter(all.iter().filter(|alike| words[alike.start] == first));
            *words.get_mut(operand)? =
                *words.get(random.choice(alike)?.start + operand - chosen.start)?;
        }
        9..11 => words[chosen.start] = first.wrapping_add_signed(random.i32(-12..=12)),
        11 => words[chosen.start] = first & 0xffff_0000 | random.u32(..400),
        12 => _ = words.drain(chosen),
        13 => _ = words.splice(other.start..other.start, words[chosen].to_vec()),
        _ => return None,
    }
    Some(words)
}

fn instructions(words: &[u32]) -> Vec<Range<usize>> {
    let from = |start: usize| {
        let end = start + (*words.get(start)? >> 16) as usize;
        (start < end && end <= words.len()).then_some(start..end)
    };
    std::iter::successors(from(HEADER), |last| from(last.end)).collect()
}
