//! A results file is refused, or holds only boards that have their values.
#![no_main]

use returned_knight::{Report, evaluate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut report = Report::new();
    if report.add("fuzz", bytes).is_ok() {
        for (answer, board) in report.answers().filter_map(|answer| Some((answer, answer.board()?))) {
            assert_eq!(evaluate(board.clone(), answer.rules()).return_time(), answer.target());
        }
        let _ = (report.b_file(false), report.b_file(true));
        assert_eq!(report.html().matches("</script").count(), 2);
    }
});
