//! A family of models with known answers, as a benchmark for other solvers.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::family::{Family, Shard};
use crate::{
    base::{Counts, Error, Result, refuse},
    board::{Board, Obstacles, Size},
    ledger::Answer,
    model::{Model, ModelFormat},
    problem::{Effort, Objective, Problem, Query, Status},
    solve::Solver,
    value::Target,
};

const MANIFEST: &str = "manifest.csv";

/// A row of the manifest.
#[derive(Serialize)]
struct Row {
    file: String,
    target: Target,
    board: Size,
    max_obstacles: Option<usize>,
    answer: &'static str,
    fewest_obstacles: Option<usize>,
    variables: usize,
    constraints: usize,
    bytes: u64,
    /// What our own search took to decide this model's question, unless it ran out of time.
    seconds: Option<String>,
    nodes: Option<u64>,
}

/// A folder of models with known answers, and a manifest that lists them.
///
/// A target gets a satisfiable model at its fewest obstacles, and an unsatisfiable one at one
/// below. An impossible target gets one model, with no limit. The manifest also says how long our own search takes on each, from
/// nothing and on one thread.
///
/// ```
/// use returned_knight::{Family, ModelFolder, ModelFormat, Query, Shard};
///
/// let folder = tempfile::tempdir()?;
/// let models = ModelFolder::new(folder.path(), Query::new().board("3x4".parse()?), ModelFormat::Cnf)?;
/// assert_eq!(models.write(&Family::new(["22/3".parse()?])?, Shard::default(), |_, _| {})?, 0);
/// assert!(folder.path().join("22-3_at-most-1.cnf").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ModelFolder {
    path: PathBuf,
    format: ModelFormat,
    sizes: Vec<Source>,
}

/// Where the models of one size come from.
#[derive(Debug)]
struct Source {
    /// Of the models, but for their limits.
    problem: Problem,
    solver: Solver,
}

impl ModelFolder {
    /// Writes nothing yet. The query must have an exact size and no limit on obstacles, and its
    /// time limit is for finding each answer. The folder must be new or empty.
    pub fn new(path: &Path, query: Query, format: ModelFormat) -> Result<Self> {
        Self::for_sizes(path, [query], format)
    }

    /// As [`new`](Self::new), with a query for each of several sizes. The files' names then begin with their size.
    pub fn for_sizes(
        path: &Path,
        queries: impl IntoIterator<Item = Query>,
        format: ModelFormat,
    ) -> Result<Self> {
        let source = |query: Query| {
            let (problem, _) = query.clone().validate()?;
            Model::check_fits(&problem)?;
            format.check_objective(&problem)?;
            if problem.most_obstacles.is_some() {
                refuse!("each model of a family gets its own limit on obstacles, so the query can have none");
            }
            Ok(Source { problem, solver: query.minimize([Objective::Obstacles]).count(false).build()? })
        };
        let sizes = queries.into_iter().map(source).collect::<Result<Vec<_>>>()?;
        if BTreeSet::from_iter(sizes.iter().map(|source| source.problem.size)).len() < sizes.len().max(1) {
            refuse!("a folder of models needs one query for each of its sizes");
        }
        if path.exists() && fs::read_dir(path).map_err(Error::file("write into", path))?.next().is_some() {
            refuse!("{} is not empty; choose another folder", path.display());
        }
        Ok(Self { path: path.to_owned(), format, sizes })
    }

    /// Solves each target of the shard and writes its models, on every size. `progress` hears how many targets
    /// are done, and of how many. Returns how many were left unproven, or were never reached.
    pub fn write(self, family: &Family, shard: Shard, progress: impl Fn(usize, usize)) -> Result<usize> {
        let families = vec![Some(family.clone()); self.sizes.len()];
        self.write_sizes(&families, shard, progress)
    }

