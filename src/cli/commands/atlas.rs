//! `atlas`.

use std::{io, path::PathBuf};

use returned_knight::{Atlas, Result, Shard};

use crate::cli::{
    exit, interrupt,
    options::{
        Advise, Allowance, CertifyOptions, EffortOptions, FamilyOptions, GoalOptions, ScopeOptions,
        StateOption, write_table,
    },
    output::{is_standard_output, tell, terminal, warn},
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
    /// The results file, in JSON Lines; - is standard output, which cannot be resumed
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
    #[command(flatten)]
    state: StateOption,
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
        self.certify.guard(self.work())
    }

    fn work(&self) -> Result<u8> {
        self.state.check(&self.scope)?;
        let solver = |query| {
            self.effort.solver(self.state.apply(self.goal.apply(query)).stats(self.stats).count(self.count))
        };
        let solvers =
            self.certify.queries(&self.scope)?.into_iter().map(solver).collect::<Result<Vec<_>>>()?;
        let confined = &|query| self.effort.confined(query);
        let allowance = Allowance {
            shard: self.shard,
            time_limit: self.effort.time_limit.0,
            cancel: self.effort.cancel(),
            confined,
        };
        let (families, has_gaps) = self.family.families(&self.scope, &allowance)?;
        let sizes: Vec<_> = solvers
            .into_iter()
            .zip(families)
            .filter_map(|(solver, family)| Some((solver, family?)))
            .collect();
        let is_standard_output = is_standard_output(&self.output);
        // Opening a named pipe waits for its reader.
        let is_device = self.output.exists() && !self.output.is_file();
        let open = || Atlas::open_sizes(&self.output, &sizes, self.shard);
        let mut atlas = match () {
            () if is_standard_output => Atlas::stream(io::stdout(), &sizes, self.shard)?,
            () if is_device => interrupt::waiting(open)?,
            () => open().advise(if has_gaps {
                ", or raise --time-limit if it was made from the settled spectrum"
            } else {
                ""
            })?,
        };
        atlas.warning().into_iter().for_each(warn);
        let mut certificate = self.certify.table(&sizes[0].0)?;
        let before = atlas.unsettled().len();
        let bar = terminal::progress_bar(before as u64).with_prefix("solving targets ");
        atlas.run(|_| bar.inc(1))?;
        drop(bar);
        let (total, left) = (atlas.total(), atlas.unsettled().len());
        tell(format_args!(
            "{}: {} of {total} targets settled, {} of them in this run",
            if is_standard_output { "standard output".to_owned() } else { self.output.display().to_string() },
            total - left,
            before - left
        ));
        if left > 0 {
            let stopped = interrupt::stopped().map_or(String::new(), |stopped| format!("{stopped}; "));
            let how = if atlas.is_resumable() {
                "run the same command again to carry on"
            } else {
                "only a file can be carried on; try again"
            };
            let longer = if self.state.state.is_some() {
                ""
            } else {
                ", with a longer --time-limit for what is unproven"
            };
            tell(format_args!("{stopped}{how}{longer}"));
        }
        if let Some(certificate) = &mut certificate {
            atlas.answers().try_for_each(|answer| certificate.add(answer))?;
        }
        write_table(certificate, if left == 0 { exit::SUCCESS } else { exit::UNKNOWN })
    }
}
