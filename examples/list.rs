//! Lists every 5×5 board with the fewest obstacles for a value, up to symmetry.
//!
//! `cargo run --release --example list -- 22/3`

use std::ops::ControlFlow;

use returned_knight::{Objective, Query, Result};

fn main() -> Result<()> {
    let target = std::env::args().nth(1).as_deref().unwrap_or("22/3").parse()?;
    let solver = Query::new().board("5x5".parse()?).minimize([Objective::Obstacles]).build()?;
    let listing = solver.list(target, |answer| {
        if let Some(board) = answer.board() {
            println!("{}", board.fen());
        }
        ControlFlow::Continue(())
    })?;
    println!("boards: {} {}", if listing.complete { "exactly" } else { "at least" }, listing.count);
    Ok(())
}
