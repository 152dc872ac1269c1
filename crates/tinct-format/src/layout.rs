//! Text as nested groups, each of which is printed on one line if it fits, and else broken.
//!
//! A group is measured as it is built: its width runs from its start to the first break after its
//! end, since what comes between has to share its last line.

use crate::printer::Printer;

/// A place where a line may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Break {
    /// Nothing, or a new line if the group is broken.
    Soft,
    /// A space, or a new line if the group is broken.
    Line,
    /// As a `Line`, but a bracket that starts its line is followed there by what fits.
    Operator,
    /// A space, or a new line if the next item does not fit, or the last took several lines.
    Fill,
    /// A space, or a new line if that saves the next item from being broken, or from sticking out.
    Lead,
    /// A space, or a new line if this one is indented more than the group's first.
    Brace,
}

#[derive(Clone, Copy)]
pub(crate) enum Op<'s> {
    Text(&'s str),
    Space,
    /// A line comment after code. It takes no room, so that it never changes how the code is broken.
    Remark(&'s str),
    /// A block comment of several lines: the source up to its end, and where it starts.
    Comment(&'s str, u32),
    /// A comma, if the group is broken.
    Comma,
    /// If it hangs, its new lines are indented more than the line that it starts on.
    Begin {
        hangs: bool,
        width: u64,
    },
    /// The group stops hanging.
    Outdent,
    End,
    /// An `Operator`, a `Fill` or a `Lead` has the width of the item after it.
    Break {
        kind: Break,
        width: u64,
    },
    Newline {
        is_blank: bool,
    },
}

/// The width of what cannot be on one line.
const ENDLESS: u64 = 1 << 32;

pub(crate) struct Layout<'s> {
    /// Until one is measured, its `width` is the `total` at its start.
    ops: Vec<Op<'s>>,
    total: u64,
    /// The start of each open group, with the `item` of the one around it.
    open: Vec<(usize, Option<usize>)>,
    /// The break before the latest item of the innermost group. An item ends at the next break there.
    item: Option<usize>,
    /// Groups and items that have ended, and wait for the next break.
    ended: Vec<usize>,
    printer: Printer,
}

impl<'s> Layout<'s> {
    pub(crate) fn new(printer: Printer) -> Self {
        Layout {
            ops: Vec::with_capacity(256),
            total: 0,
            open: Vec::new(),
            item: None,
            ended: Vec::new(),
            printer,
        }
    }

    pub(crate) fn text(&mut self, text: &'s str) {
        self.total += columns(text);
        self.ops.push(Op::Text(text));
    }

    pub(crate) fn space(&mut self) {
        self.total += 1;
        self.ops.push(Op::Space);
    }

    /// Adds what takes no room.
    pub(crate) fn push(&mut self, op: Op<'s>) {
        self.ops.push(op);
    }

    /// Makes what has just ended leave room for text that only a broken line may hold.
    pub(crate) fn reserve(&mut self, room: u64) {
        for &at in self.ended.iter().chain(&self.item) {
            if let Op::Begin { width, .. } | Op::Break { width, .. } = &mut self.ops[at] {
                *width = width.wrapping_sub(room);
            }
        }
    }

    pub(crate) fn begin(&mut self, hangs: bool) {
        self.open.push((self.ops.len(), self.item.take()));
        self.ops.push(Op::Begin { hangs, width: self.total });
    }

    pub(crate) fn end(&mut self) {
        if let Some((start, outer_item)) = self.open.pop() {
            self.ended.push(start);
            self.ended.extend(std::mem::replace(&mut self.item, outer_item));
        }
        self.ops.push(Op::End);
    }

    pub(crate) fn allow(&mut self, kind: Break) {
        self.ended.extend(self.item.take());
        self.measure();
        self.total += u64::from(kind != Break::Soft);
        self.item =
            matches!(kind, Break::Operator | Break::Fill | Break::Lead).then_some(self.ops.len());
        self.ops.push(Op::Break { kind, width: self.total });
    }

    /// Breaks every open group.
    pub(crate) fn force(&mut self) {
        self.measure();
        self.total += ENDLESS;
    }

    pub(crate) fn newline(&mut self, is_blank: bool) {
        self.ended.extend(self.item.take());
        self.force();
        self.ops.push(Op::Newline { is_blank });
    }

    /// Prints all so far. No group may be open, and a line must have ended since the last item.
    pub(crate) fn flush(&mut self) {
        self.measure();
        self.printer.print(&self.ops);
        self.ops.clear();
    }

    pub(crate) fn finish(mut self) -> String {
        self.flush();
        self.printer.finish()
    }

    fn measure(&mut self) {
        for at in self.ended.drain(..) {
            if let Op::Begin { width, .. } | Op::Break { width, .. } = &mut self.ops[at] {
                *width = self.total.wrapping_sub(*width);
            }
        }
    }
}

#[inline]
pub(crate) fn columns(text: &str) -> u64 {
    if text.is_ascii() { text.len() as u64 } else { text.chars().count() as u64 }
}
