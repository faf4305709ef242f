//! A family of models with known answers, as a benchmark for other solvers.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::family::{Family, Shard};
use crate::{
    base::{Error, Result, refuse},
    board::{Obstacles, Size},
    ledger::Answer,
    model::{Model, ModelFormat},
    problem::{Objective, Problem, Query, Status},
    solve::Solver,
    value::Target,
};

const MANIFEST: &str = "manifest.csv";

/// A row of the manifest.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    target: Target,
    board: Size,
    max_obstacles: Option<usize>,
    answer: &'a str,
    fewest_obstacles: Option<usize>,
    variables: usize,
    constraints: usize,
    bytes: u64,
}

/// A folder of models with known answers, and a manifest that lists them.
///
/// A target gets a satisfiable model at its fewest obstacles, and an unsatisfiable one at one
/// below. An impossible target gets one model, with no limit.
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
    /// Of the models, but for their limits.
    problem: Problem,
    solver: Solver,
}

impl ModelFolder {
    /// Writes nothing yet. The query must have an exact size and no limit on obstacles, and its
    /// time limit is for finding each answer. The folder must be new or empty.
    pub fn new(path: &Path, query: Query, format: ModelFormat) -> Result<Self> {
        let (problem, _) = query.clone().validate()?;
        Model::check_fits(&problem)?;
        format.check_objective(&problem)?;
        if problem.most_obstacles.is_some() {
            refuse!("each model of a family gets its own limit on obstacles, so the query can have none");
        }
        if path.exists() && fs::read_dir(path).map_err(Error::file("write into", path))?.next().is_some() {
            refuse!("{} is not empty; choose another folder", path.display());
        }
        Ok(Self {
            path: path.to_owned(),
            format,
            problem,
            solver: query.minimize([Objective::Obstacles]).count(false).build()?,
        })
    }

    /// Solves each target of the shard and writes its models. `progress` hears how many targets
    /// are done, and of how many. Returns how many were left unproven, or were never reached.
    pub fn write(self, family: &Family, shard: Shard, progress: impl Fn(usize, usize)) -> Result<usize> {
        let mut targets = family.shard(shard);
        if targets.is_empty() {
            refuse!("shard {shard} of this family has no targets");
        }
        targets.sort_unstable();
        fs::create_dir_all(&self.path).map_err(Error::file("make", &self.path))?;
        let path = self.path.join(MANIFEST);
        let mut manifest =
            csv::Writer::from_writer(File::create_new(&path).map_err(Error::file("write", &path))?);
        let mut unproven = targets.len();
        for (done, &target) in (1..).zip(&targets).take_while(|_| !self.solver.effort.cancel.is_cancelled()) {
            let answer = self.solver.solve(target)?;
            for (most, verdict) in self.instances(&answer) {
                // A row is written only once its file is whole.
                self.write_model(&answer, most, verdict, |row| {
                    manifest.serialize(row).map_err(io::Error::from).and_then(|()| manifest.flush())
                })?;
            }
            unproven -= usize::from(answer.is_settled());
            progress(done, targets.len());
        }
        Ok(unproven)
    }

    /// The tightest limits whose answers are known, or else the model with no limit.
    fn instances(&self, answer: &Answer) -> Vec<(Option<usize>, &'static str)> {
        let Some(bound) = answer.objectives().pop() else { return vec![(None, "unsatisfiable")] };
        let refuted = (bound.lower_bound > self.problem.pins.blocked.len())
            .then(|| (Some(bound.lower_bound - 1), "unsatisfiable"));
        let best = (bound.value, if bound.value.is_some() { "satisfiable" } else { "unknown" });
        refuted.into_iter().chain([best]).collect()
    }

    fn write_model(
        &self,
        answer: &Answer,
        max_obstacles: Option<usize>,
        verdict: &str,
        list: impl FnOnce(Row) -> io::Result<()>,
    ) -> Result<()> {
        let target = answer.target();
        let limit = max_obstacles.map_or(String::new(), |most| format!("_at-most-{most}"));
        let file = format!("{}{limit}.{}", target.to_string().replace('/', "-"), self.format.extension());
        let path = self.path.join(&file);
        let mut out = BufWriter::new(File::create_new(&path).map_err(Error::file("write", &path))?);
        let problem = Problem { most_obstacles: max_obstacles.map(Obstacles), ..self.problem.clone() };
        let (variables, constraints) =
            Model::of(problem, target)?.write_and_measure(self.format, &mut out)?;
        let bytes =
            out.flush().and_then(|()| out.get_ref().metadata()).map_err(Error::file("write", &path))?.len();
        let optimum = answer.board().filter(|_| answer.status() == Status::Optimal);
        list(Row {
            file: &file,
            target,
            board: self.problem.size,
            max_obstacles,
            answer: verdict,
            fewest_obstacles: optimum.map(|board| board.obstacles()),
            variables,
            constraints,
            bytes,
        })
        .map_err(Error::file("write", &self.path.join(MANIFEST)))
    }
}
