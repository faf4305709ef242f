//! The evaluator and the statistics against plain elimination, and pictures.

use fastrand::Rng;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use returned_knight::{Analysis, Board, Picture, Rules, Simulation, Square, Walk, evaluate};

use crate::brute::{Setup, members};

fn whole(number: usize) -> BigRational {
    BigRational::from_integer(number.into())
}

fn empty(size: &str, start: &str) -> Board {
    Board::new(size.parse().unwrap(), start.parse().unwrap(), &[]).unwrap()
}

/// A random board, with the moves of each square that its start reaches; the start is first.
fn random_walk(random: &mut Rng) -> (Setup, Board, Vec<usize>, Vec<Vec<usize>>) {
    let setup = Setup::random(random, 24);
    let start = random.usize(..setup.area());
    let blocked: Vec<usize> =
        (0..setup.area()).filter(|&square| square != start && random.u8(..5) == 0).collect();
    let (around, mut squares, mut moves) = (setup.adjacency(), vec![start], Vec::new());
    while let Some(&square) = squares.get(moves.len()) {
        let near: Vec<usize> = members(around[square]).filter(|near| !blocked.contains(near)).collect();
        squares.extend(near.iter().filter(|near| !squares.contains(near)).collect::<Vec<_>>());
        moves.push(near.iter().map(|near| squares.iter().position(|other| other == near).unwrap()).collect());
    }
    let board = Board::new(
        setup.size(),
        setup.square(start),
        &blocked.iter().map(|&square| setup.square(square)).collect::<Vec<_>>(),
    )
    .unwrap();
    (setup, board, squares, moves)
}

/// Solves x(v) = right(v) + the mean of x over v's moves, where arriving at `goal` counts 0.
fn eliminate(moves: &[Vec<usize>], goal: usize, right: impl Fn(usize) -> BigRational) -> Vec<BigRational> {
    let count = moves.len();
    let entry = |row: usize, column: usize| {
        whole((row == column).into())
            - whole((column != goal && moves[row].contains(&column)).into()) / whole(moves[row].len())
    };
    let mut rows: Vec<Vec<BigRational>> = (0..count)
        .map(|row| (0..count).map(|column| entry(row, column)).chain([right(row)]).collect())
        .collect();
    for pivot in 0..count {
        let unit: Vec<BigRational> = rows[pivot].iter().map(|entry| entry / &rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = row[pivot].clone();
            row.iter_mut().zip(&unit).for_each(|(entry, unit)| *entry -= &factor * unit);
        }
        rows[pivot] = unit;
    }
    rows.into_iter().map(|row| row[count].clone()).collect()
}

#[test]
fn the_formula_and_the_lifting_equal_the_hitting_time_equations() {
    let mut random = Rng::with_seed(4);
    for _ in 0..80 {
        let (setup, board, squares, moves) = random_walk(&mut random);
        let goal = random.usize(..squares.len());
        let analysis = Analysis::new(board, &setup.rules(), 150, Some(setup.square(squares[goal]))).unwrap();
        if moves[0].is_empty() {
            assert!(analysis.mean.is_zero() && analysis.evaluation.return_time().numerator() == 0);
            continue;
        }
        let means = eliminate(&moves, 0, |_| whole(1));
        let second = eliminate(&moves, 0, |state| whole(2) * &means[state] - whole(1));
        assert_eq!(analysis.evaluation.return_time().to_string(), means[0].to_string());
        assert_eq!((&analysis.mean, &analysis.variance), (&means[0], &(&second[0] - &means[0] * &means[0])));
        let to_goal = eliminate(&moves, goal, |_| whole(1));
        assert_eq!(analysis.hitting_time, Some(if goal == 0 { whole(0) } else { to_goal[0].clone() }));
        let place = (squares[goal] / setup.columns, squares[goal] % setup.columns);
        assert_eq!(
            analysis.squares.iter().find(|square| square.place == place).unwrap().return_time,
            to_goal[goal]
        );
        assert_eq!(analysis.squares.iter().map(|square| &square.stationary).sum::<BigRational>(), whole(1));
        let twice_up_to =
            |moves: usize| whole(2) * analysis.distribution[..=moves].iter().sum::<BigRational>();
        assert!(twice_up_to(analysis.median - 1) < whole(1) && twice_up_to(analysis.median) >= whole(1));
    }
}

