//! Gives out identifiers that are legal, and that neither clash nor shadow.

use super::Dialect;
use super::output::Output;
use crate::blocks::{Block, blocks};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};
use std::ops::Index;

/// An identifier of the output, as a run of its [`Namer`]'s blocks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Ident {
    first: u32,
    len: u32,
}

/// What is known of one spelling.
struct Spelling {
    ident: Ident,
    is_reserved: bool,
    /// Whether something that is in scope has it.
    is_taken: bool,
    /// If that is a local: how many scopes were open, and which spelling the local before it has.
    depth: u32,
    earlier_local: u32,
    /// The suffixes up to this one have been tried, so reusing a name often takes linear time.
    suffix: u32,
    /// The last struct in which a member was given it.
    member_of: u32,
}

pub(crate) struct Namer {
    blocks: Vec<Block>,
    spellings: Vec<Spelling>,
    /// Indices into `spellings`.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// How many scopes are open, and the spelling of the latest local in them.
    depth: u32,
    last_local: u32,
    structs: u32,
    scratch: String,
}

impl Namer {
    pub(super) fn with_capacity(names: usize) -> Namer {
        Namer {
            blocks: Vec::with_capacity(names + names / 2),
            spellings: Vec::with_capacity(names),
            index: HashTable::with_capacity(names),
            hasher: DefaultHashBuilder::default(),
            depth: 0,
            last_local: u32::MAX,
            structs: 0,
            scratch: String::new(),
        }
    }

