//! Known answers, the construction, and the back ends against each other.

use returned_knight::{Backend, Family, Objective, Query, Rules, Status, Target, construct, evaluate};

use crate::{
    brute::Setup,
    support::{on, target, value},
};

#[test]
fn the_construction_alone_answers_the_contest_on_compact_boards() {
    let (solver, family) = (Query::new().build().unwrap(), Family::contest());
    assert_eq!(family.targets().len(), 3475);
    let mut area = 0;
    for &fraction in family.targets() {
        let answer = solver.solve(fraction).unwrap();
        assert_eq!(answer.method(), "construction", "{fraction}");
        area += answer.board().unwrap().size().area();
    }
    assert!(area <= 150 * 3475);
    let inputs = (1..=1000).flat_map(|p| (1..=1000).map(move |q| Target::new(p, q).unwrap()));
    assert_eq!(inputs.filter(|&input| solver.solve(input).unwrap().board().is_some()).count(), 17_269);
}

#[test]
fn the_construction_scales_and_serves_a_given_size() {
    let large = Query::new().max_board("1000".parse().unwrap());
    for (query, fraction) in
        [(large.clone(), "1000003"), (large, "99992/7"), (on("30"), "999/4"), (on("9x14"), "22/3")]
    {
        assert_eq!(query.build().unwrap().solve(target(fraction)).unwrap().method(), "construction");
    }
}

#[test]
fn the_contest_function_follows_the_statement() {
    for (p, q) in [(2, 1), (800, 100), (22, 3)] {
        let board = construct(p, q).join("\n").parse().unwrap();
        assert_eq!(evaluate(board, &Rules::default()).return_time(), Target::new(p, q).unwrap());
    }
    assert!([(93, 47), (1, 1), (5, 0)].into_iter().all(|(p, q)| construct(p, q).is_empty()));
}

#[test]
fn impossible_targets_get_reasons() {
    let cases = [
        (Query::new(), "93/47", "below 2"),
        (Query::new(), "991/8", "degree 16"),
        (
            on("4"),
            "100",
            "at least 50 edges, but there are at most 24 on the 4x4 board; the smallest square with enough is 6x6",
        ),
        (on("4x9"), "9/4", "at least 8 moves, but no square has more than 6"),
        (on("6"), "9/4", "9 edges around a start of degree 8"),
    ];
    for (query, fraction, words) in cases {
        let answer = query.build().unwrap().solve(target(fraction)).unwrap();
        assert!(
            answer.status() == Status::Infeasible && answer.reason().unwrap().contains(words),
            "{answer:?}"
        );
    }
    assert_eq!(
        Query::new().build().unwrap().nearest(target("7.333")),
        [Some(target("29/4")), Some(target("22/3"))]
    );
    assert_eq!(on("6").build().unwrap().nearest(target("2.26"))[0], Some(target("2")));
}

#[test]
fn known_optima() {
    let cases = [
        (Query::new(), Objective::Area, "22/3", 12),
        (Query::new(), Objective::Area, "100", 28),
        (Query::new(), Objective::Area, "167", 66),
        (Query::new(), Objective::Area, "9/4", 35),
        (Query::new(), Objective::Side, "13/4", 5),
        (Query::new(), Objective::Obstacles, "405/4", 3),
        (on("8"), Objective::Obstacles, "100", 3),
        (on("8"), Objective::Obstacles, "22/3", 15),
        (on("8"), Objective::Obstacles, "20/7", 20),
        (on("8"), Objective::Obstacles, "0", 2),
    ];
    for (query, objective, fraction, least) in cases {
        let answer =
            query.minimize([objective]).time_limit(None).build().unwrap().solve(target(fraction)).unwrap();
        assert_eq!(
            (answer.status(), answer.objectives()[0].value),
            (Status::Optimal, Some(least)),
            "{fraction}"
        );
    }
}

