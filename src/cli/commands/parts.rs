//! `split` and `work`.

use std::{io::Write, path::PathBuf, time::Instant};

use returned_knight::{PartOutcome, Query, Result};

use crate::cli::{
    exit, interrupt,
    options::{MachineOptions, TimeLimit, time_limit},
    output::{OutputOption, tell, warn, write_failed},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  returned-knight solve 2001/4 --board 30 --minimize obstacles --state run --time-limit 5s
  returned-knight split run --parts 64 | parallel returned-knight work {} --threads 1 --time-limit 10m
  returned-knight solve 2001/4 --board 30 --minimize obstacles --state run")]
pub struct Split {
    /// The --state of solve or atlas
    #[arg(value_name = "DIR")]
    state: PathBuf,
    /// Write about this many files into DIR/parts, and print their paths
    #[arg(long, value_name = "N")]
    parts: usize,
}

impl Split {
    pub fn run(self) -> Result<u8> {
        let solver = Query::new().cancel_with(interrupt::cancel(None)).of_state(&self.state)?.build()?;
        solver.warnings().iter().for_each(warn);
        let (paths, mut output) = (solver.split(self.parts)?, OutputOption::default().open()?);
        for path in &paths {
            output
                .writer
                .write_all(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
                .map_err(write_failed)?;
        }
        output.flush()?;
        if paths.is_empty() {
            tell(format_args!(
                "{} has no work left to split; run its solve or atlas again",
                self.state.display()
            ));
        }
        Ok(exit::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  returned-knight work run/parts/1-07.part --threads 1 --time-limit 10m

The result goes beside the part. The next solve, atlas or split with that --state takes it in.")]
pub struct Work {
    /// A file that split wrote
    part: PathBuf,
    /// After this, the work that is still open goes into the result
    #[arg(long, visible_alias = "total-time", value_name = "TIME", default_value = "none", value_parser = time_limit)]
    time_limit: TimeLimit,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Work {
    pub fn run(self) -> Result<u8> {
        let (began, query) = (Instant::now(), Query::new().time_limit(self.time_limit.0));
        let outcome = self.machine.confined(query).cancel_with(interrupt::cancel(None)).work(&self.part)?;
        outcome.warnings.iter().for_each(warn);
        let PartOutcome { nodes, open_nodes, targets, open_targets, .. } = outcome;
        let end = match (outcome.stopped_by, targets) {
            (None, 0) => format!("finished, after {nodes} nodes and"),
            (Some(cause), 0) => {
                format!("stopped by {cause} with {open_nodes} nodes open, after {nodes} nodes and")
            }
            (cause, _) => {
                let end = cause.map_or("finished".to_owned(), |cause| format!("stopped by {cause}"));
                format!(
                    "{end} with {} of {targets} targets settled, after",
                    targets - open_targets.min(targets)
                )
            }
        };
        tell(format_args!("{}: {end} {:.2} s", outcome.result.display(), began.elapsed().as_secs_f64()));
        Ok(exit::SUCCESS)
    }
}
