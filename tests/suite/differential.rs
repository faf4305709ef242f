//! Whole random queries against brute force.
//!
//! `DIFFERENTIAL_QUERIES` sets how many to run, and `DIFFERENTIAL_SEED` where to begin.

use std::{
    collections::{BTreeMap, HashMap},
    ops::ControlFlow,
};

use fastrand::Rng;
use num_rational::Ratio;
use returned_knight::{Backend, CertificateWriter, Objective, Query, Status, Target, verify};

use crate::{
    brute::Setup,
    support::{Scratch, value},
};

const QUERIES_PER_SETUP: u64 = 25;

/// Rows, columns, obstacles and squares.
type Measures = (usize, usize, usize, usize);

/// Each board's start degree and measures, by its value. Only the fewest obstacles are kept for each
/// number of squares.
fn truth(setup: &Setup, exact: bool) -> BTreeMap<Target, Vec<(usize, Measures)>> {
    let mut truth = BTreeMap::<_, Vec<_>>::new();
    for (rows, columns) in
        (1..=setup.rows).flat_map(|rows| (1..=setup.columns).map(move |columns| (rows, columns)))
    {
        if exact && (rows, columns) != (setup.rows, setup.columns) {
            continue;
        }
        let mut fewest = HashMap::new();
        Setup { rows, columns, ..setup.clone() }.each_board(|obstacles, _, component, degree, edges| {
            let known = fewest.entry((degree, edges, component.count_ones())).or_insert(u32::MAX);
            *known = obstacles.count_ones().min(*known);
        });
        for ((degree, edges, squares), obstacles) in fewest {
            truth
                .entry(value(degree, edges))
                .or_default()
                .push((degree, (rows, columns, obstacles as usize, squares as usize)));
        }
    }
    truth
}

fn measure(objectives: &[Objective], (rows, columns, obstacles, squares): Measures) -> Vec<usize> {
    let one = |objective: &Objective| match objective {
        Objective::Area => rows * columns,
        Objective::Side => rows.max(columns),
        Objective::Squares => squares,
        _ => obstacles,
    };
    objectives.iter().map(one).collect()
}

/// Its start and blocked squares, as a map.
fn drawn(setup: &Setup) -> String {
    let mark = |square| match square {
        _ if setup.start == Some(square) => "N",
        _ if setup.blocked.contains(&square) => "#",
        _ => ".",
    };
    let row =
        |row: usize| (0..setup.columns).map(|column| mark(row * setup.columns + column)).collect::<String>();
    serde_json::json!({ "board": Vec::from_iter((0..setup.rows).map(row)) }).to_string()
}

fn distance(a: Target, b: Target) -> Ratio<u64> {
    Ratio::from(a.max(b)) - Ratio::from(a.min(b))
}