#[test]
fn textbook_values() {
    let rules = Rules::default();
    assert_eq!(
        ["a1", "b1", "c1", "c2", "d4"]
            .map(|start| evaluate(empty("8", start), &rules).return_time().to_string()),
        ["168", "112", "84", "56", "42"]
    );
    for (rows, value) in [
        (".######.. ##N####.. ####.##..", "2"),
        ("N.. ... ...", "8"),
        ("... ..N ..# ...", "22/3"),
        ("... .N. ...", "0"),
    ] {
        assert_eq!(evaluate(rows.parse().unwrap(), &rules).return_time().to_string(), value);
    }
    let corner = Analysis::new(empty("8", "a1"), &rules, 4, None).unwrap();
    assert_eq!(
        corner.distribution.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["0", "0", "1/6", "0", "25/864"]
    );
    let ring = Analysis::new(empty("3", "a1"), &rules, 0, None).unwrap();
    assert_eq!((ring.variance, ring.median), (whole(112), 2));
}

#[test]
fn simulation_agrees_with_the_exact_values_on_any_number_of_threads() {
    const GAMES: u64 = 200_000;
    let mut random = Rng::with_seed(6);
    for seed in 0..25 {
        let (setup, board, ..) = random_walk(&mut random);
        let [played, parallel] = [1, 3].map(|threads| {
            Simulation::new(board.clone(), &setup.rules(), GAMES, seed, threads, |_| ()).unwrap()
        });
        assert_eq!(played, parallel);
        let exact = Analysis::new(board, &setup.rules(), 0, None).unwrap();
        let error = (exact.variance.to_f64().unwrap() / GAMES as f64).sqrt();
        assert!((played.mean - exact.mean.to_f64().unwrap()).abs() <= 4.5 * error);
        assert!((played.interval.1 - played.mean - 1.96 * error).abs() <= 0.1 * error);
        for square in exact.squares.iter().filter(|_| played.moves > 0) {
            let share = played.visits[square.place.0][square.place.1] as f64 / played.moves as f64;
            assert!((share - square.stationary.to_f64().unwrap()).abs() < 0.005);
        }
    }
}

#[test]
fn pictures_are_well_formed_and_show_each_square() {
    let rules = Rules::default();
    let board = Board::new("3x4".parse().unwrap(), Square::new(0, 2), &[Square::new(1, 0)]).unwrap();
    let analysis = Analysis::new(board, &rules, 20, None).unwrap();
    let (picture, caption) = (Picture::new(&rules).moves(true), format!(" = {}", analysis.mean));
    for svg in [picture.board(&analysis.evaluation).unwrap(), picture.analysis(&analysis).unwrap()] {
        let document = roxmltree::Document::parse(&svg).unwrap();
        let squares: Vec<_> =
            document.descendants().filter(|node| node.attribute("height") == Some("56")).collect();
        assert_eq!(
            (squares.len(), squares.iter().filter(|node| node.attribute("fill") == Some("#24292f")).count()),
            (12, 1)
        );
        assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.ends_with(&caption))));
    }
}

#[test]
fn the_picture_of_an_analysis_has_the_hitting_time() {
    let analysis = Analysis::new(empty("4x4", "a1"), &Rules::default(), 4, "d4".parse().ok()).unwrap();
    let picture = Picture::new(&Rules::default()).analysis(&analysis).unwrap();
    assert!(picture.contains("Expected time to reach d4, in the ring: 24.00"));
}

#[test]
fn a_walk_moves_along_its_edges_and_its_histogram_nears_the_exact_one() {
    let (board, rules): (Board, _) = ("N... .#.. .... ....".parse().unwrap(), Rules::default());
    let exact = Analysis::new(board.clone(), &rules, 10, None).unwrap();
    let mut walk = Walk::new(board, &rules, 1).unwrap();
    let moves = walk.moves();
    assert_eq!(moves.len(), exact.evaluation.edges());
    for _ in 0..100 {
        let from = walk.square();
        walk.advance(1);
        assert!(moves.contains(&[from, walk.square()]) || moves.contains(&[walk.square(), from]));
    }
    walk.advance(2_000_000);
    let (trips, chances) =
        (walk.histogram().map(|(_, count)| count).sum::<u64>() as f64, walk.distribution(0.01));
    for (length, count) in walk.histogram().take(5) {
        let chance = exact.distribution[length as usize].to_f64().unwrap();
        assert!(
            (count as f64 / trips - chance).abs() < 0.005
                && (chances[length as usize] - chance).abs() < 1e-12
        );
    }
    let mut stuck = Walk::new("N".parse().unwrap(), &rules, 1).unwrap();
    stuck.advance(u64::MAX);
    assert_eq!((stuck.histogram().count(), stuck.distribution(f64::NAN)), (0, vec![1.0]));
}
