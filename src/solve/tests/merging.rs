//! Answers that are put together from others.

use crate::{
    board::Size,
    ledger::{Answer, BestAnswers},
    problem::{Query, Status},
    value::{Pair, Target},
};

fn on(rows: usize, columns: usize) -> Query {
    Query::new().board(Size::of(rows, columns))
}

#[test]
fn a_target_is_impossible_only_if_each_pair_that_fits_is_refuted() {
    // The 3×3 board is one ring of 8 edges, so 8 is (1, 4) or (2, 8), which just fits.
    let solver = on(3, 3).build().unwrap();
    let (eight, path, ring) =
        (Target::reduced(8, 1), Pair { degree: 1, edges: 4 }, Pair { degree: 2, edges: 8 });
    let (found, refuted) = (solver.solve(eight).unwrap(), solver.solve(Target::reduced(1, 1)).unwrap());
    assert_eq!((found.status(), refuted.status()), (Status::Feasible, Status::Infeasible));
    let joins =
        |proofs: &[(Pair, &Answer)]| Answer::from_refuted_pairs(&solver.problem, eight, proofs).is_ok();
    assert!(joins(&[(path, &refuted), (ring, &refuted)]));
    assert!(!joins(&[(path, &refuted)]) && !joins(&[(ring, &refuted)]));
    assert!(!joins(&[(path, &refuted), (ring, &found)]));
}

#[test]
fn a_board_and_a_proof_that_there_is_none_do_not_merge() {
    let solve = |query: Query| query.build().unwrap().solve(Target::reduced(8, 1)).unwrap();
    let (found, refuted) = (solve(on(3, 3)), solve(on(2, 2)));
    for [first, second] in [[&found, &refuted], [&refuted, &found]] {
        let mut best = BestAnswers::default();
        best.add(first.clone()).unwrap();
        assert!(best.add(second.clone()).unwrap_err().to_string().contains("calls it impossible"));
    }
}
