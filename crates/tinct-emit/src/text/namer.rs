//! Gives out identifiers that are legal, and that neither clash nor shadow.

use super::spellings::{Spelling, Spellings, Vacancy};
use super::{Dialect, Ident, Output};
use std::ops::Index;

/// What is known of one spelling.
#[derive(Default)]
struct Standing {
    is_reserved: bool,
    /// Whether something that is in scope has it.
    is_taken: bool,
    /// If that is a local: how many scopes were open, and the local before it.
    depth: u32,
    earlier_local: Option<Ident>,
    /// The suffixes up to this one have been tried, so reusing a name often takes linear time.
    suffix: u32,
    /// The last struct in which a member was given it.
    member_of: u32,
}

pub(crate) struct Namer {
    known: Spellings<Standing>,
    /// How many scopes are open, and the latest local in them.
    depth: u32,
    last_local: Option<Ident>,
    /// How many structs have been opened, and the last suffix that a member of the latest has tried.
    structs: u32,
    member_suffix: u32,
}

impl Namer {
    #[inline(always)]
    pub(super) fn with_capacity(names: usize) -> Namer {
        let known = Spellings::with_capacity(names);
        Namer { known, depth: 0, last_local: None, structs: 0, member_suffix: 0 }
    }

    #[inline(always)]
    pub(super) fn write(&self, ident: Ident, out: &mut Output) {
        self.known.write(ident, out);
    }

    pub(super) fn open_scope(&mut self) {
        self.depth += 1;
    }

    pub(super) fn close_scope(&mut self) {
        while let Some(local) = self.last_local.map(|ident| &mut self.known[ident])
            && local.depth == self.depth
        {
            (local.is_taken, self.last_local) = (false, local.earlier_local);
        }
        self.depth -= 1;
    }

    #[inline(always)]
    pub(super) fn global<D: Dialect>(&mut self, dialect: &D, wanted: Spelling) -> Ident {
        let mut ident = self.nearest(dialect, wanted);
        if self.known[ident].is_taken | self.known[ident].is_reserved {
            ident = self.first_free(ident);
        }
        self.known[ident].is_taken = true;
        ident
    }

    #[inline(always)]
    pub(super) fn local<D: Dialect>(&mut self, dialect: &D, wanted: Spelling) -> Ident {
        let ident = self.global(dialect, wanted);
        let local = &mut self.known[ident];
        (local.depth, local.earlier_local) = (self.depth, self.last_local.replace(ident));
        ident
    }

    /// `owner.member`, to stand wherever a name can.
    pub(super) fn path(&mut self, owner: Ident, member: Ident) -> Ident {
        let mut path = self.known.spelling(owner).clone();
        path.push(b".");
        path.push(self.known.spelling(member).as_bytes());
        self.known.add_unlisted(path, Standing::default())
    }

    /// Text that is to stand wherever a name can, as it is.
    pub(crate) fn verbatim(&mut self, text: &str) -> Ident {
        self.known.add_unlisted(Spelling::of(text), Standing::default())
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
    pub(super) fn member<D: Dialect>(&mut self, dialect: &D, wanted: Spelling) -> Ident {
        let stem = self.nearest(dialect, wanted);
        let mut ident = stem;
        while self.known[ident].member_of == self.structs
            || (self.known[ident].is_reserved && dialect.is_reserved_member(&self[ident]))
        {
            self.member_suffix += 1;
            ident = self.suffixed(stem, self.member_suffix);
        }
        self.avoid(ident);
        ident
    }

    /// The legal spelling that is nearest to `wanted`.
    #[inline(never)]
    fn nearest<D: Dialect>(&mut self, dialect: &D, wanted: Spelling) -> Ident {
        match (self.known.find(&wanted), &wanted) {
            (Ok(known), _) => known,
            (Err(vacancy), Spelling::Short(word)) if D::is_ordinary(word) => {
                let text = || wanted.as_str();
                debug_assert!(D::legalize(text()) == text() && !dialect.is_reserved(text()));
                self.known.add(vacancy, wanted, Standing::default())
            }
            (Err(vacancy), _) => self.examine(dialect, vacancy, wanted),
        }
    }

    /// Adds a new spelling that may be reserved, or finds another if it is not legal.
    #[inline(never)]
    fn examine<D: Dialect>(&mut self, dialect: &D, vacancy: Vacancy, wanted: Spelling) -> Ident {
        let text = wanted.as_str();
        let legal = D::legalize(text);
        if legal != text {
            return self.nearest(dialect, Spelling::of(&legal));
        }
        let standing = Standing { is_reserved: dialect.is_reserved(text), ..Standing::default() };
        self.known.add(vacancy, wanted, standing)
    }

    #[inline(never)]
    fn first_free(&mut self, stem: Ident) -> Ident {
        loop {
            self.known[stem].suffix += 1;
            let ident = self.suffixed(stem, self.known[stem].suffix);
            if !self.known[ident].is_taken {
                return ident;
            }
        }
    }

    /// No dialect reserves a name that has a suffix.
    fn suffixed(&mut self, stem: Ident, suffix: u32) -> Ident {
        let mut spelling = self.known.spelling(stem).clone();
        // Two underscores in a row are reserved in the C family.
        if !spelling.as_bytes().ends_with(b"_") {
            spelling.push(b"_");
        }
        spelling.push(itoa::Buffer::new().format(suffix).as_bytes());
        let found = self.known.find(&spelling);
        found.unwrap_or_else(|vacancy| self.known.add(vacancy, spelling, Standing::default()))
    }
}

impl Index<Ident> for Namer {
    type Output = str;

    fn index(&self, ident: Ident) -> &str {
        self.known.spelling(ident).as_str()
    }
}
