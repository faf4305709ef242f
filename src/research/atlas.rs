//! Solves a family into a results file that can be resumed.

use std::{
    collections::BTreeMap,
    fmt,
    fs::File,
    io::Write,
    ops::ControlFlow,
    path::Path,
    sync::{Mutex, OnceLock},
};

use serde::Serialize;

use super::{
    family::{Family, Shard},
    results::{Header, Line, Scope, read_results},
};
use crate::{
    base::{Error, FORMAT, Result, lock, refuse},
    board::Size,
    ledger::{Answer, BestAnswers},
    solve::Solver,
    text::{Journal, write_line},
    value::Target,
};

/// The work on one size.
#[derive(Debug)]
struct Part {
    solver: Solver,
    family: Family,
    header: Header,
    targets: Vec<Target>,
    best: BestAnswers,
}

impl Part {
    fn new(solver: &Solver, family: Family, shard: Shard) -> Self {
        let atlas = Scope { family: family.fingerprint(), targets: family.targets().len(), shard };
        let header = Header { format: FORMAT, atlas, query: (*solver.problem).clone() };
        Self {
            solver: solver.clone(),
            targets: family.shard(shard),
            family,
            header,
            best: BestAnswers::default(),
        }
    }

    /// Whether a file with this header is ours. An earlier run may have lacked the time to tell a
    /// spectrum's values from its gaps, and then its family stays.
    fn adopt(&mut self, header: &Header) -> bool {
        if self.header != *header
            && let Some(wider) = self.family.with_gaps()
            && let wider = Self::new(&self.solver, wider, self.header.atlas.shard)
            && wider.header == *header
        {
            *self = Self { best: std::mem::take(&mut self.best), ..wider };
        }
        self.header == *header
    }

    fn unsettled(&self) -> Vec<Target> {
        let is_done = |answer: &Answer| {
            answer.is_settled() && (answer.count().is_some() || !self.solver.effort.wants_count)
        };
        let mut left = self.targets.clone();
        left.retain(|target| !self.best.0.get(target).is_some_and(is_done));
        left.sort_by_key(|target| self.best.0.contains_key(target));
        left
    }
}

/// Where the records go.
enum Log {
    File(Journal),
    Stream(Mutex<Box<dyn Write + Send>>),
}

impl Log {
    fn append(&mut self, record: &impl Serialize) -> Result<()> {
        match self {
            Self::File(journal) => journal.append(record),
            Self::Stream(out) => write_line(&mut **lock(out), record)
                .map_err(|error| Error::Io("cannot write the results".to_owned(), error)),
        }
    }
}

/// A results file that is open for work. No other process can open it meanwhile.
pub struct Atlas {
    parts: BTreeMap<Size, Part>,
    log: Log,
}

impl fmt::Debug for Atlas {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Atlas").field("parts", &self.parts).finish_non_exhaustive()
    }
}

fn parts_for(sizes: &[(Solver, Family)], shard: Shard) -> Result<BTreeMap<Size, Part>> {
    Family::check_total(sizes.iter().map(|(_, family)| family.targets().len()).sum(), shard)?;
    let part =
        |(solver, family): &(Solver, Family)| (solver.problem.size, Part::new(solver, family.clone(), shard));
    let parts: BTreeMap<Size, Part> = sizes.iter().map(part).collect();
    let is_like_first = |(solver, _): &(Solver, Family)| {
        solver.problem.is_like(&sizes[0].0.problem) && solver.objectives() == sizes[0].0.objectives()
    };
    if parts.is_empty() || parts.len() < sizes.len() || !sizes.iter().all(is_like_first) {
        refuse!("an atlas needs one query, on one size or on several different exact ones");
    }
    Ok(parts)
}

/// Reads what the file holds into `parts`, and returns the sizes whose headers it has.
fn resume(parts: &mut BTreeMap<Size, Part>, journal: &mut Journal) -> Result<Vec<Size>> {
    let mut headed = Vec::new();
    let ending = read_results(&journal.file, |line| {
        match line {
            Line::Header(found)
                if parts.get_mut(&found.query.size).is_some_and(|part| part.adopt(&found)) =>
            {
                headed.push(found.query.size)
            }
            Line::Header(Header { atlas, query, .. }) => refuse!(
                "this file is for a different query, family or shard ({query}, {} targets, shard {}); choose another output file",
                atlas.targets,
                atlas.shard
            ),
            Line::Answer(answer)
                if let Some(part) = parts.get_mut(&answer.problem().size)
                    && headed.contains(&part.header.query.size)
                    && **answer.problem() == part.header.query =>
            {
                part.best.add(answer)?;
            }
            _ => refuse!("this is not an atlas of this query; choose another output file"),
        }
        Ok(())
    })?;
    // Only a piece of our own header may be thrown away: anything else is someone's file.
    let is_ours = |piece: &str| {
        parts
            .values()
            .any(|part| serde_json::to_string(&part.header).is_ok_and(|ours| ours.starts_with(piece)))
    };
    if headed.is_empty() && ending.torn.as_deref().is_some_and(|piece| !is_ours(piece)) {
        refuse!("this is not an atlas of this query; choose another output file");
    }
    journal.repair(&ending)?;
    Ok(headed)
}