#[test]
fn every_back_end_agrees_with_brute_force_on_every_pair() {
    for (rows, columns) in [(1, 1), (1, 5), (2, 3), (2, 7), (3, 3), (3, 4), (4, 4)] {
        let setup = Setup::plain(rows, columns, "1,2");
        let fewest = setup.fewest();
        for backend in [Backend::Auto, Backend::Sat, Backend::Ilp, Backend::Exhaustive] {
            let query = setup.query().backend(backend).time_limit(None);
            let (finder, minimiser) =
                (query.clone().build().unwrap(), query.minimize([Objective::Obstacles]).build().unwrap());
            for fraction in (1..=5).flat_map(|degree| (0..=25).map(move |edges| value(degree, edges))) {
                let least = fewest
                    .iter()
                    .filter(|&(&(degree, edges), _)| value(degree, edges) == fraction)
                    .map(|(_, &obstacles)| obstacles)
                    .min();
                let (found, best) = (finder.solve(fraction).unwrap(), minimiser.solve(fraction).unwrap());
                assert!(found.is_settled() && best.is_settled());
                assert_eq!(
                    (found.board().is_some(), best.board().map(|board| board.obstacles())),
                    (least.is_some(), least),
                    "{backend} {fraction} {setup:?}"
                );
                assert!(backend == Backend::Auto || !found.method().contains("construction"));
            }
        }
    }
}

#[test]
fn auto_agrees_with_sat_beyond_brute_force() {
    const QUERIES: usize = 60;
    let (mut random, mut searched) = (fastrand::Rng::with_seed(9), 0);
    let setups = std::iter::repeat_with(|| Setup::random(&mut random, 28));
    let setups: Vec<Setup> =
        setups.filter(|setup| setup.area() > 20 && setup.edges() > 10).take(QUERIES).collect();
    for setup in setups {
        // A pair that the board has the moves and edges for, so that arithmetic cannot refuse it.
        let degree = random.choice(setup.adjacency()).unwrap().count_ones().max(1) as usize;
        let degree = random.usize(1..=degree);
        let fraction = value(degree, random.usize(degree..=setup.edges().min(40)));
        let query = setup.query().minimize([Objective::Obstacles]).time_limit(None);
        let [ours, sat] = [Backend::Auto, Backend::Sat]
            .map(|backend| query.clone().backend(backend).build().unwrap().solve(fraction).unwrap());
        assert_eq!(
            (ours.status(), ours.objectives()),
            (sat.status(), sat.objectives()),
            "{fraction} {setup:?}"
        );
        searched += usize::from(["search", "removals"].iter().any(|word| ours.method().contains(word)));
    }
    assert!(searched >= QUERIES * 4 / 5, "only {searched} queries reached a search");
}

#[test]
fn one_thread_repeats_exactly_and_more_give_the_same_optimum() {
    for (size, backend, fraction) in [
        ("8", Backend::Auto, "88/5"),
        ("8", Backend::Auto, "18"),
        ("5", Backend::Sat, "22/3"),
        ("4x5", Backend::Ilp, "22/3"),
        ("4x6", Backend::Exhaustive, "22/3"),
    ] {
        let query = on(size).minimize([Objective::Obstacles]).backend(backend).seed(5).time_limit(None);
        let [first, again, parallel] = [1, 1, 3]
            .map(|threads| query.clone().threads(threads).build().unwrap().solve(target(fraction)).unwrap());
        assert_eq!(serde_json::to_string(&first).unwrap(), serde_json::to_string(&again).unwrap());
        assert_eq!((first.status(), first.objectives()), (parallel.status(), parallel.objectives()));
    }
}

#[test]
fn an_observer_gets_each_better_board_before_its_bounds() {
    let (solver, boards) = (
        on("12").option("minimize", "obstacles").unwrap().threads(1).build().unwrap(),
        std::cell::RefCell::new(Vec::new()),
    );
    let answer = solver.solve_observed(target("185/4"), &|event| match event {
        returned_knight::Event::Board(found) => {
            boards.borrow_mut().push((found.return_time(), found.board().obstacles()))
        }
        returned_knight::Event::Bounds(bounds) => {
            assert_eq!(bounds[0].value, boards.borrow().last().map(|&(_, obstacles)| obstacles))
        }
        _ => {}
    });
    let boards = boards.into_inner();
    assert!(boards.len() > 1 && boards.is_sorted_by(|a, b| a.0 == b.0 && a.1 > b.1));
    assert_eq!(boards.last(), Some(&(target("185/4"), answer.unwrap().board().unwrap().obstacles())));
}
