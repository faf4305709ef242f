//! Counts the values that a size can give, and names the fractions that it is proven to miss.
//!
//! `cargo run --release --example spectrum -- 6x6`

use returned_knight::{Query, Result, Spectrum, Status};

fn main() -> Result<()> {
    let size = std::env::args().nth(1).as_deref().unwrap_or("6x6").parse()?;
    let spectrum = Spectrum::new(&Query::new().board(size).build()?)?;
    println!("{size} has {} positive values", spectrum.values().len());
    for answer in spectrum.answers() {
        let answer = answer?;
        if answer.status() != Status::Feasible {
            println!("{}: {}", answer.target(), answer.status());
        }
    }
    Ok(())
}
