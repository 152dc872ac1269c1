use super::TokenKind;

/// About how many tokens of each kind a text has. Its tree is sized by this.
#[derive(Clone)]
pub(crate) struct Census([u32; TokenKind::ALL.len()]);

impl Census {
    pub(crate) fn new() -> Census {
        Census([0; _])
    }

    #[inline(always)]
    pub(crate) fn count(&self, kinds: &[TokenKind]) -> usize {
        kinds.iter().map(|&kind| self.0[kind as usize]).sum::<u32>() as usize
    }

    #[inline(always)]
    pub(super) fn add(&mut self, kind: TokenKind) {
        self.0[kind as usize] += 1;
    }

    /// The count of a kind whose tokens are to be counted again.
    pub(super) fn take(&mut self, kind: TokenKind) -> usize {
        std::mem::take(&mut self.0[kind as usize]) as usize
    }
}
