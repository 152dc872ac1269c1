//! Gives out identifiers that are legal, and that neither clash nor shadow.

use super::spellings::Spellings;
use super::{Dialect, Excerpt, Ident, Output, Word};
use crate::cache::Blank;
use crate::excerpt::{self, Block};
use smallvec::SmallVec;
use std::hint::select_unpredictable;
use std::ops::Index;

/// Scopes are numbered as they are opened, so closing one frees its names with no work for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scope(u32);

impl Scope {
    /// It is never open.
    const NONE: Scope = Scope(0);
    /// What holds the reserved names.
    const LANGUAGE: Scope = Scope(1);
    const MODULE: Scope = Scope(2);
}

/// What is known of one spelling.
#[derive(Clone, Copy)]
struct Standing {
    /// The last scope to take it.
    scope: Scope,
    /// The last struct in which a member was given it.
    member_of: u32,
    /// The suffixes up to this one have been tried, so reusing a name often takes linear time.
    suffix: u32,
}

impl Blank for Standing {
    const BLANK: Standing = Standing { scope: Scope::NONE, member_of: 0, suffix: 0 };
}

pub(crate) struct Namer {
    known: Spellings<Standing>,
    /// The scopes that are open inside the module's, and the last that has been opened.
    open: SmallVec<[Scope; 12]>,
    latest: Scope,
    /// How many structs have been opened, and the last suffix that a member of the latest has tried.
    structs: u32,
    member_suffix: u32,
}

impl Namer {
    #[inline(always)]
    pub(super) fn new() -> Namer {
        let (known, open) = (Spellings::new(), SmallVec::new());
        Namer { known, open, latest: Scope::MODULE, structs: 0, member_suffix: 0 }
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        self.known.write(ident, out);
    }

    #[inline(never)]
    pub(super) fn open_scope(&mut self) {
        self.latest.0 += 1;
        self.open.push(self.latest);
    }

    pub(super) fn close_scope(&mut self) {
        self.open.pop();
    }

    #[inline(always)]
    pub(super) fn global<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        self.give(dialect, wanted, Scope::MODULE)
    }

    #[inline(always)]
    pub(super) fn local<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        let scope = self.open.last().copied().unwrap_or(Scope::MODULE);
        self.give(dialect, wanted, scope)
    }

    /// Text that is to stand wherever a name can, as it is.
    #[inline(never)]
    pub(super) fn verbatim(&mut self, text: Excerpt<'_>) -> Ident {
        let word = self.known.word(text);
        self.known.add_unlisted(word, Standing::BLANK)
    }

    /// Starts on a struct, whose members need only differ from each other and from what is
    /// [avoided](Self::avoid).
    pub(super) fn open_struct(&mut self) {
        (self.structs, self.member_suffix) = (self.structs + 1, 0);
    }

    pub(super) fn avoid(&mut self, taken: Ident) {
        self.known[taken].member_of = self.structs;
    }

    #[inline(always)]
    pub(super) fn member<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        self.give(dialect, wanted, Scope::NONE)
    }

    /// Gives `scope` the free and legal name that is nearest to `wanted`. A name in no scope is a
    /// member's.
    #[inline(always)]
    fn give<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>, scope: Scope) -> Ident {
        match wanted.block() {
            Some(block) => self.give_short(dialect, block, scope),
            None => self.give_any(dialect, wanted.bytes(), scope),
        }
    }

    #[cold]
    #[inline(never)]
    fn give_any<D: Dialect>(&mut self, dialect: &D, wanted: &[u8], scope: Scope) -> Ident {
        match excerpt::pad(wanted, &mut [0; _]) {
            Some(block) => self.give_short(dialect, block, scope),
            None => self.examine(dialect, Excerpt::new(wanted, wanted.len()), scope),
        }
    }

    #[inline(never)]
    fn give_short<D: Dialect>(&mut self, dialect: &D, wanted: Block<'_>, scope: Scope) -> Ident {
        let word = Word::of(wanted);
        match self.known.find(&word) {
            Err(vacancy) if D::is_ordinary(&word, wanted.text()) => {
                let text = || Excerpt::from(wanted).as_str();
                debug_assert!(D::legalize(text()) == text() && !dialect.is_reserved(text()));
                let member_of = select_unpredictable(scope == Scope::NONE, self.structs, 0);
                self.known.add(vacancy, word, Standing { scope, member_of, suffix: 0 })
            }
            Err(_) => self.examine(dialect, wanted.into(), scope),
            Ok(known) => self.give_from(dialect, known, scope),
        }
    }

    /// For a spelling that may be illegal or reserved.
    #[cold]
    #[inline(never)]
    fn examine<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>, scope: Scope) -> Ident {
        let text = wanted.as_str();
        let legal = D::legalize(text);
        if !std::ptr::eq(&*legal, text) {
            return self.give_any(dialect, legal.as_bytes(), scope);
        }
        let stem = self.intern(wanted);
        if dialect.is_reserved(text) {
            self.known[stem].scope = Scope::LANGUAGE;
        }
        self.give_from(dialect, stem, scope)
    }

    /// Gives `stem`, or if that is not free, `stem` with a suffix.
    #[inline(never)]
    fn give_from<D: Dialect>(&mut self, dialect: &D, stem: Ident, scope: Scope) -> Ident {
        let mut ident = stem;
        if scope == Scope::NONE {
            while !self.suits_a_member(dialect, ident) {
                self.member_suffix += 1;
                ident = self.suffixed(stem, self.member_suffix);
            }
            self.avoid(ident);
        } else {
            while self.is_open(self.known[ident].scope) {
                self.known[stem].suffix += 1;
                ident = self.suffixed(stem, self.known[stem].suffix);
            }
            self.known[ident].scope = scope;
        }
        ident
    }

    fn suits_a_member<D: Dialect>(&self, dialect: &D, ident: Ident) -> bool {
        let Standing { scope, member_of, .. } = self.known[ident];
        member_of != self.structs
            && !(scope == Scope::LANGUAGE && dialect.is_reserved_member(&self[ident]))
    }

    fn is_open(&self, scope: Scope) -> bool {
        scope != Scope::NONE && (scope <= Scope::MODULE || self.open.binary_search(&scope).is_ok())
    }

    /// No dialect reserves a name that has a suffix.
    #[inline(never)]
    fn suffixed(&mut self, stem: Ident, suffix: u32) -> Ident {
        let mut draft = Output::after(Vec::new());
        self.known.write(stem, &mut draft);
        // Two underscores in a row are reserved in the C family.
        if !draft.ends_with(b"_") {
            draft.push_str("_");
        }
        draft.integer(suffix.into());
        self.intern(draft.since(0))
    }

    #[inline(never)]
    fn intern(&mut self, text: Excerpt<'_>) -> Ident {
        let word = self.known.word(text);
        let found = self.known.find(&word);
        found.unwrap_or_else(|vacancy| self.known.add(vacancy, word, Standing::BLANK))
    }
}

impl Index<Ident> for Namer {
    type Output = str;

    fn index(&self, ident: Ident) -> &str {
        str::from_utf8(self.known.bytes(ident)).expect("it is made of texts")
    }
}
