//! The binary form of instructions.

use crate::blocks::blocks;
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
        self.stage(header(op, N + 1), operands, []);
    }

    /// An instruction that gives `id`, of type `ty`.
    #[inline]
    pub(super) fn result<const N: usize>(&mut self, op: Spv, ty: Word, id: Word, args: [Word; N]) {
        self.stage(header(op, N + 3), [ty, id], args);
    }

    /// An instruction of any length. Nearly all are short, and are written as if that were fixed.
    #[inline(always)]
    pub(super) fn list<const N: usize>(&mut self, op: Spv, first: [Word; N], rest: &[Word]) {
        let head = header(op, N + 1 + rest.len());
        match *rest {
            [] => self.stage(head, first, []),
            [a] => self.stage(head, first, [a]),
            [a, b] => self.stage(head, first, [a, b]),
            [a, b, c] => self.stage(head, first, [a, b, c]),
            [a, b, c, d] => self.stage(head, first, [a, b, c, d]),
            _ => {
                self.stage(head, first, []);
                self.append(rest);
            }
        }
    }

    /// Like [`Self::list`], with the rest given last first.
    #[inline]
    pub(super) fn reversed<const N: usize>(&mut self, op: Spv, first: [Word; N], rest: &[Word]) {
        self.stage(header(op, N + 1 + rest.len()), first, []);
        for &word in rest.iter().rev() {
            self.0.push(word);
        }
    }

    /// An instruction with a string. The caller appends the words that come `after` that.
    #[inline]
    pub(super) fn text<const N: usize>(
        &mut self,
        op: Spv,
        before: [Word; N],
        text: &str,
        after: usize,
    ) {
        self.stage(header(op, N + 1 + string_words(text) + after), before, []);
        let end = self.0.len() + string_words(text);
        for block in blocks(text) {
            self.0.extend(block.as_chunks().0.iter().copied().map(Word::from_le_bytes));
        }
        self.0.push(0);
        self.0.truncate(end);
    }

    pub(super) fn append(&mut self, words: &[Word]) {
        self.0.extend_from_slice(words);
    }

    pub(super) fn into_vec(self) -> Vec<Word> {
        self.0
    }

    #[inline(always)]
    fn stage<const A: usize, const B: usize>(&mut self, header: Word, a: [Word; A], b: [Word; B]) {
        const { assert!(A + B < STAGED) };
        let mut words = [header; STAGED];
        words[1..][..A].copy_from_slice(&a);
        words[1 + A..][..B].copy_from_slice(&b);
        self.0.extend_from_slice(&words[..1 + A + B]);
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
