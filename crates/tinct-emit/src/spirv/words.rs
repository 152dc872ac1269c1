//! The binary form of instructions.

use crate::excerpt::{Block, Excerpt};
use smallvec::SmallVec;
use spirv::{Op as Spv, Word};

/// The operands of one instruction. Only long composites and argument lists reach the heap.
pub(super) type Operands = SmallVec<[Word; 8]>;

/// A run of encoded instructions. Callers keep each one within [`Limit`](super::limits::Limit)s.
pub(super) struct Words(Vec<Word>);

/// Room for the longest instruction of a fixed size. Building one on the stack first makes for a
/// single capacity check and a copy of known length.
const STAGED: usize = 12;

/// How many operands nearly every list has at most.
pub(super) const FEW: usize = 4;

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

    /// An instruction that ends in the first `count` of `rest`. Writing them all and taking some
    /// back needs no branch.
    #[inline(always)]
    pub(super) fn some<const N: usize, const ROOM: usize>(
        &mut self,
        op: Spv,
        first: [Word; N],
        rest: [Word; ROOM],
        count: usize,
    ) {
        self.stage_some(header(op, N + 1 + count), first, rest, count);
    }

    /// An instruction of any length.
    #[inline(never)]
    pub(super) fn list<const N: usize>(&mut self, op: Spv, first: [Word; N], rest: &[Word]) {
        self.stage(header(op, N + 1 + rest.len()), first, []);
        self.append(rest);
    }

    /// An instruction with a string. The caller appends the words that come `after` that.
    #[inline(always)]
    pub(super) fn text<const N: usize>(
        &mut self,
        op: Spv,
        before: [Word; N],
        text: Excerpt<'_>,
        after: usize,
    ) {
        let head = header(op, N + 1 + string_words(text.len) + after);
        if let Some(limbs) = text.block().map(Block::masked) {
            let words: [Word; 8] =
                std::array::from_fn(|at| (limbs[at / 2] >> (at % 2 * 32)) as Word);
            self.stage_some(head, before, words, string_words(text.len));
        } else {
            self.any_text(head, before, text.bytes());
        }
    }

    #[cold]
    #[inline(never)]
    fn any_text<const N: usize>(&mut self, head: Word, before: [Word; N], text: &[u8]) {
        self.stage(head, before, []);
        let (whole, rest) = text.as_chunks();
        self.0.extend(whole.iter().copied().map(Word::from_le_bytes));
        self.0.push(rest.iter().rfold(0, |word, &byte| word << 8 | Word::from(byte)));
    }

    pub(super) fn append(&mut self, words: &[Word]) {
        self.0.extend_from_slice(words);
    }

    pub(super) fn into_vec(self) -> Vec<Word> {
        self.0
    }

    #[inline(always)]
    fn stage_some<const A: usize, const B: usize>(
        &mut self,
        header: Word,
        a: [Word; A],
        b: [Word; B],
        count: usize,
    ) {
        let end = self.0.len() + 1 + A + count;
        self.stage(header, a, b);
        self.0.truncate(end);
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

/// How many words a string of so many bytes takes, with the zero that ends it.
pub(super) fn string_words(bytes: usize) -> usize {
    bytes / 4 + 1
}

fn header(op: Spv, words: usize) -> Word {
    (words as Word) << 16 | op as Word
}
