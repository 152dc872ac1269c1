use crate::{MAX_MEMORY, Result};
use tinct_ir::{Code, Diagnostic, Span};

/// The memory that a run may still take. It is asked before each allocation that a shader or its
/// data could make large, so a refusal costs no time.
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    pub(crate) fn new(limit: u64) -> Budget {
        Budget { limit: limit.min(MAX_MEMORY), spent: 0 }
    }

    pub(crate) fn spend(&mut self, bytes: u64, what: &str, span: Span) -> Result {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= self.limit {
            return Ok(());
        }
        let message =
            format!("the run needs more than its limit of {} bytes of memory", self.limit);
        Err(Diagnostic::error(Code::LimitExceeded, span, message)
            .note(format!("the limit was passed by {bytes} bytes for {what}")))
    }
}
