//! Proves that no 6×6 board has the value 9/4, writes the evidence, and checks it.
//!
//! `cargo run --release --example certify -- FOLDER`

use std::path::PathBuf;

use returned_knight::{CertificateWriter, Query, Result, verify};

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("proof".into()));
    // Made first, so that a folder in use is refused before the search and not after it.
    let writer = CertificateWriter::new(&folder)?;
    let solver = Query::new().board("6x6".parse()?).build()?;
    let coverage = writer.write(&solver, &solver.solve("9/4".parse()?)?)?;
    println!("cases: {}; unproven: {}", coverage.cases, coverage.unproven.len());
    let verification = verify(&folder)?;
    println!("{}: {}", if verification.accepted { "accepted" } else { "rejected" }, verification.explanation);
    Ok(())
}
