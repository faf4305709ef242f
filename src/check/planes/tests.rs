use fastrand::Rng;

use super::{checker::check_cutting_planes, propagator::Propagator};
use crate::{
    base::Stop,
    check::rejection::Rejection,
    model::{Inequality, Literal},
};

const END: &str = "output NONE; conclusion UNSAT; end pseudo-Boolean proof;";

fn verdict(rows: &[Inequality], text: &str) -> Result<(), Rejection> {
    let names = ["aa", "bb", "cc", "dd"].map(str::to_owned);
    check_cutting_planes(
        &names,
        rows,
        format!("pseudo-Boolean proof version 3.0\n{text}").as_bytes(),
        &Stop::never(),
    )
}

/// At least two of three, and at most one of each two: no solution, and nothing propagates.
fn triangle() -> Vec<Inequality> {
    let [a, b, c] = [0, 1, 2].map(Literal::of);
    let pairs = [[a, b], [b, c], [a, c]].map(|pair| Inequality::at_most(1, pair));
    [Inequality::at_least(2, [a, b, c])].into_iter().chain(pairs).collect()
}

#[test]
fn each_rule_is_accepted() {
    for steps in [
        "pol 1 2 * 2 3 + 4 + +;",
        "pol 2 3 +;\r\npol -1 4 + 1 2 * + ;",
        "rup 1 aa >= 1;",
        "pbc 1 ~aa >= 1 : subproof pbc 1 dd >= 1 : subproof qed; qed;",
        "red 1 aa 1 ~bb >= 1 : aa bb bb aa; rup 1 cc >= 1;",
    ] {
        assert_eq!(verdict(&triangle(), &format!("{steps} {END}")), Ok(()), "{steps}");
    }
}

#[test]
fn each_kind_of_false_step_is_rejected() {
    let open = "pbc 1 dd >= 1 : subproof";
    for (steps, words) in [
        ("", "before it has reached"),
        ("pol 1 2 3 + 4 + +;", "before it has reached"),
        ("pol 1 -2 *;", "out of range"),
        ("pol 1 0 *;", "out of range"),
        ("pol 1 4611686018427387904 * 2 +;", "out of range"),
        ("pol 1 4611686018427387904 * 4 *;", "out of range"),
        // Each number is in range, but not their sum.
        ("pol 1 18014398509481984 *;", "out of range"),
        ("rup 72057594037927935 aa 72057594037927935 bb >= 1;", "out of range"),
        ("pol 1 2;", "operands"),
        ("pol 1 +;", "operands"),
        ("pol 2 *;", "lacks an operand"),
        ("pol 1 1 + 1 + 1 + 1 + 1 +;", "more operands than"),
        ("pol 0;", "no row 0"),
        ("pol 5;", "no row 5"),
        ("pol -9223372036854775808;", "no row"),
        ("rup 1 dd >= 1;", "does not follow"),
        ("rup -1 aa >= 1;", "out of range"),
        ("rup 9223372036854775807 aa 1 bb >= 1;", "out of range"),
        ("rup 1 ee >= 1;", "a variable of the statement"),
        ("a >= 1;", "expected pol"),
        ("qed;", "ends no subproof"),
        (&format!("{open} qed;"), "does not reach"),
        (&format!("{open} rup 1 aa >= 1;"), "before it has reached"),
        (&format!("{open} rup 1 aa >= 1; qed; pol 6;"), "no row 6"),
        (&format!("{open} red 1 aa 1 ~bb >= 1 : aa bb bb aa;"), "not allowed in a subproof"),
        ("red 1 dd >= 1 : aa bb bb aa;", "does not keep"),
    ] {
        let found = verdict(&triangle(), &format!("{steps} {END}"));
        assert!(
            matches!(&found, Err(Rejection::Invalid(fault)) if fault.contains(words)),
            "{steps}: {found:?}"
        );
    }
    let whole = format!("rup 1 aa >= 1; {END}");
    assert!((0..whole.len()).all(|length| verdict(&triangle(), &whole[..length]).is_err()));
    assert!(verdict(&triangle(), &format!("{whole} more")).is_err());
}

fn random_row(random: &mut Rng) -> Inequality {
    let mut term = || {
        (
            if random.bool() { Literal::of(random.usize(..4)) } else { !Literal::of(random.usize(..4)) },
            random.i64(1..3),
        )
    };
    let row = Inequality::new([term(), term(), term()], 0);
    Inequality::new(row.terms().iter().copied(), random.i64(1..3))
}

fn solutions(rows: &[Inequality]) -> impl Iterator<Item = [bool; 4]> {
    let all = (0..16).map(|bits| [1, 2, 4, 8].map(|bit| bits & bit != 0));
    all.filter(|values| rows.iter().all(|row| row.holds(values)))
}

fn random_step(rows: usize, random: &mut Rng) -> String {
    let name = |variable: usize| ["aa", "bb", "cc", "dd"][variable];
    let row = random_row(random);
    let term = |(literal, weight): &(Literal, i64)| {
        format!("{weight} {}{} ", if literal.is_negated() { "~" } else { "" }, name(literal.variable()))
    };
    let row = format!("{}>= {}", row.terms().iter().map(term).collect::<String>(), row.least());
    let [u, v, w] = [(); 3].map(|()| name(random.usize(..4)));
    match random.u8(..6) {
        0 => format!("pol {} {} * -{} +;", random.usize(1..rows + 9), random.u8(1..4), random.u8(1..4)),
        1 => format!("rup {row};"),
        2 => format!("pbc {row} : subproof"),
        3 => "qed;".to_owned(),
        _ => format!("red {row} : {u} {v} {v} {w};"),
    }
}

/// Grows proofs from whatever random steps the checker lets through.
#[test]
fn no_proof_refutes_rows_that_have_a_solution() {
    let (mut random, mut refuted) = (Rng::with_seed(2), 0);
    for _ in 0..600 {
        let rows: Vec<Inequality> = (0..random.usize(2..6)).map(|_| random_row(&mut random)).collect();
        let mut steps = String::new();
        for _ in 0..60 {
            let longer = format!("{steps} {}", random_step(rows.len(), &mut random));
            if matches!(verdict(&rows, &longer), Err(Rejection::Invalid(fault)) if fault.contains("cut off"))
            {
                steps = longer;
            }
            if verdict(&rows, &format!("{steps} {END}")).is_ok() {
                assert_eq!(solutions(&rows).next(), None, "{rows:?}: {steps}");
                refuted += 1;
                break;
            }
        }
    }
    assert!((50..550).contains(&refuted), "{refuted}");
}

#[test]
fn closing_a_scope_leaves_what_a_fresh_start_finds() {
    let mut random = Rng::with_seed(4);
    let summary = |state: &Propagator| {
        let literals = (0..4).map(Literal::of).flat_map(|literal| [literal, !literal]);
        (!state.is_refuted()).then(|| literals.map(|literal| state.is_true(literal)).collect::<Vec<_>>())
    };
    for _ in 0..500 {
        let (mut state, mut depth) = (Propagator::new(4, &[]), 0);
        for _ in 0..30 {
            match random.u8(..3) {
                0 if depth > 0 => {
                    state.close_scope();
                    depth -= 1;
                }
                0 | 1 => {
                    state.open_scope();
                    depth += 1;
                }
                _ if depth > 0 => state.add(random_row(&mut random)),
                _ => {}
            }
            assert_eq!(summary(&state), summary(&Propagator::new(4, state.rows())));
        }
    }
}
