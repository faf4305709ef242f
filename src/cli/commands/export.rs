//! `export`.

use std::path::PathBuf;

use returned_knight::{Error, Model, ModelFolder, ModelFormat, Objective, Query, Result, Shard};

use crate::cli::{
    exit, interrupt,
    options::{Advise, Allowance, FamilyOptions, GoalOptions, ScopeOptions, TimeLimit, boards, time_limit},
    output::{OutputOption, Source, tell, terminal, warn},
};

#[derive(clap::Args)]
#[command(
    mut_group("family", |group| group.conflicts_with_all(["target", "decode", "max_obstacles"])),
    mut_arg("output", |arg| arg.help("Write to this file, which appears only once it is whole; for a family, a new folder")),
    after_help = "Examples:
  returned-knight export 22/3 --board 4x4 --format cnf -o model.cnf
  cadical model.cnf | returned-knight export 22/3 --board 4x4 --decode -
  returned-knight export 22/3 --board 4x4 --minimize obstacles --format lp
  returned-knight export --spectrum --board 4..6 -o family"
)]
pub struct Arguments {
    /// 22/3, 22 3, 7.5 or 8
    #[arg(required_unless_present = "family")]
    target: Vec<String>,
    /// cnf, wcnf, wcnf2022, opb, lp or mps
    #[arg(long, default_value = "cnf")]
    format: ModelFormat,
    #[command(flatten)]
    goal: GoalOptions,
    /// Instead, read a solver's output for this model and print its checked board
    #[arg(long, value_name = "FILE")]
    decode: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten, next_help_heading = "A family of models, with their known answers")]
    family: FamilyOptions,
    /// Write only part I of N, which is an even sample
    #[arg(long, value_name = "I/N", conflicts_with = "target")]
    shard: Option<Shard>,
    /// For finding each target's answer, and for timing each model; none lifts it
    #[arg(long, value_name = "TIME", default_value = "60s", conflicts_with = "target", value_parser = time_limit)]
    time_limit: TimeLimit,
    #[command(flatten)]
    scope: ScopeOptions,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        if !self.target.is_empty() && self.scope.is_range() {
            return Err(Error::Input(
                "a model is for one size; for a run of sizes, write a family with --targets or --range"
                    .to_owned(),
            ));
        }
        let mut queries: Vec<Query> =
            self.scope.queries()?.into_iter().map(|query| self.goal.apply(query)).collect();
        if !self.scope.is_exact() {
            return Err(Error::Input("a model is for one size: add --board".to_owned()));
        }
        if let Some(idle) =
            self.goal.minimize.iter().find(|objective| matches!(objective, Objective::Area | Objective::Side))
        {
            warn(format_args!(
                "a model is for one size, so it has no {idle} to minimise; export each size in turn, or use `solve`"
            ));
        }
        if self.target.is_empty() {
            self.write_family(queries)
        } else {
            self.write_or_decode(queries.remove(0))
        }
    }

    fn write_or_decode(&self, query: Query) -> Result<u8> {
        let model = Model::new(query, boards::target(&self.target)?, None)?;
        let mut output = self.output.open()?;
        if let Some(path) = &self.decode {
            let found = Source::new(Some(path)).parse(|text| model.decode(text))?;
            output.line(found.board())?;
            tell(format_args!(
                "checked: the value is {}; obstacles: {}",
                found.return_time(),
                found.board().obstacles()
            ));
        } else {
            model.write(self.format, &mut output.writer).advise(" with --max-obstacles")?;
        }
        output.finish().map(|()| exit::SUCCESS)
    }

    fn write_family(&self, queries: Vec<Query>) -> Result<u8> {
        let path = self
            .output
            .path()
            .ok_or_else(|| Error::Input("a family needs a folder: add -o DIR".to_owned()))?;
        let (time_limit, cancel) = (self.time_limit.0, interrupt::cancel(None));
        let limited = |query: Query| query.time_limit(time_limit).cancel_with(cancel.clone());
        let folder = ModelFolder::for_sizes(path, queries.into_iter().map(limited), self.format)?;
        let (families, _) = self.family.families(
            &self.scope,
            &Allowance {
                shard: self.shard.unwrap_or_default(),
                time_limit,
                cancel,
                confined: &|query| query,
            },
        )?;
        let bar = terminal::progress_bar(0).with_prefix("writing models ");
        let unproven =
            folder.write_sizes(&families, self.shard.unwrap_or_default(), terminal::follow(&bar))?;
        drop(bar);
        tell(format_args!("models written; {} lists them", path.join("manifest.csv").display()));
        if let Some(stopped) = interrupt::stopped() {
            tell(format_args!("{stopped}; targets that are unproven or missing: {unproven}"));
        } else if unproven > 0 {
            warn(format_args!(
                "targets whose optimum is unproven: {unproven}. Their models are at the best board and below the bound; raise --time-limit to tighten them"
            ));
        }
        Ok(if unproven == 0 { exit::SUCCESS } else { exit::UNKNOWN })
    }
}
