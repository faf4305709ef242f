//! Finds the fewest obstacles on the chessboard, and shows the bounds as they close in.
//!
//! `cargo run --release --example minimize -- 15/4`

use returned_knight::{Event, Objective, Query, Result};

fn main() -> Result<()> {
    let target = std::env::args().nth(1).as_deref().unwrap_or("15/4").parse()?;
    let solver = Query::new().board("8x8".parse()?).minimize([Objective::Obstacles]).build()?;
    let answer = solver.solve_observed(target, &|event| {
        if let Event::Bounds([obstacles]) = event
            && let Some(best) = obstacles.value
        {
            eprintln!("from {} to {best} obstacles", obstacles.lower_bound);
        }
    })?;
    println!("{target}: {}", answer.status());
    match answer.board() {
        Some(board) => println!("{board}"),
        None => println!("{}", answer.reason().unwrap_or_default()),
    }
    Ok(())
}
