//! Which attempt came first. File times never decide, because a clone or a zip loses them.

use std::cmp::Ordering;

use super::names::{EARLIER, Name, is_among, key, without_ending};
use crate::outcome::AttemptOrder;
use crate::problem::natural_order;

/// The place of the file that its author called `name`. `upload` is empty unless a download tells it.
pub fn order_of(upload: &str, name: &str) -> AttemptOrder {
    let stem = without_ending(name);
    let has = |list: &str| Name::plain(stem).words.iter().any(|word| is_among(list, &word.text));
    let stage = if has(EARLIER) { -1 } else { i8::from(has("final")) };
    AttemptOrder { upload: upload.to_owned(), stage, name: key(stem) }
}

/// From first to last: `fib_old.py`, `fib.py`, `fib (2).py`, `fib_v10.py`, `fib_final.py`.
pub fn compare(a: &AttemptOrder, b: &AttemptOrder) -> Ordering {
    natural_order(&a.upload, &b.upload).then(a.stage.cmp(&b.stage)).then_with(|| natural_order(&a.name, &b.name))
}

/// Whether more than the alphabet puts one of them after the other.
pub fn is_evident(a: &AttemptOrder, b: &AttemptOrder) -> bool {
    let letters = |order: &AttemptOrder| {
        let words = order.name.split(|c: char| !c.is_alphabetic());
        words.filter(|word| !is_among("v version attempt try", word)).collect::<String>()
    };
    a.upload != b.upload || a.stage != b.stage || (a.name != b.name && letters(a) == letters(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_go_by_number_between_the_old_and_the_final() {
        let ordered =
            ["fib_final_old.py", "old/fib.py", "fib.py", "fib (2).py", "Fib-v2.c", "fib_v10.py", "FibFinal.py"];
        let mut sorted = ordered;
        sorted.reverse();
        sorted.sort_by(|a, b| compare(&order_of("", a), &order_of("", b)));
        assert_eq!(sorted, ordered);
        assert!(compare(&order_of("9", "fib_final.py"), &order_of("10", "fib.py")).is_lt());
    }
}
