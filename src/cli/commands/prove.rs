//! `prove`.

use std::{io::IsTerminal, path::PathBuf};

use returned_knight::{Error, Result, Shard, Spectrum, TableProof};

use crate::cli::{
    exit, interrupt,
    options::{GoalOptions, ScopeOptions},
    output::{OutputOption, Source, tell},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  returned-knight prove 8x8.csv --board 8 --minimize obstacles | checker 8x8.csv --board 8 --minimize obstacles

The script verified/check builds the checker, and runs both in parts that can be resumed.")]
pub struct Arguments {
    /// A table in CSV, as report writes it; - is standard input
    table: PathBuf,
    #[command(flatten)]
    goal: GoalOptions,
    /// Also prove each (d, E) that does not occur, and so that no value is missing (needs --board)
    #[arg(long, requires = "board")]
    spectrum: bool,
    /// Only part I of N. The rows with one bound are in one part
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    scope: ScopeOptions,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let query = self.scope.query()?.threads(1).time_limit(None).cancel_with(interrupt::cancel(None));
        let solver = self.goal.apply(query).build()?;
        let mut proof = Source::new(Some(&self.table)).parse(|text| TableProof::read(&solver, text))?;
        if std::io::stdout().is_terminal() {
            return Err(Error::Input("the proofs are not text; pipe them into the checker".to_owned()));
        }
        if self.spectrum && self.shard.index() == 1 {
            proof = proof.with_holes(&Spectrum::new(&solver)?);
        }
        let mut output = OutputOption::default().open()?;
        let faults = proof.write(self.shard, &mut output.writer)?;
        faults.iter().for_each(tell);
        output.finish().map(|()| if faults.is_empty() { exit::SUCCESS } else { exit::NO })
    }
}
