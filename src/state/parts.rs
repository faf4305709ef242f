//! Parts: files with some open nodes of a state, on which any machine can work.

use std::{
    ffi::OsString,
    fs::{self, File},
    path::{Path, PathBuf},
    time::Instant,
};

use super::{
    contents::{Contents, Kind, files, folder_of},
    folder::{NEWS, PART, PARTS, RESULT, SAVE_INTERVAL, State},
};
use crate::{
    base::{Error, Result, Stop, StopCause, Workers},
    problem::Query,
    reason::{Assignment, SavedCuts, SiteKnowledge, Slice, Task},
};

/// About 20 ms, which is how long a stop can go unnoticed.
const SLICE: u64 = 400_000;

/// What came of the [work](Query::work) on a part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartOutcome {
    /// Where the result is.
    pub result: PathBuf,
    /// The nodes that have been visited, in this call and in earlier ones on the same part.
    pub nodes: u64,
    /// The nodes that are still open. The next split deals them out again.
    pub open_nodes: usize,
    /// What ended the work, if any node is open.
    pub stopped_by: Option<StopCause>,
    /// The files beside the part that could not be used, and why.
    pub warnings: Vec<String>,
}

impl State {
    /// Replaces the parts in the folder with about `count` new ones.
    pub fn split(&self, assignment: &Assignment, count: usize, stop: &Stop) -> Result<Vec<PathBuf>> {
        let (folder, parts) = (self.folder.join(PARTS), assignment.deal(count, stop)?);
        self.conclude();
        // First, since a result only counts for nodes that the state has.
        self.write()?;
        fs::create_dir_all(&folder).map_err(Error::file("make the folder", &folder))?;
        let earlier = files(&folder, |name| round_of(name).is_some())?;
        // A new name keeps a late worker of the last round from writing over a result of this one.
        let rounds = earlier.iter().filter_map(|path| round_of(path.file_name()?.to_str()?));
        let round = u64::from(rounds.max().unwrap_or(0)) + 1;
        let digits = parts.len().to_string().len();
        let write = |(number, sites): (usize, std::collections::BTreeMap<_, _>)| {
            let path = folder.join(format!("{round}-{number:0digits$}{PART}"));
            Contents::new(Kind::Part, &self.problem, &self.backend, Vec::from_iter(sites))
                .write(&path)
                .map(|()| path)
        };
        let paths = (1..).zip(parts).map(write).collect::<Result<_>>()?;
        earlier.iter().try_for_each(|path| fs::remove_file(path).map_err(Error::file("remove", path)))?;
        Ok(paths)
    }
}

/// `None` unless the name is one that a split gives, such as `2-017.part`.
fn round_of(name: &str) -> Option<u32> {
    let (round, number) = name.strip_suffix(PART)?.split_once('-')?;
    number.parse::<u32>().and(round.parse()).ok()
}

/// A file beside a part, with another ending.
fn beside(part: &Path, ending: &str) -> PathBuf {
    let is_usual = part.extension().is_some_and(|usual| *usual == PART[1..]);
    let mut name = OsString::from(if is_usual { part.with_extension("") } else { part.to_owned() });
    name.push(ending);
    name.into()
}

impl Query {
    /// Works on a part from [`Solver::split`](crate::Solver::split), and writes its result beside it. Of this query,
    /// only the threads and what stops the work play a role: the part holds its own.
    ///
    /// It carries on from a result that is there, and writes that every few seconds. It also heeds
    /// the better boards of other parts in the same folder.
    pub fn work(self, part: &Path) -> Result<PartOutcome> {
        let ((_, effort), contents) = (self.validate()?, Contents::read(part, Kind::Part)?);
        // This tells the state to leave the result alone until it is final.
        let held = File::open(part).ok().filter(|file| file.try_lock().is_ok());
        let (stop, workers, result) = (effort.stop(), Workers::new(effort.threads), beside(part, RESULT));
        let task =
            |(size, cuts): &(_, SavedCuts)| Task::new(SiteKnowledge::new(contents.query.site(*size)), cuts);
        let tasks = contents
            .sites
            .iter()
            .map(task)
            .collect::<Result<Vec<_>>>()
            .map_err(|error| error.at(part.display()))?;
        let heed = |path: &PathBuf| {
            let earlier = Contents::read(path, Kind::Result)?;
            let sites = earlier.sites.iter().filter(|_| earlier.query == contents.query);
            for (size, cuts) in sites {
                let task = tasks.iter().find(|task| task.knowledge.site.size() == *size);
                task.map(|task| cuts.book(&task.knowledge))
                    .transpose()
                    .map_err(|error| error.at(path.display()))?;
            }
            Ok::<_, Error>(())
        };
        let earlier = result
            .exists()
            .then(|| result.clone())
            .into_iter()
            .chain(files(folder_of(part), |name| name.ends_with(NEWS))?);
        let warnings = earlier
            .filter_map(|path| heed(&path).err())
            .map(|error| format!("{error}; going on without it"))
            .collect();

        let write = |path: &Path, of: fn(&Task) -> Result<SavedCuts>| {
            let sites = tasks
                .iter()
                .map(|task| Ok((task.knowledge.site.size(), of(task)?)))
                .collect::<Result<_>>()?;
            Contents::new(Kind::Result, &contents.query, &contents.backend, sites).write(path)
        };
        let mut saved = Instant::now();
        while !stop.reached()
            && let Some(is_news) =
                tasks.iter().find_map(|task| task.advance(Slice { work: SLICE, workers: &workers }))
        {
            if is_news {
                write(&beside(part, NEWS), Task::news)?;
            }
            if saved.elapsed() >= SAVE_INTERVAL {
                saved = Instant::now();
                write(&result, Task::result)?;
            }
        }
        write(&result, Task::result)?;
        let _ = held.map(|file| file.unlock());
        let (nodes, open_nodes) =
            tasks.iter().map(Task::nodes).fold((0, 0), |sum, nodes| (sum.0 + nodes.0, sum.1 + nodes.1));
        Ok(PartOutcome {
            result,
            nodes,
            open_nodes,
            stopped_by: stop.cause().filter(|_| open_nodes > 0),
            warnings,
        })
    }
}
