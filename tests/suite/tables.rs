//! The tables in `data/`, solved again.

use returned_knight::{
    Atlas, Board, Family, Objective, Query, Rules, Shard, Spectrum, Status, Summary, Target, evaluate,
};

use crate::support::{Scratch, on, project, target};

/// Checks that the table has exactly `family`, with true witnesses, and solves one row in `every` again.
fn solve_again(name: &str, query: Query, objective: Objective, family: &[Target], every: usize) {
    let rows = rows_of(name);
    assert_eq!(rows.iter().map(|row| target(&row[0])).collect::<Vec<_>>(), family);

    let (scratch, solver) = (Scratch::new(), query.minimize([objective]).time_limit(None).build().unwrap());
    for row in &rows {
        let witness: Board = row[4].parse().unwrap();
        let measure = match objective {
            Objective::Area => witness.size().area(),
            Objective::Side => witness.size().side(),
            Objective::Squares => evaluate(witness.clone(), &Rules::default()).squares(),
            _ => witness.obstacles(),
        };
        assert_eq!(row[1..4], ["optimal", &measure.to_string(), &measure.to_string()], "{row:?}");
        assert_eq!(solver.judge(target(&row[0]), Some(witness)).unwrap(), None, "{row:?}");
    }
    let (whole, shard) = (Family::new(family.iter().copied()).unwrap(), Shard::new(1, every).unwrap());
    let mut atlas = Atlas::open(&scratch.path("atlas"), &solver, &whole, shard).unwrap();
    atlas
        .run(|answer| {
            let row = &rows[family.binary_search(&answer.target()).unwrap()];
            assert_eq!(
                (answer.status(), answer.objectives()[0].value),
                (Status::Optimal, row[2].parse().ok()),
                "{row:?}"
            );
        })
        .unwrap();
    assert_eq!(atlas.unsettled(), []);
}

#[test]
fn the_tables_of_one_size_are_current() {
    for (size, every) in [("7x7", 1), ("8x8", 1), ("9x9", 11), ("10x10", 23), ("11x11", 47), ("12x12", 59)] {
        let values = Spectrum::new(&on(size).build().unwrap()).unwrap().values();
        solve_again(&format!("fewest-obstacles-{size}"), on(size), Objective::Obstacles, &values, every);
    }
}

#[test]
fn the_large_tables_are_current() {
    for (size, every) in [("13x13", 307), ("14x14", 401), ("15x15", 601), ("16x16", 701), ("20x20", 3001)] {
        let values = Spectrum::new(&on(size).build().unwrap()).unwrap().values();
        solve_again(&format!("fewest-obstacles-{size}"), on(size), Objective::Obstacles, &values, every);
    }
}

#[test]
fn the_contest_on_its_own_board_has_true_boards_and_nearly_all_proven() {
    let rows = rows_of("contest-30x30");
    assert_eq!(rows.iter().map(|row| target(&row[0])).collect::<Vec<_>>(), Family::contest().targets());
    let solver = on("30x30").minimize([Objective::Obstacles]).time_limit(None).build().unwrap();
    for row in &rows {
        let (witness, bound): (Board, usize) = (row[4].parse().unwrap(), row[3].parse().unwrap());
        let status = if bound < witness.obstacles() { "feasible" } else { "optimal" };
        assert!(
            row[1..3] == [status, &witness.obstacles().to_string()] && bound <= witness.obstacles(),
            "{row:?}"
        );
        assert_eq!(solver.judge(target(&row[0]), Some(witness)).unwrap(), None, "{row:?}");
    }
    assert!(10 * rows.iter().filter(|row| row[1] == "optimal").count() > 9 * rows.len());
    // A tiny set, two corners, and scattered obstacles.
    for row in
        ["22/3", "61/4", "301/4", "800"].map(|wanted| rows.iter().find(|row| row[0] == wanted).unwrap())
    {
        let answer = solver.solve(target(&row[0])).unwrap();
        assert_eq!((answer.status(), answer.objectives()[0].value), (Status::Optimal, row[2].parse().ok()));
    }
}

#[test]
fn the_contest_tables_are_current() {
    for (name, objective) in [
        ("least-area", Objective::Area),
        ("least-side", Objective::Side),
        ("fewest-obstacles", Objective::Obstacles),
    ] {
        solve_again(name, Query::new(), objective, Family::contest().targets(), 1);
    }
}

