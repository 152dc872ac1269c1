/// A `for` loop over a slice, which a `const fn` cannot yet write.
#[macro_export]
macro_rules! each {
    ($item:pat in $items:expr => $body:expr) => {
        let mut at = 0;
        while at < $items.len() {
            let $item = $items[at];
            $body;
            at += 1;
        }
    };
}
