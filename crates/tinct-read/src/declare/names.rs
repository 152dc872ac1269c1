//! Debug names, made into identifiers. The printers see to clashes and reserved words.

use crate::reader::Reader;
use hashbrown::HashMap;
use spirv::Word;
use tinct_ir::Name;

/// A name is printed at each use, so an endless one would make the output quadratic.
const MAX_LENGTH: usize = 256;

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

/// glslang follows a function's name with its signature in brackets.
pub(super) fn identifier_in(words: &[Word]) -> Option<String> {
    let words = &words[..words.len().min(MAX_LENGTH / 4)];
    let mut bytes = Vec::with_capacity(size_of_val(words));
    words.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    bytes.truncate(bytes.iter().position(|byte| b"\0(".contains(byte)).unwrap_or(bytes.len()));
    identifier(String::from_utf8(bytes).ok()?)
}

/// DXC, for one, puts dots in names.
pub(super) fn identifier(mut name: String) -> Option<String> {
    if !name.chars().all(unicode_ident::is_xid_continue) {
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

    pub(crate) fn name_or(&mut self, id: Word, member: u32, fallback: &str) -> Name {
        let name = self.debug_name(id, member);
        self.module.names.add(name.as_deref().unwrap_or(fallback))
    }
}
