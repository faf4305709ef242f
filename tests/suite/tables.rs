//! The tables in `data/`, solved again.

use returned_knight::{Atlas, Board, Family, Objective, Query, Shard, Spectrum, Status, Target};

use crate::support::{Scratch, on, project, target};

/// Checks that the table has exactly `family`, with true witnesses, and solves one row in `every` again.
fn solve_again(name: &str, query: Query, objective: Objective, family: &[Target], every: usize) {
    let text = std::fs::read_to_string(project(&format!("data/{name}.csv"))).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.iter().map(|row| target(row[0])).collect::<Vec<_>>(), family);

    let (scratch, solver) = (Scratch::new(), query.minimize([objective]).time_limit(None).build().unwrap());
    for row in &rows {
        let witness: Board = row[4].parse().unwrap();
        let measure = match objective {
            Objective::Area => witness.size().area(),
            Objective::Side => witness.size().side(),
            _ => witness.obstacles(),
        };
        assert_eq!(row[1..4], ["optimal", &measure.to_string(), &measure.to_string()], "{row:?}");
        assert_eq!(solver.judge(target(row[0]), Some(witness)).unwrap(), None, "{row:?}");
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
fn the_contest_tables_are_current() {
    for (name, objective) in [
        ("least-area", Objective::Area),
        ("least-side", Objective::Side),
        ("fewest-obstacles", Objective::Obstacles),
    ] {
        solve_again(name, Query::new(), objective, Family::contest().targets(), 1);
    }
}
