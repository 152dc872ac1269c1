//! Debug names, made into identifiers. The printers see to clashes and reserved words.

use crate::reader::Reader;
use hashbrown::HashMap;
use spirv::Word;
use tinct_ir::Name;

/// A name is printed at each use, so an endless one would make the output quadratic.
const MAX_LENGTH: usize = 256;

/// Nearly every name fits in this many words.
const PLAIN_WORDS: usize = 16;

/// By byte.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; _], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// The names of entry points and overrides, which the host tells apart by them. Each has the last
/// suffix that was tried on it.
#[derive(Default)]
pub(crate) struct HostNames(HashMap<String, u32>);

impl HostNames {
    pub(super) fn claim(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        while self.0.contains_key(&name) {
            let suffix = self.0.entry_ref(&wanted).or_default();
            *suffix += 1;
            name = format!("{wanted}_{suffix}");
        }
        self.0.insert(name.clone(), 0);
        name
    }
}

/// The string that `bytes` starts with, if that is an ASCII identifier as it stands.
fn plain_identifier(bytes: &[u8]) -> Option<&str> {
    let end = bytes.iter().position(|&byte| !IS_PLAIN[usize::from(byte)])?;
    let starts_well = !matches!(bytes, [0 | b'0'..=b'9', ..] | [b'_', 0 | b'_', ..]);
    // The whole buffer is quicker to validate than a part of it, as it goes by words.
    (starts_well && bytes[end] == 0).then(|| str::from_utf8(bytes).ok()?.get(..end))?
}

/// glslang follows a function's name with its signature in brackets.
pub(super) fn identifier_in(words: &[Word]) -> Option<String> {
    let words = words.iter().take(MAX_LENGTH / 4);
    let mut bytes = Vec::from_iter(words.map(|word| word.to_le_bytes())).into_flattened();
    bytes.truncate(bytes.iter().position(|byte| matches!(byte, 0 | b'(')).unwrap_or(bytes.len()));
    identifier(String::from_utf8(bytes).ok()?)
}

/// DXC, for one, puts dots in names.
pub(super) fn identifier(mut name: String) -> Option<String> {
    if !name.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) {
        name = name.replace(|c| !unicode_ident::is_xid_continue(c), "_");
    }
    let underscores = name.len() - name.trim_start_matches('_').len();
    let first = name[underscores..].chars().next()?;
    if underscores > 1 || !(underscores == 1 || unicode_ident::is_xid_start(first)) {
        name.replace_range(..underscores, "_");
    }
    Some(name)
}

impl Reader<'_> {
    pub(crate) fn debug_name(&self, id: Word, member: u32) -> Option<String> {
        identifier_in(self.index.name(id, member))
    }

    /// Adds the [debug name](Reader::debug_name) to the module's names.
    #[inline(never)]
    pub(crate) fn add_debug_name(&mut self, id: Word, member: u32) -> Option<Name> {
        let mut buffer = [[0; 4]; PLAIN_WORDS];
        let words = self.index.name(id, member);
        buffer.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        Some(match plain_identifier(buffer.as_flattened()) {
            Some(name) => self.module.names.add(name),
            None => self.module.names.add(&identifier_in(words)?),
        })
    }

    pub(crate) fn name_or(&mut self, id: Word, member: u32, fallback: &str) -> Name {
        self.add_debug_name(id, member).unwrap_or_else(|| self.module.names.add(fallback))
    }
}