    #[inline]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        out.blocks(&self.blocks[ident.first as usize..], ident.len as usize);
    }

    pub(super) fn open_scope(&mut self) {
        self.depth += 1;
    }

    pub(super) fn close_scope(&mut self) {
        while let Some(local) = self.spellings.get_mut(self.last_local as usize)
            && local.depth == self.depth
        {
            (local.is_taken, self.last_local) = (false, local.earlier_local);
        }
        self.depth -= 1;
    }

    pub(super) fn global<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> Ident {
        let found = self.take(dialect, wanted);
        self.spellings[found].ident
    }

    /// Like [`global`](Self::global), for the name that `parts` make up.
    pub(super) fn joined<D: Dialect>(&mut self, dialect: &D, parts: &[&str]) -> Ident {
        let mut wanted = std::mem::take(&mut self.scratch);
        wanted.clear();
        wanted.reserve(64);
        parts.iter().for_each(|part| wanted.push_str(part));
        let ident = self.global(dialect, &wanted);
        self.scratch = wanted;
        ident
    }

    pub(super) fn local<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> Ident {
        let found = self.take(dialect, wanted);
        let local = &mut self.spellings[found];
        local.depth = self.depth;
        local.earlier_local = std::mem::replace(&mut self.last_local, found as u32);
        local.ident
    }

    /// `owner.member`, to stand wherever a name can.
    pub(super) fn path(&mut self, owner: Ident, member: Ident) -> Ident {
        let path = self.lengthen(owner, 1 + member.len as usize);
        let text = self.blocks.as_flattened_mut();
        let dot = path.range().start + owner.len as usize;
        text[dot] = b'.';
        text.copy_within(member.range(), dot + 1);
        path
    }

    /// Text that is to stand wherever a name can, as it is.
    pub(crate) fn verbatim(&mut self, text: &str) -> Ident {
        let ident = Ident { first: self.blocks.len() as u32, len: text.len() as u32 };
        blocks(text).for_each(|block| self.blocks.push(block));
        ident
    }

    /// Starts on a struct, whose members need only differ from each other and from what is [avoided](Self::avoid).
    pub(super) fn open_struct(&mut self) -> Members {
        self.structs += 1;
        Members { suffix: 0 }
    }

    pub(super) fn avoid(&mut self, taken: Ident) {
        let (_, found) = self.look_up(taken);
        self.spellings[found.expect("it has been given out")].member_of = self.structs;
    }

    pub(super) fn member<D: Dialect>(
        &mut self,
        dialect: &D,
        members: &mut Members,
        wanted: &str,
    ) -> Ident {
        let stem = self.find(dialect, wanted);
        let mut found = stem;
        while self.spellings[found].member_of == self.structs
            || (self.spellings[found].is_reserved
                && dialect.is_reserved_member(&self[self.spellings[found].ident]))
        {
            members.suffix += 1;
            found = self.find_suffixed(dialect, stem, members.suffix);
        }
        self.spellings[found].member_of = self.structs;
        self.spellings[found].ident
    }

    fn take<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> usize {
        let stem = self.find(dialect, wanted);
        let mut found = stem;
        while self.spellings[found].is_taken || self.spellings[found].is_reserved {
            self.spellings[stem].suffix += 1;
            found = self.find_suffixed(dialect, stem, self.spellings[stem].suffix);
        }
        self.spellings[found].is_taken = true;
        found
    }

    /// The legal spelling that is nearest to `wanted`.
    fn find<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> usize {
        let ident = self.verbatim(wanted);
        let (hash, found) = self.look_up(ident);
        match found.ok_or_else(|| D::legalize(wanted)) {
            Err(Cow::Borrowed(legal)) if legal.len() == wanted.len() => {
                self.insert(hash, ident, dialect.is_reserved(wanted))
            }
            other => {
                self.blocks.truncate(ident.first as usize);
                other.unwrap_or_else(|legal| self.find(dialect, &legal))
            }
        }
    }

    fn find_suffixed<D: Dialect>(&mut self, dialect: &D, stem: usize, suffix: u32) -> usize {
        let (stem, mut digits) = (self.spellings[stem].ident, itoa::Buffer::new());
        let digits = digits.format(suffix).as_bytes();
        // Two underscores in a row are reserved in the C family.
        let has_underscore = self.blocks.as_flattened()[stem.range()].ends_with(b"_");
        let ident = self.lengthen(stem, usize::from(!has_underscore) + digits.len());
        let text = &mut self.blocks.as_flattened_mut()[ident.range()];
        text.iter_mut()
            .rev()
            .zip(digits.iter().rev().chain(b"_"))
            .for_each(|(to, from)| *to = *from);
        debug_assert!(!dialect.is_reserved(&self[ident]), "a suffix frees any name");
        match self.look_up(ident) {
            (hash, None) => self.insert(hash, ident, false),
            (_, Some(known)) => {
                self.blocks.truncate(ident.first as usize);
                known
            }
        }
    }

    /// A copy of `stem`, with zeros for `more` bytes after it.
    fn lengthen(&mut self, stem: Ident, more: usize) -> Ident {
        let copy = Ident { first: self.blocks.len() as u32, len: stem.len + more as u32 };
        for offset in 0..copy.blocks().len() {
            let from = stem.blocks().nth(offset);
            self.blocks.push(from.map_or(Block::default(), |block| self.blocks[block]));
        }
        copy
    }

    #[inline]
    fn look_up(&self, ident: Ident) -> (u64, Option<usize>) {
        let blocks = &self.blocks[ident.blocks()];
        let hash = hash(&self.hasher, blocks);
        let is_same = |&known: &u32| {
            let known = self.spellings[known as usize].ident;
            known.len == ident.len && blocks.iter().eq(&self.blocks[known.blocks()])
        };
        (hash, self.index.find(hash, is_same).map(|&known| known as usize))
    }

    fn insert(&mut self, own_hash: u64, ident: Ident, is_reserved: bool) -> usize {
        let Namer { blocks, spellings, index, hasher, .. } = self;
        let rehash = |&known: &u32| hash(hasher, &blocks[spellings[known as usize].ident.blocks()]);
        index.insert_unique(own_hash, spellings.len() as u32, rehash);
        let (is_taken, depth, earlier_local, suffix, member_of) = Default::default();
        spellings.push(Spelling {
            ident,
            is_reserved,
            is_taken,
            depth,
            earlier_local,
            suffix,
            member_of,
        });
        spellings.len() - 1
    }
}

/// The struct whose members are being named.
pub(super) struct Members {
    suffix: u32,
}

#[inline]
fn hash(hasher: &DefaultHashBuilder, blocks: &[Block]) -> u64 {
    let mut hasher = hasher.build_hasher();
    blocks.iter().for_each(|&block| hasher.write_u128(u128::from_le_bytes(block)));
    hasher.finish()
}

impl Ident {
    fn blocks(self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + (self.len as usize).div_ceil(size_of::<Block>())
    }

    /// Of bytes.
    fn range(self) -> std::ops::Range<usize> {
        let start = self.first as usize * size_of::<Block>();
        start..start + self.len as usize
    }
}

impl Index<Ident> for Namer {
    type Output = str;

    fn index(&self, ident: Ident) -> &str {
        str::from_utf8(&self.blocks.as_flattened()[ident.range()]).expect("it is made of texts")
    }
}
