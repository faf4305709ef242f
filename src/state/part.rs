//! A part while it is worked on, and the files beside it.

use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    contents::{Contents, Kind, folder_of},
    kept::{SAVE_INTERVAL, State},
};
use crate::{
    base::{Error, Instant, Result, Stop, StopCause, Workers},
    reason::{SavedCuts, SiteKnowledge, Slice, Task},
    text::files,
    value::Target,
};

/// The endings of a part, of its result, and of a result that only says how the goals have narrowed.
pub(super) const PART: &str = ".part";
pub(super) const RESULT: &str = ".result";
pub(super) const NEWS: &str = ".news";

/// What came of the [work](crate::Query::work) on a part, which has either nodes or whole targets.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PartOutcome {
    /// Where the result is.
    pub result: PathBuf,
    /// Of the part's nodes and their descendants, those that have been visited, in this call and in earlier ones.
    pub nodes: u64,
    /// Those that are still open. The next split deals them out again.
    pub open_nodes: usize,
    /// The whole targets that it has.
    pub targets: usize,
    /// Those that are unsettled, for want of time or since the next split is to divide their proofs.
    pub open_targets: usize,
    /// What ended the work, if any is left.
    pub stopped_by: Option<StopCause>,
    /// The files beside the part that could not be used, and why.
    pub warnings: Vec<String>,
}

/// Locked while it is open, where the file system has locks. That tells the state to leave its result alone until that is final.
pub(crate) struct Part {
    path: PathBuf,
    contents: Contents,
    held: Option<File>,
}

/// Whether a worker holds the part of this result.
pub(super) fn is_in_work(result: &Path) -> bool {
    let part = File::open(result.with_extension(&PART[1..]));
    part.is_ok_and(|part| matches!(part.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl Part {
    pub fn open(path: &Path) -> Result<Self> {
        let contents = Contents::read(path, Kind::Part)?;
        Ok(Self {
            path: path.to_owned(),
            contents,
            held: File::open(path).ok().filter(|file| file.try_lock().is_ok()),
        })
    }

    /// None if it has nodes.
    pub fn targets(&self) -> Vec<Target> {
        self.contents.targets.iter().map(|saved| saved.target).collect()
    }

    fn beside(&self, ending: &str) -> PathBuf {
        let is_usual = self.path.extension().is_some_and(|usual| *usual == PART[1..]);
        let mut name =
            OsString::from(if is_usual { self.path.with_extension("") } else { self.path.clone() });
        name.push(ending);
        name.into()
    }

    /// The outcome before any work, once the earlier result and the `news` have been heeded.
    fn resume(&self, news: Vec<PathBuf>, heed: impl Fn(&Path) -> Result<()>) -> PartOutcome {
        let result = self.beside(RESULT);
        let faults = Some(&result)
            .filter(|result| result.exists())
            .into_iter()
            .chain(&news)
            .filter_map(|path| heed(path).err());
        let warnings = faults.map(|error| format!("{error}; going on without it")).collect();
        PartOutcome { result, warnings, targets: self.contents.targets.len(), ..PartOutcome::default() }
    }

    /// Its whole targets, as a state that is saved as its result.
    pub fn as_state(&self) -> Result<(State, PartOutcome)> {
        let Contents { query, backend, .. } = &self.contents;
        let state = State::new(self.beside(RESULT), Kind::Result, Arc::new(query.clone()), backend.clone());
        state.absorb(self.contents.clone()).map_err(|error| error.at(self.path.display()))?;
        let outcome = self.resume(Vec::new(), |path| state.absorb_result(path));
        Ok((state, outcome))
    }

    pub fn work_on_nodes(&self, threads: usize, stop: &Stop) -> Result<PartOutcome> {
        let task = |(size, cuts): &(_, SavedCuts)| {
            Task::new(SiteKnowledge::new(self.contents.query.site(*size)), cuts)
        };
        let tasks = self.contents.sites.iter().map(task).collect::<Result<Vec<_>>>();
        let tasks = tasks.map_err(|error| error.at(self.path.display()))?;
        let news = files(folder_of(&self.path), |name| name.ends_with(NEWS))?;
        let mut outcome = self.resume(news, |path| self.heed(&tasks, path));
        let (workers, mut saved) = (Workers::new(threads), Instant::now());
        let slice = Slice { work: Slice::LARGEST, workers: &workers };
        while !stop.reached()
            && let Some(is_news) = tasks.iter().find_map(|task| task.advance(slice))
        {
            if is_news {
                self.write(NEWS, &tasks, Task::news)?;
            }
            if saved.elapsed() >= SAVE_INTERVAL {
                saved = Instant::now();
                self.write(RESULT, &tasks, Task::result)?;
            }
        }
        self.write(RESULT, &tasks, Task::result)?;
        for (done, open) in tasks.iter().map(Task::nodes) {
            outcome.nodes += done;
            outcome.open_nodes += open;
        }
        outcome.stopped_by = stop.cause().filter(|_| outcome.open_nodes > 0);
        Ok(outcome)
    }

    fn heed(&self, tasks: &[Task], result: &Path) -> Result<()> {
        let earlier = Contents::read(result, Kind::Result)?;
        for (size, cuts) in earlier.sites.iter().filter(|_| earlier.query == self.contents.query) {
            let mut tasks = tasks.iter().filter(|task| task.knowledge.site.size() == *size);
            tasks
                .try_for_each(|task| cuts.absorb(&task.knowledge))
                .map_err(|error: Error| error.at(result.display()))?;
        }
        Ok(())
    }

    fn write(&self, ending: &str, tasks: &[Task], of: fn(&Task) -> SavedCuts) -> Result<()> {
        let sites = tasks.iter().map(|task| (task.knowledge.site.size(), of(task))).collect();
        Contents::new(Kind::Result, &self.contents.query, &self.contents.backend, sites)
            .write(&self.beside(ending))
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        // Closing is not enough: a process that was forked meanwhile would go on holding the lock.
        let _ = self.held.take().map(|file| file.unlock());
    }
}
