//! `atlas`.

use std::path::PathBuf;

use returned_knight::{Atlas, Error, Result, Shard};

use super::{
    certify::{CertifyOptions, write_table},
    exit,
    family::FamilyOptions,
    options::{EffortOptions, GoalOptions, ScopeOptions},
    streams::tell,
    terminal,
};

#[derive(clap::Args)]
#[command(mut_group("family", |group| group.required(true)), after_help = "Examples:
  returned-knight atlas --contest --minimize area -o area.jsonl
  returned-knight atlas --spectrum --board 6x6 --minimize obstacles --shard 1/4 -o part-1.jsonl
  returned-knight atlas --spectrum --board 8x8 --minimize obstacles -o 8x8.jsonl --certificate 8x8

Run the same command again to carry on, or to retry what is unproven.")]
pub struct Arguments {
    #[command(flatten)]
    family: FamilyOptions,
    /// The results file, in JSON Lines
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    goal: GoalOptions,
    /// Count the optimal boards of each target, or all its boards if nothing is minimised
    #[arg(long)]
    count: bool,
    /// Put time and work in each record
    #[arg(long)]
    stats: bool,
    /// Do only part I of N
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    certify: CertifyOptions,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let solver = |query| self.effort.solver(self.goal.apply(query).stats(self.stats).count(self.count));
        let solvers =
            self.certify.queries(&self.scope)?.into_iter().map(solver).collect::<Result<Vec<_>>>()?;
        let sizes = solvers.into_iter().zip(self.family.families(&self.scope)?);
        let sizes: Vec<_> = sizes.filter_map(|(solver, family)| Some((solver, family?))).collect();
        if sizes.is_empty() {
            return Err(Error::Input("none of these sizes has a positive value".to_owned()));
        }
        let mut atlas = Atlas::open_sizes(&self.output, &sizes, self.shard)?;
        let mut certificate = self.certify.table(&sizes[0].0)?;
        let before = atlas.unsettled().len();
        let bar = terminal::progress_bar(before as u64);
        atlas.run(|_| bar.inc(1))?;
        drop(bar);
        let (total, left) = (atlas.total(), atlas.unsettled().len());
        tell(format_args!(
            "{}: {} of {total} targets settled, {} of them in this run",
            self.output.display(),
            total - left,
            before - left
        ));
        if left > 0 {
            tell("run the same command again to carry on, with a longer --time-limit for what is unproven");
        }
        if let Some(certificate) = &mut certificate {
            atlas.answers().try_for_each(|answer| certificate.add(answer))?;
        }
        write_table(certificate, if left == 0 { exit::SUCCESS } else { exit::UNKNOWN })
    }
}
