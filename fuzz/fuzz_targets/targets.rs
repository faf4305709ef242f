//! Targets, sizes, squares and pieces are refused, or read back from their own spelling.
#![no_main]

use std::{fmt::Debug, str::FromStr};

use returned_knight::{Piece, Shard, Size, Square, Target, TargetList};

fn reads_back<T: FromStr + ToString + PartialEq + Debug>(value: Option<T>) {
    assert_eq!(value.as_ref().and_then(|value| value.to_string().parse().ok()), value);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TargetList::new(bytes).for_each(|(_, target)| reads_back(target.ok()));
    let text = String::from_utf8_lossy(bytes);
    reads_back::<Target>(text.parse().ok());
    reads_back::<Size>(text.parse().ok());
    reads_back::<Square>(text.parse().ok());
    reads_back::<Piece>(text.parse().ok());
    reads_back::<Shard>(text.parse().ok());
});
