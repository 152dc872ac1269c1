//! Gives out identifiers that are legal, and that neither clash nor shadow.

use super::Dialect;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;
use std::ops::Index;

/// An identifier of the output, as a range of its [`Namer`]'s text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ident {
    start: u32,
    end: u32,
}

/// What is known of one spelling.
struct Spelling {
    ident: Ident,
    is_reserved: bool,
    /// Whether something that is in scope has it.
    is_taken: bool,
    /// The suffixes up to this one have been tried, so reusing a name often takes linear time.
    suffix: u32,
    /// The last struct in which a member was given it.
    member_of: u32,
}

pub(crate) struct Namer {
    text: String,
    spellings: Vec<Spelling>,
    /// Indices into `spellings`, with their hashes.
    index: HashTable<(u32, u64)>,
    hasher: DefaultHashBuilder,
    /// The spellings that locals hold, and where in that list each open scope starts.
    locals: Vec<u32>,
    scopes: Vec<usize>,
    structs: u32,
}

impl Namer {
    pub(super) fn with_capacity(names: usize) -> Namer {
        Namer {
            text: String::with_capacity(12 * names),
            spellings: Vec::with_capacity(names),
            index: HashTable::with_capacity(names),
            hasher: DefaultHashBuilder::default(),
            locals: Vec::with_capacity(names),
            scopes: Vec::with_capacity(16),
            structs: 0,
        }
    }

    pub(super) fn open_scope(&mut self) {
        self.scopes.push(self.locals.len());
    }

    pub(super) fn close_scope(&mut self) {
        let start = self.scopes.pop().expect("a scope is open");
        for local in self.locals.drain(start..) {
            self.spellings[local as usize].is_taken = false;
        }
    }

    pub(super) fn global<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> Ident {
        let found = self.take(dialect, wanted);
        self.spellings[found].ident
    }

    pub(super) fn local<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> Ident {
        let found = self.take(dialect, wanted);
        self.locals.push(found as u32);
        self.spellings[found].ident
    }

    /// `owner.member`, to stand wherever a name can.
    #[cfg(feature = "c-family")]
    pub(super) fn path(&mut self, owner: Ident, member: Ident) -> Ident {
        let start = self.text.len() as u32;
        self.text.extend_from_within(owner.start as usize..owner.end as usize);
        self.text.push('.');
        self.text.extend_from_within(member.start as usize..member.end as usize);
        Ident { start, end: self.text.len() as u32 }
    }

    /// Text of the target's own, to stand wherever a name can.
    #[cfg(feature = "glsl")]
    pub(crate) fn verbatim(&mut self, text: &str) -> Ident {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Ident { start, end: self.text.len() as u32 }
    }

    /// Names the members of one struct, which need only differ from each other and from `avoided`.
    pub(super) fn members<'a, D: Dialect>(
        &mut self,
        dialect: &D,
        wanted: impl Iterator<Item = &'a str>,
        avoided: &[Ident],
        into: &mut Vec<Ident>,
    ) {
        self.structs += 1;
        let (this, mut suffix) = (self.structs, 0);
        for ident in avoided {
            let start = self.text.len();
            self.text.extend_from_within(ident.start as usize..ident.end as usize);
            let found = self.find_tail(dialect, start);
            self.spellings[found].member_of = this;
        }
        for name in wanted {
            let stem = self.find(dialect, &D::legalize(name));
            let mut found = stem;
            while self.spellings[found].member_of == this
                || (self.spellings[found].is_reserved
                    && dialect.is_reserved_member(&self[self.spellings[found].ident]))
            {
                suffix += 1;
                found = self.find_suffixed(dialect, stem, suffix);
            }
            self.spellings[found].member_of = this;
            into.push(self.spellings[found].ident);
        }
    }

    fn take<D: Dialect>(&mut self, dialect: &D, wanted: &str) -> usize {
        let stem = self.find(dialect, &D::legalize(wanted));
        let mut found = stem;
        while self.spellings[found].is_taken || self.spellings[found].is_reserved {
            self.spellings[stem].suffix += 1;
            let suffix = self.spellings[stem].suffix;
            found = self.find_suffixed(dialect, stem, suffix);
        }
        self.spellings[found].is_taken = true;
        found
    }

    fn find<D: Dialect>(&mut self, dialect: &D, spelling: &str) -> usize {
        let start = self.text.len();
        self.text.push_str(spelling);
        self.find_tail(dialect, start)
    }

    fn find_suffixed<D: Dialect>(&mut self, dialect: &D, stem: usize, suffix: u32) -> usize {
        let (start, stem) = (self.text.len(), self.spellings[stem].ident);
        self.text.extend_from_within(stem.start as usize..stem.end as usize);
        // Two underscores in a row are reserved in the C family.
        if !self.text.ends_with('_') {
            self.text.push('_');
        }
        self.text.push_str(itoa::Buffer::new().format(suffix));
        self.find_tail(dialect, start)
    }

    /// Looks up the end of the text, and keeps it only if it is new.
    fn find_tail<D: Dialect>(&mut self, dialect: &D, start: usize) -> usize {
        let spelling = &self.text[start..];
        let hash = self.hasher.hash_one(spelling);
        let same =
            |&(known, _): &(u32, u64)| &self[self.spellings[known as usize].ident] == spelling;
        if let Some(&(known, _)) = self.index.find(hash, same) {
            self.text.truncate(start);
            return known as usize;
        }
        self.index.insert_unique(hash, (self.spellings.len() as u32, hash), |&(_, hash)| hash);
        self.spellings.push(Spelling {
            ident: Ident { start: start as u32, end: self.text.len() as u32 },
            is_reserved: dialect.is_reserved(spelling),
            is_taken: false,
            suffix: 0,
            member_of: 0,
        });
        self.spellings.len() - 1
    }
}

impl Index<Ident> for Namer {
    type Output = str;

    #[inline]
    fn index(&self, ident: Ident) -> &str {
        &self.text[ident.start as usize..ident.end as usize]
    }
}
