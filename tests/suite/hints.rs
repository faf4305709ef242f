//! A run starts from a board that the user has, or that an earlier atlas found.

use returned_knight::Answer;

use crate::support::{Scratch, claim};

const SOLVE: &str = "rk solve 185/4 --board 12 --minimize obstacles";

fn with_best_board() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .run("grep '^185/4,' \"$PROJECT/data/fewest-obstacles-12x12.csv\" | cut -d, -f5 > best")
        .expect(0, "");
    scratch
}

#[test]
fn a_hint_is_the_first_board_and_wins_a_tie() {
    let scratch = with_best_board();
    scratch.run(&format!("{SOLVE} --hint best --time-limit 0s")).expect(0, "obstacles 24 (at least 0)");
    scratch.run(&format!("{SOLVE} --hint - --format fen < best | cmp - best")).expect(0, "optimal on 12x12");
    scratch
        .run("rk solve 185/4 --hint best")
        .expect(0, "feasible on 12x12, with d = 8 and E = 185 (the hint)");
    scratch
        .run(&format!("{SOLVE} --hint best --state run --time-limit 0s; {SOLVE} --state run"))
        .expect(0, "obstacles 24 (board by the hint");
}

#[test]
fn obstacles_that_the_piece_never_meets_are_taken_away() {
    let run = Scratch::new().run("printf 'N..\\n.#.\\n...' | rk solve 8 --board 3 --minimize obstacles --backend sat --hint - --time-limit 0s");
    assert_eq!(run.expect(0, "obstacles 0 (board by the hint").out, "N..\n...\n...\n");
}

#[test]
fn a_hint_that_does_not_fit_says_why() {
    let scratch = with_best_board();
    for (query, words) in [
        ("185/3 --board 12", "best: the board's value is 2·185/8 = 185/4, not 185/3"),
        ("185/4 --board 13", "best: the board is 12x12, but must be 13x13"),
        ("185/4 --max-obstacles 23", "best: the board has 24 obstacles, more than the limit of 23"),
        ("185/4 --board 12 --piece camel", "best: the board's value is"),
        ("185/4 --board 12..13", "cannot go with a range"),
        ("--batch best", "cannot be used with"),
    ] {
        scratch.run(&format!("rk solve {query} --hint best")).expect(2, words);
    }
    scratch.run("echo impossible > none; rk solve 8 --hint none").expect(2, "none: it says \"impossible\"");
    scratch.run("rk solve 8 --hint missing").expect(2, "cannot read missing");
}

#[test]
fn an_atlas_starts_from_its_own_records() {
    let (scratch, atlas) =
        (with_best_board(), "rk atlas --targets list --board 12 --minimize obstacles --stats -o out");
    scratch.run(&format!("echo 185/4 > list; {atlas} --time-limit 0s")).expect(3, "0 of 1");
    let record = scratch.run(&format!("{SOLVE} --hint best --time-limit 0s --format json")).out;
    scratch.write("out", scratch.read("out") + &record.replace("\"lower_bound\":0", "\"lower_bound\":23"));
    scratch.run(atlas).expect(0, "1 of 1");
    let last: Answer = scratch.read("out").lines().last().unwrap().parse().unwrap();
    assert_eq!((claim(&last), last.board()), ((Some(24), 24), Some(&scratch.read("best").parse().unwrap())));
    assert_eq!(last.method(), "board by an earlier run; bound by an earlier run, cut search");
}