    /// As [`write`](Self::write), with a family or none for each size in turn.
    pub fn write_sizes(
        self,
        families: &[Option<Family>],
        shard: Shard,
        progress: impl Fn(usize, usize),
    ) -> Result<usize> {
        if families.len() != self.sizes.len() {
            refuse!("there are {} sizes, and {} families", self.sizes.len(), families.len());
        }
        let mut targets = Vec::new();
        for (source, family) in self.sizes.iter().zip(families) {
            let share = BTreeSet::from_iter(family.iter().flat_map(|family| family.shard(shard)));
            targets.extend(share.into_iter().map(|target| (source, target)));
        }
        if targets.is_empty() {
            refuse!("shard {shard} of this family has no targets");
        }
        fs::create_dir_all(&self.path).map_err(Error::file("make", &self.path))?;
        let path = self.path.join(MANIFEST);
        let mut manifest =
            csv::Writer::from_writer(File::create_new(&path).map_err(Error::file("write", &path))?);
        let mut unproven = targets.len();
        for (done, &(source, target)) in
            (1..).zip(&targets).take_while(|(_, (source, _))| !source.solver.effort.cancel.is_cancelled())
        {
            let answer = source.solver.solve(target)?;
            for (most, verdict) in source.instances(&answer) {
                // A row is written only once its file is whole.
                let row = self.write_model(source, &answer, most, verdict)?;
                manifest
                    .serialize(row)
                    .map_err(io::Error::from)
                    .and_then(|()| manifest.flush())
                    .map_err(Error::file("write", &path))?;
            }
            unproven -= usize::from(answer.is_settled());
            progress(done, targets.len());
        }
        Ok(unproven)
    }

    fn write_model(
        &self,
        source: &Source,
        answer: &Answer,
        max_obstacles: Option<usize>,
        verdict: &'static str,
    ) -> Result<Row> {
        let (target, board) = (answer.target(), source.problem.size);
        let size = if self.sizes.len() > 1 { format!("{board}_") } else { String::new() };
        let limit = max_obstacles.map_or(String::new(), |most| format!("_at-most-{most}"));
        let file =
            format!("{size}{}{limit}.{}", target.to_string().replace('/', "-"), self.format.extension());
        let path = self.path.join(&file);
        let mut out = BufWriter::new(File::create_new(&path).map_err(Error::file("write", &path))?);
        let problem = Problem { most_obstacles: max_obstacles.map(Obstacles), ..source.problem.clone() };
        let (variables, constraints) =
            Model::of(problem.clone(), target)?.write_and_measure(self.format, &mut out)?;
        let bytes =
            out.flush().and_then(|()| out.get_ref().metadata()).map_err(Error::file("write", &path))?.len();
        let cost = source.cost(problem, target)?;
        Ok(Row {
            file,
            target,
            board,
            max_obstacles,
            answer: verdict,
            fewest_obstacles: answer
                .board()
                .filter(|_| answer.status() == Status::Optimal)
                .map(Board::obstacles),
            variables,
            constraints,
            bytes,
            seconds: cost.map(|cost| format!("{:.6}", cost.seconds)),
            nodes: cost.map(|cost| cost.nodes.unwrap_or(0)),
        })
    }
}

impl Source {
    /// The tightest limits whose answers are known, or else the model with no limit.
    fn instances(&self, answer: &Answer) -> Vec<(Option<usize>, &'static str)> {
        let Some(bound) = answer.objectives().pop() else { return vec![(None, "unsatisfiable")] };
        let refuted = (bound.lower_bound > self.problem.pins.blocked.len())
            .then(|| (Some(bound.lower_bound - 1), "unsatisfiable"));
        let best = (bound.value, if bound.value.is_some() { "satisfiable" } else { "unknown" });
        refuted.into_iter().chain([best]).collect()
    }

    /// What a model's own question takes us, if it is settled in time. A new solver is asked, since ours has learnt from other targets.
    fn cost(&self, problem: Problem, target: Target) -> Result<Option<Counts>> {
        let effort = Effort { threads: 1, wants_stats: true, ..self.solver.effort.clone() };
        let answer = Solver::new(problem, effort)?.solve(target)?;
        Ok(answer.stats().filter(|_| answer.is_settled()).map(|stats| stats.total))
    }
}
