//! Rooks, bishops and queens.

use fastrand::Rng;
use returned_knight::{Analysis, Board, Rules, Size, Square, evaluate};

use crate::support::Scratch;

#[test]
fn the_textbook_values() {
    let scratch = Scratch::new();
    let on_a1 = |command: &str, piece: &str| {
        scratch.run(&format!("rk {command} --board 8x8 --start a1 --piece {piece}"))
    };
    for (piece, value) in [("queen", "208/3\n"), ("bishop", "40\n"), ("rook", "64\n")] {
        assert_eq!(on_a1("eval", piece).out, value);
    }
    on_a1("analyze --to h8", "rook").expect(0, "time to h8    70\n");
    on_a1("eval --blocked a2,b1", "rook").expect(0, "0\n");
    let played = &on_a1("simulate --games 200000 --format json", "queen").records()[0];
    assert!((played["mean"].as_f64().unwrap() - 208.0 / 3.0).abs() < 1.0, "{played}");
    on_a1("eval --format svg --moves", "bishop").expect(0, "bishop: 2·140/7 = 40");
}

#[test]
fn searches_and_large_boards_are_refused() {
    let scratch = Scratch::new();
    for command in
        ["solve 8", "spectrum --board 4", "export 8 --board 4", "atlas --contest -o a", "check 8 /dev/null"]
    {
        scratch.run(&format!("rk {command} --piece rook")).expect(2, "the rook slides");
    }
    for command in ["eval", "analyze", "simulate"] {
        scratch.run(&format!("rk {command} --board 51 --start a1 --piece queen")).expect(2, "slides is 2500");
    }
}

/// The evaluator and the chain find their moves apart, and the analysis fails unless they agree.
#[test]
fn an_obstacle_ends_a_ray() {
    let mut random = Rng::with_seed(2);
    for round in 0..400 {
        let (rows, columns, torus) = (random.usize(1..=6), random.usize(1..=6), random.bool());
        let blocked: Vec<Square> = (1..rows * columns)
            .filter(|_| random.u8(..4) == 0)
            .map(|at| Square::new(at / columns, at % columns))
            .collect();
        let board = Board::new(Size::new(rows, columns).unwrap(), Square::new(0, 0), &blocked).unwrap();
        let piece = ["rook", "bishop", "queen", "amazon", "nightrider", "rook+0,2"][round % 6];
        let rules = Rules::new(piece.parse().unwrap(), torus);
        let (found, analysis) =
            (evaluate(board.clone(), &rules), Analysis::new(board, &rules, 2, None).unwrap());
        assert_eq!(
            (analysis.squares.len(), analysis.squares[0].degree),
            (found.squares(), found.start_degree())
        );
        if piece == "rook" && !torus {
            let open = |row, column| !blocked.contains(&Square::new(row, column));
            let moves = (1..rows).take_while(|&row| open(row, 0)).count()
                + (1..columns).take_while(|&column| open(0, column)).count();
            assert_eq!(found.start_degree(), moves);
        }
    }
    let on_torus =
        |text: &str, piece: &str| evaluate(text.parse().unwrap(), &Rules::new(piece.parse().unwrap(), true));
    assert_eq!(on_torus("N.#..", "rook").start_degree(), 3);
    // The two diagonals of a 4×4 torus cross a second time.
    assert_eq!(on_torus("N... .... .... ....", "bishop").start_degree(), 5);
}
