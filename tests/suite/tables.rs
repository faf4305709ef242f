//! The tables in `data/`, solved again.

use returned_knight::{
    Atlas, Board, Family, Objective, Query, Rules, Shard, Spectrum, Status, Target, evaluate,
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
