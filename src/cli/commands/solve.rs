//! `solve`.

use std::path::PathBuf;

use returned_knight::{Error, Neighbour, Query, Request, Result, Solver, Status, Target};

use super::{batch, listing};
use crate::cli::{
    exit, interrupt,
    options::{
        CertifyOptions, EffortOptions, GoalOptions, ScopeOptions, StateOption, boards, write_single,
        write_table,
    },
    output::{
        Columns, DetailsOption, Format, OutputOption, PictureOptions, Printer, Source, Watcher, exit_code,
        status_line, tell, tell_stats,
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight solve 22/3 --minimize area
  returned-knight solve 100 --board 8x8 --minimize obstacles --format svg -o board.svg
  returned-knight solve 22/3 --map maze.txt --minimize obstacles
  returned-knight solve 40 --board 8x8 --symmetry quarter-turn --format tikz
  returned-knight solve 2 --board 3..8 --minimize obstacles --format bfile
  returned-knight solve 9/4 --board 6x6 --certificate proof
  returned-knight solve --batch targets.txt --format json")]
pub struct Arguments {
    /// 22/3, 22 3, 7.5 or 8; - or nothing is standard input
    target: Vec<String>,
    /// Solve each line of a file, whose columns may give it options; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "all"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalOptions,
    /// List every (optimal) board, one for each symmetry class
    #[arg(long, conflicts_with = "certificate")]
    all: bool,
    /// With --all: stop after this many, over all sizes
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["batch", "count", "nearest", "stats", "certificate"])]
    limit: Option<std::num::NonZeroU64>,
    /// Count the boards that --all would list
    #[arg(long, conflicts_with = "all")]
    count: bool,
    /// Solve the achievable value that is closest to the target; a tie goes to the lower
    #[arg(long, conflicts_with_all = ["all", "certificate"])]
    nearest: bool,
    #[command(flatten)]
    state: StateOption,
    /// Start from this board, which must have the target's value; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    hint: Option<PathBuf>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    output: OutputOption,
    /// Report time and work: in each record, or else on standard error
    #[arg(long, conflicts_with = "all")]
    stats: bool,
    /// Show the stages, model sizes and times
    #[arg(short, long)]
    verbose: bool,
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

    fn solvers(&self) -> Result<Vec<Solver>> {
        if self.format == Format::Bfile {
            if !self.count && self.goal.minimize.is_empty() {
                return Err(Error::Input("a b-file needs a number: add --minimize or --count".to_owned()));
            }
            if self.all || self.nearest || self.batch.is_some() && self.scope.is_range() {
                let clash = "a b-file has one term for each size or each target: leave out --all, --nearest, or --batch with a range of sizes";
                return Err(Error::Input(clash.to_owned()));
            }
            self.scope.check_sequence()?;
        }
        let is_piped =
            |path: &Option<PathBuf>| path.is_some() && Source::new(path.as_deref()).is_standard_input();
        let has_piped_target = self.batch.is_none() && ["", "-"].contains(&self.target.concat().as_str());
        if is_piped(&self.scope.map) && (has_piped_target || is_piped(&self.batch) || is_piped(&self.hint)) {
            return Err(Error::Input(
                "the map is on standard input, so the target and the hint cannot be".to_owned(),
            ));
        }
        self.state.check(&self.scope)?;
        if self.hint.is_some() && self.scope.is_range() {
            return Err(Error::Input(
                "--hint is a board of one size, and cannot go with a range of sizes".to_owned(),
            ));
        }
        self.certify
            .queries(&self.scope)?
            .into_iter()
            .map(|query| self.effort.solver(self.state.apply(self.complete(query))))
            .collect()
    }

    fn take_hint(&self, solver: &mut Solver, target: Target) -> Result<()> {
        if let Some(path) = &self.hint {
            *solver = Source::new(Some(path)).parse(|text| {
                let (board, _) = self.scope.notation.board(text, self.scope.start)?;
                solver.with_hint(target, board)
            })?;
        }
        Ok(())
    }

    fn complete(&self, query: Query) -> Query {
        self.goal.apply(query).stats(self.stats).count(self.count)
    }

    /// For a row of a batch that has options of its own.
    fn solver_for(&self, request: &Request) -> Result<Solver> {
        let solver = self.effort.solver(request.apply(self.complete(self.scope.queries()?.remove(0)))?)?;
        let clash = match self.format {
            _ if self.scope.is_range() => "a range of sizes",
            _ if self.state.state.is_some() => "--state, which is for one query",
            _ if self.certify.is_wanted() => "--certificate, which is for one query",
            Format::Bfile => "a b-file, which is for one query",
            Format::Csv | Format::Latex if solver.objectives() != self.goal.minimize => {
                "CSV or LaTeX, whose columns are those of --minimize"
            }
            _ => return Ok(solver),
        };
        let names: Vec<&str> = request.options.iter().map(|&(name, _)| name).collect();
        Err(Error::Input(format!("a row's own {} cannot go with {clash}", names.join(" and "))))
    }

    fn work(&self) -> Result<u8> {
        // Dropping one could wait for microlp's last slice, which the exit ends at once.
        let mut solvers = std::mem::ManuallyDrop::new(self.solvers()?);
        let columns = Columns {
            objectives: self.goal.minimize.clone(),
            size: self.scope.is_range(),
            requested: self.nearest,
            count: self.count,
            details: self.details,
            stats: self.stats,
            added: self.scope.map.is_some(),
            query: self.scope.needs_query_column(&self.goal.limits),
            ..Columns::default()
        };
        let mut printer = Printer::new(self.output.open()?, self.format, columns)?;
        printer.is_stream = self.all || self.batch.is_some() || self.scope.is_range();
        printer.sheet.options = self.picture;
        let watcher = Watcher::new(self.nearest, self.verbose);
        if let Some(path) = &self.batch {
            let mut certificate = self.certify.table(&solvers[0])?;
            let code = batch::run(
                path,
                &solvers,
                |request| self.solver_for(request),
                &mut printer,
                certificate.as_mut(),
                watcher,
            )?;
            let code = printer.finish(code)?;
            solvers[0].save()?;
            return write_table(certificate, code);
        }
        let target =
            boards::target(&self.target).or_else(|error| printer.error(None, &error).and(Err(error)))?;
        self.take_hint(&mut solvers[0], target)?;
        let code = match () {
            () if self.all => {
                listing::run(&solvers, target, &mut printer, self.limit, self.format.is_picture())?
            }
            () if self.scope.is_range() => {
                over_sizes(std::mem::take(&mut solvers), target, &mut printer, watcher)?
            }
            () => return self.solve(&solvers[0], target, printer, watcher),
        };
        let code = printer.finish(code)?;
        solvers.iter().try_for_each(Solver::save).map(|()| code)
    }

    fn solve(&self, solver: &Solver, target: Target, mut printer: Printer, watcher: Watcher) -> Result<u8> {
        let certificate = self.certify.single(solver, target)?;
        let (answer, estimate) = watcher.solve_estimating(solver, target)?;
        let answer = certificate.iter().try_fold(answer, |answer, writer| writer.improve(answer))?;
        printer.answer(&answer)?;
        let is_bare = printer.is_bare();
        let code = printer.finish(exit_code(&answer))?;
        tell(status_line(&answer));
        if is_bare {
            tell_stats(&answer);
        }
        solver.save()?;
        if !answer.is_settled() && answer.status() != Status::Optimal {
            estimate.into_iter().for_each(tell);
            if let Some(state) = &self.state.state {
                tell(format_args!(
                    "the work is kept in {}; run the same command again to carry on, for longer if nothing moves",
                    state.display()
                ));
            }
        }
        if answer.status() == Status::Infeasible {
            tell_neighbours(solver.neighbours(target)?);
        }
        certificate.map_or(Ok(code), |writer| write_single(writer, solver, &answer, code))
    }
}

