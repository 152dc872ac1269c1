use super::scan::WINDOW;

/// A vector that lends out room at its end, so that a tight loop can fill it with no test of
/// capacity, and can write an item before it knows whether to keep it.
pub(super) struct Buffer<T> {
    /// Those from `len` on are spare.
    items: Vec<T>,
    len: usize,
    blank: T,
}

impl<T: Copy> Buffer<T> {
    pub(super) fn new(expected: usize, blank: T) -> Self {
        Buffer { items: Vec::with_capacity(expected + 2 * WINDOW), len: 0, blank }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Room for at least a window's worth of items.
    #[inline]
    pub(super) fn spare(&mut self) -> &mut [T] {
        if self.items.len() < self.len + WINDOW {
            self.grow();
        }
        &mut self.items[self.len..][..WINDOW]
    }

    #[inline(never)]
    fn grow(&mut self) {
        let wanted = self.len + 2 * WINDOW;
        if wanted > self.items.capacity() {
            // The first guess is seldom far out, so doubling would mostly be waste.
            self.items.reserve_exact(wanted + self.len / 2 - self.items.len());
        }
        self.items.resize(self.items.capacity().min(self.len + 16 * WINDOW), self.blank);
    }

    /// Keeps the first `count` of the spare items.
    #[inline]
    pub(super) fn keep(&mut self, count: usize) {
        self.len += count;
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) {
        self.spare()[0] = item;
        self.keep(1);
    }

    #[inline]
    pub(super) fn kept(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    pub(super) fn finish(mut self) -> Vec<T> {
        self.items.truncate(self.len);
        self.items
    }
}
