//! A solver's output is refused, or gives a board with the target's value.
#![no_main]

use returned_knight::{Model, Query};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let target = "2".parse().unwrap();
    let model = Model::new(Query::new().board("2x3".parse().unwrap()), target, None).unwrap();
    assert!(model.decode(text).ok().is_none_or(|found| found.return_time() == target));
});
