//! `verify`.

use std::path::PathBuf;

use returned_knight::{Result, verify};

use super::{exit, streams::print_verdict};

#[derive(clap::Args)]
#[command(after_help = "Example:
  returned-knight solve 22/3 --minimize area --certificate proof
  returned-knight verify proof")]
pub struct Arguments {
    /// The folder that `solve --certificate` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let found = verify(&self.folder)?;
        let (word, code) = if found.accepted { ("accepted", exit::SUCCESS) } else { ("rejected", exit::NO) };
        print_verdict(&format!("{word}: {}", found.explanation), code)
    }
}
