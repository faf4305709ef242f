//! The tables in `data/`, solved again.

use returned_knight::{Atlas, Board, Family, Objective, Query, Shard, Spectrum, Status, Target};

use crate::support::{Scratch, on, project, target};

/// Checks that the table has exactly `family`, with true witnesses and today's optima.
fn solve_again(name: &str, query: Query, objective: Objective, family: &[Target]) {
    let text = std::fs::read_to_string(project(&format!("data/{name}.csv"))).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.iter().map(|row| target(row[0])).collect::<Vec<_>>(), family);

    let (scratch, solver) = (Scratch::new(), query.minimize([objective]).time_limit(None).build().unwrap());
    let whole = Family::new(family.iter().copied()).unwrap();
    let mut atlas = Atlas::open(&scratch.path("atlas"), &solver, &whole, Shard::default()).unwrap();
    atlas
        .run(|answer| {
            let row = &rows[family.binary_search(&answer.target()).unwrap()];
            let witness: Board = row[4].parse().unwrap();
            let measure = match objective {
                Objective::Area => witness.size().area(),
                Objective::Side => witness.size().side(),
                _ => witness.obstacles(),
            };
            assert_eq!(row[1..4], ["optimal", &measure.to_string(), &measure.to_string()], "{row:?}");
            assert_eq!(
                (answer.status(), answer.objectives()[0].value),
                (Status::Optimal, Some(measure)),
                "{row:?}"
            );
            assert_eq!(solver.judge(answer.target(), Some(witness)).unwrap(), None, "{row:?}");
        })
        .unwrap();
    assert_eq!(atlas.unsettled(), []);
}

#[test]
fn the_tables_of_one_size_are_current() {
    for size in ["7x7", "8x8"] {
        let values = Spectrum::new(&on(size).build().unwrap()).unwrap().values();
        solve_again(&format!("fewest-obstacles-{size}"), on(size), Objective::Obstacles, &values);
    }
}

#[test]
fn the_contest_tables_are_current() {
    for (name, objective) in [
        ("least-area", Objective::Area),
        ("least-side", Objective::Side),
        ("fewest-obstacles", Objective::Obstacles),
    ] {
        solve_again(name, Query::new(), objective, Family::contest().targets());
    }
}
