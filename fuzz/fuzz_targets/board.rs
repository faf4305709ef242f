//! Any text is refused, or gives a board that reads back from both of its notations.
#![no_main]

use returned_knight::{BoardList, BoardText, XMeans, evaluate, read_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = read_text(bytes).unwrap();
    match BoardList::open(bytes, None, "a1".parse().ok()).unwrap() {
        Ok(list) => list.for_each(drop),
        Err(whole) => assert_eq!(BoardText::parse(&whole, None).ok(), BoardText::parse(&text, None).ok()),
    }
    for x_means in [None, Some(XMeans::Open)] {
        if let Ok(BoardText { board: Some(board), rules, .. }) = BoardText::parse(&text, x_means) {
            assert_eq!(board.to_string().parse().ok().as_ref(), Some(&board));
            assert_eq!(board.fen().parse().ok().as_ref(), Some(&board));
            evaluate(board, &rules.unwrap_or_default());
        }
    }
});