fn check_setup(seed: u64) {
    let mut random = Rng::with_seed(seed);
    let most = random.usize(6..=16);
    let setup = Setup::random(&mut random, most);
    let setup = if seed % 5 < 2 { setup.twisted(&mut random) } else { setup };
    let exact = setup.start.is_some() || !setup.open.is_empty() || !setup.blocked.is_empty() || random.bool();
    let truth = truth(&setup, exact);
    let most_edges = setup.edges();
    for _ in 0..QUERIES_PER_SETUP {
        let guess = value(random.usize(1..=8), random.usize(..=most_edges + 1));
        let requested = random.choice(truth.keys()).copied().filter(|_| random.u8(..3) > 0).unwrap_or(guess);
        let mut objectives = vec![Objective::Area, Objective::Side, Objective::Obstacles, Objective::Squares];
        random.shuffle(&mut objectives);
        objectives.truncate(random.usize(..=4));
        // microlp is too slow for a dense graph.
        let backends = [Backend::Auto, Backend::Auto, Backend::Sat, Backend::Exhaustive, Backend::Ilp];
        let backend = backends[random.usize(..if most_edges <= 30 { 5 } else { 4 })];
        let is_mapped = random.bool();
        let is_linked = cfg!(feature = "highs") && backend == Backend::Ilp && seed.is_multiple_of(2);
        let backend = if is_linked { Backend::Highs } else { backend };
        let query = if is_mapped && exact {
            let map = drawn(&setup).parse().unwrap();
            Setup { start: None, blocked: Vec::new(), ..setup.clone() }.query().map(&map)
        } else if exact {
            setup.query()
        } else {
            Query::new().max_board(setup.size()).rules(setup.rules()).symmetry(setup.symmetry.clone())
        };
        let cap = (random.u8(..4) == 0).then(|| setup.blocked.len() + random.usize(..4));
        let least_area = if exact { setup.area() } else { 1 };
        let most_area = (random.u8(..5) == 0).then(|| random.usize(least_area..=setup.area()));
        let most_squares = (random.u8(..5) == 0).then(|| random.usize(1..=setup.area()));
        let query = most_squares
            .into_iter()
            .fold(most_area.into_iter().fold(query, Query::max_area), Query::max_squares);
        let most_moves = setup.rules().piece.moves().min(5);
        let degrees: Vec<usize> =
            (0..random.usize(..6).saturating_sub(3)).map(|_| random.usize(..=most_moves)).collect();
        let (is_nearest, is_counted) = (random.u8(..8) == 0, random.u8(..8) == 0);
        let query = cap
            .into_iter()
            .fold(query, Query::max_obstacles)
            .minimize(objectives.clone())
            .degrees(degrees.clone())
            .count(is_counted)
            .backend(backend)
            .threads(random.usize(1..=3))
            .seed(random.u64(..))
            .time_limit(None);
        let context = format!("seed {seed}: {requested}, nearest: {is_nearest}, {setup:?}, {query:?}");
        let solver = query.build().unwrap();
        let answer =
            if is_nearest { solver.solve_nearest(requested, &|_| {}) } else { solver.solve(requested) }
                .expect(&context);
        let allowed = |target: &Target| {
            let is_allowed = |(degree, board): &&(usize, Measures)| {
                cap.is_none_or(|cap| board.2 <= cap)
                    && most_area.is_none_or(|most| board.0 * board.1 <= most)
                    && most_squares.is_none_or(|most| board.3 <= most)
                    && (degrees.is_empty() || degrees.contains(degree))
            };
            truth
                .get(target)
                .into_iter()
                .flatten()
                .filter(is_allowed)
                .map(|&(_, board)| measure(&objectives, board))
                .min()
        };
        let achievable = truth.keys().copied().filter(|value| is_nearest && allowed(value).is_some());
        let target = achievable.min_by_key(|&value| distance(value, requested)).unwrap_or(requested);
        assert_eq!(answer.target(), target, "{context}");
        let best = allowed(&target);
        assert!(answer.board().zip(cap).is_none_or(|(board, cap)| board.obstacles() <= cap), "{context}");
        let found = answer.evaluation().map(|found| {
            assert!(degrees.is_empty() || degrees.contains(&found.start_degree()), "{context}");
            assert_eq!(answer.added_obstacles(), Some(found.board().obstacles() - setup.blocked.len()));
            let (size, obstacles) = (found.board().size(), found.board().obstacles());
            measure(&objectives, (size.rows(), size.columns(), obstacles, found.squares()))
        });
        if is_counted {
            let listed = solver.list(target, |_| ControlFlow::Continue(())).expect(&context).count;
            assert_eq!(
                answer.count().map(|count| (count.boards, count.complete)),
                Some((listed, true)),
                "{context}"
            );
        }
        let status = match (&best, objectives.is_empty()) {
            (None, _) => Status::Infeasible,
            (_, true) => Status::Feasible,
            (_, false) => Status::Optimal,
        };
        assert_eq!((answer.status(), found), (status, best), "{context}");
        if random.u8(..if cap.or(most_area).or(most_squares).is_some()
            || !setup.symmetry.is_empty()
            || objectives.contains(&Objective::Squares)
        {
            10
        } else {
            25
        }) == 0
        {
            let scratch = Scratch::new();
            CertificateWriter::new(&scratch.path("proof")).unwrap().write(&solver, &answer).expect(&context);
            let verdict = verify(&scratch.path("proof")).unwrap();
            assert!(verdict.accepted, "{verdict:?}, {context}");
        }
    }
}

#[test]
fn random_queries_agree_with_brute_force() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let first = setting("DIFFERENTIAL_SEED", 0);
    (first..first + setting("DIFFERENTIAL_QUERIES", 2500).div_ceil(QUERIES_PER_SETUP)).for_each(check_setup);
}