impl Atlas {
    /// Creates the file, or reads what it holds. Refuses a file for another query, family or
    /// shard, and one that is in use. A pipe or a device is only written to.
    pub fn open(path: &Path, solver: &Solver, family: &Family, shard: Shard) -> Result<Self> {
        Self::open_sizes(path, &[(solver.clone(), family.clone())], shard)
    }

    /// As [`open`](Self::open), for one query on several exact sizes, each with its family. The file
    /// may lack some of the sizes, so that a run of them can be made longer.
    pub fn open_sizes(path: &Path, sizes: &[(Solver, Family)], shard: Shard) -> Result<Self> {
        if path.exists() && !path.is_file() {
            let device = File::options().write(true).open(path).map_err(Error::file("open", path))?;
            return Self::stream(device, sizes, shard);
        }
        let mut parts = parts_for(sizes, shard)?;
        let Some(mut journal) = Journal::open(path)? else {
            refuse!("another process is writing {}; give each its own shard and file", path.display())
        };
        let headed = resume(&mut parts, &mut journal).map_err(|error| error.at(path.display()))?;
        Self::begin(parts, Log::File(journal), &headed)
    }

    /// As [`open_sizes`](Self::open_sizes), with no earlier work to carry on: the lines go to `out`.
    pub fn stream(
        out: impl Write + Send + 'static,
        sizes: &[(Solver, Family)],
        shard: Shard,
    ) -> Result<Self> {
        Self::begin(parts_for(sizes, shard)?, Log::Stream(Mutex::new(Box::new(out))), &[])
    }

    fn begin(parts: BTreeMap<Size, Part>, mut log: Log, headed: &[Size]) -> Result<Self> {
        let mut unheaded = parts.iter().filter(|(size, _)| !headed.contains(size));
        unheaded.try_for_each(|(_, part)| log.append(&part.header))?;
        Ok(Self { parts, log })
    }

    /// Whether a later run can carry this one on, which it cannot from a pipe or a device.
    pub fn is_resumable(&self) -> bool {
        matches!(self.log, Log::File(_))
    }

    /// What the user should know before the run: that the file system has no locks.
    pub fn warning(&self) -> Option<String> {
        match &self.log {
            Log::File(journal) => journal.warning.clone(),
            Log::Stream(_) => None,
        }
    }

    /// The number of targets in this shard, over all sizes.
    pub fn total(&self) -> usize {
        self.parts.values().map(|part| part.targets.len()).sum()
    }

    /// The best that the file has for each size and target, in ascending order.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.parts.values().flat_map(|part| part.best.0.values())
    }

    /// For each size in turn: the targets that have no record yet, and then those whose record is unproven.
    pub fn unsettled(&self) -> Vec<Target> {
        self.parts.values().flat_map(Part::unsettled).collect()
    }

    /// Tries each unsettled target once, in parallel, and calls `progress` after each.
    pub fn run(&mut self, progress: impl Fn(&Answer) + Sync) -> Result<()> {
        for part in self.parts.values_mut() {
            let (todo, cancel) = (part.unsettled(), &part.solver.effort.cancel);
            if cancel.is_cancelled() {
                break;
            }
            let solver = part.solver.starting_from(todo.iter().filter_map(|target| part.best.0.get(target)));
            let (shared, fault) = (Mutex::new((&mut part.best, &mut self.log)), OnceLock::new());
            let keep = |answer: Answer| {
                let ((best, log), target) = (&mut *lock(&shared), answer.target());
                if let Some(improved) = best.add(answer)? {
                    log.append(improved)?;
                }
                progress(&best.0[&target]);
                Ok(())
            };
            solver.solve_many(&todo, |_, answer| match keep(answer).map_err(|error| fault.set(error)) {
                Ok(()) if !cancel.is_cancelled() => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            })?;
            fault.into_inner().map_or(Ok(()), Err::<(), Error>)?;
        }
        match &mut self.log {
            Log::File(journal) => journal.sync(),
            Log::Stream(_) => Ok(()),
        }
    }
}
