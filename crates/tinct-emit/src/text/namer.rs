//! Gives out identifiers that are legal, and that neither clash nor shadow.

use super::spellings::Spellings;
use super::{Dialect, Excerpt, Ident, Output};
use std::ops::Index;

/// What holds a spelling: how many scopes were open when it was taken, plus one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Holder(u32);

impl Holder {
    const NONE: Holder = Holder(0);
    const MODULE: Holder = Holder(1);
    const LANGUAGE: Holder = Holder(u32::MAX);
}

/// What is known of one spelling.
#[derive(Clone, Copy, Default)]
struct Standing {
    holder: Holder,
    /// If a local has it, the local before that.
    earlier_local: Option<Ident>,
    /// The suffixes up to this one have been tried, so reusing a name often takes linear time.
    suffix: u32,
    /// The last struct in which a member was given it.
    member_of: u32,
}

pub(crate) struct Namer {
    known: Spellings<Standing>,
    /// The innermost scope that is open, and the latest local in any.
    scope: Holder,
    last_local: Option<Ident>,
    /// How many structs have been opened, and the last suffix that a member of the latest has tried.
    structs: u32,
    member_suffix: u32,
}

impl Namer {
    #[inline(always)]
    pub(super) fn new() -> Namer {
        let known = Spellings::new();
        Namer { known, scope: Holder::MODULE, last_local: None, structs: 0, member_suffix: 0 }
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        self.known.write(ident, out);
    }

    pub(super) fn open_scope(&mut self) {
        self.scope.0 += 1;
    }

    pub(super) fn close_scope(&mut self) {
        while let Some(local) = self.last_local.map(|ident| &mut self.known[ident])
            && local.holder == self.scope
        {
            (local.holder, self.last_local) = (Holder::NONE, local.earlier_local);
        }
        self.scope.0 -= 1;
    }

    #[inline(always)]
    pub(super) fn global<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        self.take(dialect, wanted, Holder::MODULE).0
    }

    #[inline(always)]
    pub(super) fn local<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        let earlier = self.last_local;
        let (ident, standing) = self.take(dialect, wanted, self.scope);
        standing.earlier_local = earlier;
        *self.last_local.insert(ident)
    }

    #[inline(always)]
    fn take<D: Dialect>(
        &mut self,
        dialect: &D,
        wanted: Excerpt<'_>,
        holder: Holder,
    ) -> (Ident, &mut Standing) {
        let mut ident = self.nearest(dialect, wanted);
        if self.known[ident].holder != Holder::NONE {
            ident = self.first_free(ident);
        }
        let standing = &mut self.known[ident];
        standing.holder = holder;
        (ident, standing)
    }

    /// Text that is to stand wherever a name can, as it is.
    #[inline(never)]
    pub(crate) fn verbatim(&mut self, text: Excerpt<'_>) -> Ident {
        let word = self.known.word(text);
        self.known.add_unlisted(word)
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
        let mut ident = self.nearest(dialect, wanted);
        let Standing { holder, member_of, .. } = self.known[ident];
        if member_of == self.structs || holder == Holder::LANGUAGE {
            ident = self.first_free_member(dialect, ident);
        }
        self.avoid(ident);
        ident
    }

    #[cold]
    fn first_free_member<D: Dialect>(&mut self, dialect: &D, stem: Ident) -> Ident {
        let mut ident = stem;
        while self.known[ident].member_of == self.structs
            || (self.known[ident].holder == Holder::LANGUAGE
                && dialect.is_reserved_member(&self[ident]))
        {
            self.member_suffix += 1;
            ident = self.suffixed(stem, self.member_suffix);
        }
        ident
    }

    /// The legal spelling that is nearest to `wanted`.
    #[inline(never)]
    fn nearest<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        let word = self.known.word(wanted);
        match self.known.find(&word) {
            Ok(known) => known,
            Err(vacancy)
                if word.stands_for().is_none() && D::is_ordinary(&word, wanted.bytes()) =>
            {
                let text = || wanted.as_str();
                debug_assert!(D::legalize(text()) == text() && !dialect.is_reserved(text()));
                self.known.add(vacancy, word)
            }
            Err(_) => self.examine(dialect, wanted),
        }
    }

    /// Adds a new spelling that may be reserved, or finds another if it is not legal.
    #[cold]
    #[inline(never)]
    fn examine<D: Dialect>(&mut self, dialect: &D, wanted: Excerpt<'_>) -> Ident {
        let text = wanted.as_str();
        let legal = D::legalize(text);
        if !std::ptr::eq(&*legal, text) {
            return self.nearest(dialect, (*legal).into());
        }
        let ident = self.intern(wanted);
        if dialect.is_reserved(text) {
            self.known[ident].holder = Holder::LANGUAGE;
        }
        ident
    }

    #[inline(never)]
    fn first_free(&mut self, stem: Ident) -> Ident {
        loop {
            self.known[stem].suffix += 1;
            let ident = self.suffixed(stem, self.known[stem].suffix);
            if self.known[ident].holder == Holder::NONE {
                return ident;
            }
        }
    }

    /// No dialect reserves a name that has a suffix.
    #[inline(always)]
    fn suffixed(&mut self, stem: Ident, suffix: u32) -> Ident {
        let mut draft = Output::with_capacity(0);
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
        self.known.find(&word).unwrap_or_else(|vacancy| self.known.add(vacancy, word))
    }
}

impl Index<Ident> for Namer {
    type Output = str;

    fn index(&self, ident: Ident) -> &str {
        str::from_utf8(self.known.bytes(ident)).expect("it is made of texts")
    }
}
