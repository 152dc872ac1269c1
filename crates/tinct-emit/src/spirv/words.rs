//! The binary form of instructions.

use smallvec::SmallVec;
use spirv::{Op as Spv, Word};

/// The operands of one instruction. Only long composites and argument lists reach the heap.
pub(super) type Operands = SmallVec<[Word; 8]>;

/// A run of encoded instructions. Callers keep each one within [`Limit`](super::limits::Limit)s.
pub(super) struct Words(Vec<Word>);

/// Room for the longest instruction of a fixed size. Building one on the stack first makes for a
/// single capacity check and a copy of known length.
const STAGED: usize = 10;

impl Words {
    pub(super) fn with_capacity(words: usize) -> Words {
        Words(Vec::with_capacity(words))
    }

    #[inline]
    pub(super) fn op<const N: usize>(&mut self, op: Spv, operands: [Word; N]) {
        self.stage([header(op, N + 1)], operands);
    }

    /// An instruction that gives `id`, of type `ty`.
    #[inline]
    pub(super) fn result<const N: usize>(&mut self, op: Spv, ty: Word, id: Word, args: [Word; N]) {
        self.stage([header(op, N + 3), ty, id], args);
    }

    #[inline]
    pub(super) fn list<const N: usize>(&mut self, op: Spv, first: [Word; N], rest: &[Word]) {
        self.stage([header(op, N + 1 + rest.len())], first);
        self.0.extend(rest.iter().copied());
    }

    /// An instruction with a string between its other operands.
    #[inline]
    pub(super) fn text<const N: usize>(
        &mut self,
        op: Spv,
        before: [Word; N],
        text: &str,
        after: &[Word],
    ) {
        self.stage([header(op, N + 1 + string_words(text) + after.len())], before);
        let (whole, rest) = text.as_bytes().as_chunks();
        self.0.extend(whole.iter().map(|&bytes| Word::from_le_bytes(bytes)));
        self.0.push(rest.iter().rfold(0, |word, &byte| word << 8 | Word::from(byte)));
        self.0.extend_from_slice(after);
    }

    pub(super) fn append(&mut self, words: &[Word]) {
        self.0.extend_from_slice(words);
    }

    pub(super) fn into_vec(self) -> Vec<Word> {
        self.0
    }

    #[inline(always)]
    fn stage<const A: usize, const B: usize>(&mut self, head: [Word; A], tail: [Word; B]) {
        const { assert!(A + B <= STAGED) };
        let mut words = [0; STAGED];
        words[..A].copy_from_slice(&head);
        words[A..A + B].copy_from_slice(&tail);
        self.0.extend_from_slice(&words[..A + B]);
    }
}

impl std::ops::Deref for Words {
    type Target = [Word];

    fn deref(&self) -> &[Word] {
        &self.0
    }
}

impl std::ops::DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [Word] {
        &mut self.0
    }
}

/// How many words a string takes, with the zero that ends it.
pub(super) fn string_words(text: &str) -> usize {
    text.len() / 4 + 1
}

fn header(op: Spv, words: usize) -> Word {
    (words as Word) << 16 | op as Word
}