/// Each solver is dropped when it is done, and what it has learnt with it.
fn over_sizes(solvers: Vec<Solver>, target: Target, printer: &mut Printer, watcher: Watcher) -> Result<u8> {
    let mut code = exit::SUCCESS;
    for solver in solvers {
        if let Some(stopped) = interrupt::stopped() {
            tell(format_args!("{stopped}: the remaining sizes have no answer"));
            return Ok(exit::UNKNOWN);
        }
        match watcher.solve(&solver, target) {
            Ok(answer) => {
                printer.entry(&answer)?;
                let is_stopped = !answer.is_settled() && interrupt::stopped().is_some();
                if is_stopped || code == exit::SUCCESS && exit_code(&answer) == exit::UNKNOWN {
                    code = exit::UNKNOWN;
                }
            }
            Err(error) => code = printer.refusal(None, error)?,
        }
        printer.output.flush()?;
    }
    Ok(code)
}

fn tell_neighbours(neighbours: [Neighbour; 2]) {
    let (mut values, mut undecided) = (Vec::new(), Vec::new());
    for (side, neighbour) in ["below", "above"].into_iter().zip(neighbours) {
        match neighbour {
            Neighbour::Value(value) => values.push(format!("{value} = {:.4}", value.to_f64())),
            Neighbour::Undecided(value) => undecided.push(format!("{value} {side}")),
            _ => {}
        }
    }
    if !values.is_empty() {
        tell(format_args!("nearest achievable: {}", values.join(" and ")));
    }
    if !undecided.is_empty() {
        tell(format_args!(
            "undecided after a short search: {}; --nearest takes the full time",
            undecided.join(" and ")
        ));
    }
}