/// The rows of a table, without its header.
fn rows_of(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(project(&format!("data/{name}.csv"))).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

#[test]
fn the_counts_of_8x8_are_current() {
    let (counts, optima) = (rows_of("optimal-boards-8x8"), rows_of("fewest-obstacles-8x8"));
    assert!(counts.iter().map(|row| (&row[0], &row[1])).eq(optima.iter().map(|row| (&row[0], &row[2]))));
    let solver = on("8x8").minimize([Objective::Obstacles]).count(true).time_limit(None).build().unwrap();
    for row in counts.iter().filter(|row| row[2].len() <= 4).step_by(17) {
        let count = solver.solve(target(&row[0])).unwrap().count().unwrap();
        assert_eq!((count.boards.to_string(), count.complete), (row[2].clone(), true), "{row:?}");
    }
}

#[test]
fn the_fewest_squares_are_current() {
    let solver = Query::new().degrees([1]).minimize([Objective::Squares]).time_limit(None).build().unwrap();
    for (edges, row) in (1..).zip(rows_of("fewest-squares")) {
        let (witness, squares) =
            (evaluate(row[2].parse().unwrap(), &Rules::default()), row[1].parse::<usize>().unwrap());
        assert_eq!((witness.start_degree(), witness.edges(), witness.squares()), (1, edges + 1, squares + 1));
        assert_eq!(row[0], edges.to_string());
        if edges <= 50 {
            let answer = solver.solve(witness.return_time()).unwrap();
            assert_eq!((answer.status(), answer.objectives()[0].value), (Status::Optimal, Some(squares + 1)));
        }
    }
}

#[test]
fn the_fewest_squares_of_8x8_are_current() {
    let values = Spectrum::new(&on("8x8").build().unwrap()).unwrap().values();
    solve_again("fewest-squares-8x8", on("8x8"), Objective::Squares, &values, 13);
}

/// By degree, the least E and the losses that do not occur.
type Pattern = &'static [(usize, &'static [usize])];

/// As `docs/findings.md` has them, each with its first side.
const PATTERNS: [(&str, usize, Pattern); 4] = [
    ("wazir", 4, &[(1, &[0, 1, 2, 4]), (2, &[1]), (3, &[1]), (4, &[1])]),
    (
        "king",
        4,
        &[
            (1, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11]),
            (2, &[0, 1, 2, 3, 4, 6, 7]),
            (3, &[1, 2, 4]),
            (4, &[0, 1, 2, 4]),
            (7, &[1, 2, 4]),
            (10, &[0, 1, 2, 3, 4, 5, 6]),
            (15, &[0, 1, 2, 4]),
            (20, &[1, 2, 4]),
        ],
    ),
    (
        "camel",
        10,
        &[
            (1, &[0, 1, 2, 3, 4, 5, 7]),
            (2, &[1]),
            (3, &[1]),
            (4, &[1]),
            (5, &[0, 1]),
            (6, &[1]),
            (7, &[0, 1, 2]),
            (8, &[1]),
        ],
    ),
    (
        "zebra",
        10,
        &[
            (1, &[0, 1, 2, 3, 4, 5, 7]),
            (2, &[1]),
            (3, &[1]),
            (4, &[1]),
            (5, &[0, 1]),
            (6, &[1]),
            (7, &[0, 1]),
            (8, &[1]),
        ],
    ),
];

#[test]
fn the_spectra_of_other_pieces_are_current_and_have_their_patterns() {
    let text = std::fs::read_to_string(project("data/spectra.jsonl")).unwrap();
    let records: Vec<serde_json::Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (piece, first_side, pattern) in PATTERNS {
        let own = Vec::from_iter(records.iter().filter(|record| record["query"]["piece"] == piece));
        assert_eq!(own.len(), 28);
        for (side, record) in (3..).zip(own) {
            if side <= 12 || side == 30 {
                let solver =
                    on(&side.to_string()).option("piece", piece).unwrap().time_limit(None).build().unwrap();
                assert_eq!(serde_json::json!(Summary::new(&solver).unwrap()), *record);
            }
            let edges = record["edges"].as_u64().unwrap() as usize;
            for (degree, (least, losses)) in (1..).zip(pattern).filter(|_| side >= first_side) {
                let holes =
                    Vec::from_iter((degree..*least).chain(losses.iter().rev().map(|loss| edges - loss)));
                assert_eq!(
                    record["holes"][degree.to_string()],
                    serde_json::json!(holes),
                    "{piece} on {side}"
                );
            }
        }
    }
}
