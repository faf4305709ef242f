//! A state's folder: opening it, taking in the results that are there, and saving.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{
    contents::{Contents, DRAFT, Kind, files},
    memory::Memory,
};
use crate::{
    base::{Error, Result, lock, refuse},
    problem::{Backend, Effort, Problem, Query},
    reason::{SavedCuts, SiteCache},
    text::Journal,
};

const FILE: &str = "state.json.gz";
const LOCK: &str = "state.lock";
pub(super) const PARTS: &str = "parts";
/// The endings of a part, of its result, and of a result that only says how the goals have narrowed.
pub(super) const PART: &str = ".part";
pub(super) const RESULT: &str = ".result";
pub(super) const NEWS: &str = ".news";

/// What a kill can lose.
pub(super) const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// A large state is saved less often, so that saving takes at most one part in so many of the time.
const WORK_PER_SAVE: u32 = 10;

/// Locked while it is open.
pub(crate) struct State {
    pub(super) folder: PathBuf,
    pub(super) problem: Arc<Problem>,
    pub(super) backend: String,
    pub sites: Arc<SiteCache>,
    memory: Mutex<Memory>,
    has_changed: AtomicBool,
    /// Held while saving.
    next_save: Mutex<Instant>,
    /// What the user should know of how it was found.
    pub warnings: Vec<String>,
    _lock: Journal,
}

/// A worker holds a lock on its part, where the file system has locks.
fn is_in_work(part: &Path) -> bool {
    File::open(part).is_ok_and(|part| matches!(part.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The engine that gives the facts.
fn backend_name(effort: &Effort) -> String {
    match (effort.backend, &effort.program) {
        (Some(Backend::Auto), _) | (_, None) => effort.backend.unwrap_or_default().to_string(),
        (_, Some(program)) => program.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

impl Query {
    /// The query that a folder was made for by [`state`](Self::state), with that folder as its state. What
    /// does not decide the right answer, such as the threads, stays as it is in `self`.
    pub fn of_state(self, folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if !path.exists() {
            refuse!("{} holds no state; solving with that state makes one", folder.display());
        }
        let Contents { query, backend, .. } = Contents::read(&path, Kind::State)?;
        if backend != Backend::Auto.to_string() {
            refuse!("{} is the state of the back end {backend}, which keeps no open nodes", folder.display());
        }
        Ok(self.on(&query).state(folder))
    }
}

impl State {
    /// Makes the folder if need be, and takes in the results of its parts.
    pub fn open(folder: &Path, problem: &Arc<Problem>, effort: &Effort) -> Result<Self> {
        fs::create_dir_all(folder).map_err(Error::file("make the folder", folder))?;
        let Some(held) = Journal::open(&folder.join(LOCK))? else {
            refuse!("another run is using the state {}; wait for it, or give each its own", folder.display())
        };
        let mut state = Self {
            folder: folder.to_owned(),
            problem: problem.clone(),
            backend: backend_name(effort),
            sites: Arc::new(SiteCache::kept()),
            memory: Mutex::default(),
            has_changed: AtomicBool::new(false),
            next_save: Mutex::new(Instant::now() + SAVE_INTERVAL),
            warnings: Vec::from_iter(held.warning.clone()),
            _lock: held,
        };
        let path = folder.join(FILE);
        let is_new = !path.try_exists().map_err(Error::file("read", &path))?;
        if !is_new {
            let contents = Contents::read(&path, Kind::State)?;
            state.restore(contents).map_err(|error| error.at(path.display()))?;
        }
        let spent = state.take_in_results()?;
        if is_new || !spent.is_empty() {
            state.write()?;
        }
        for path in spent.into_iter().chain(files(folder, |name| name.starts_with(DRAFT))?) {
            // One that stays is only read again, which changes nothing.
            let _ = fs::remove_file(path);
        }
        Ok(state)
    }

    fn check_query(&self, contents: &Contents) -> Result<()> {
        let Contents { query, backend, .. } = contents;
        if *query != *self.problem {
            refuse!("this is for another query, {query}, and not for {}", self.problem);
        }
        if *backend != self.backend {
            refuse!("this is for the back end {backend}, and not for {}", self.backend);
        }
        Ok(())
    }

    fn restore(&mut self, contents: Contents) -> Result<()> {
        self.check_query(&contents)?;
        if contents.has_lost_nodes() {
            self.warnings.push(format!(
                "this release cannot use the open nodes in {}; its boards and facts are kept",
                self.folder.display()
            ));
        }
        self.memory = Mutex::new(Memory::restore(&self.problem, contents.targets, contents.facts)?);
        contents.sites.iter().try_for_each(|(size, cuts)| cuts.restore(&self.sites.get(&self.problem, *size)))
    }

    /// Returns the files that are no longer needed once the state is saved.
    fn take_in_results(&mut self) -> Result<Vec<PathBuf>> {
        let mut spent = Vec::new();
        for path in files(&self.folder.join(PARTS), |name| name.ends_with(RESULT) || name.ends_with(NEWS))? {
            // Its final result could no longer close the nodes that this one would replace.
            if is_in_work(&path.with_extension(&PART[1..])) {
                continue;
            }
            let book = |result: Contents| {
                self.check_query(&result)?;
                result
                    .sites
                    .iter()
                    .try_for_each(|(size, cuts)| cuts.book(&self.sites.get(&self.problem, *size)))
            };
            match Contents::read(&path, Kind::Result)
                .and_then(|result| book(result).map_err(|error| error.at(path.display())))
            {
                Ok(()) => spent.push(path),
                Err(error) => {
                    self.warnings.push(format!("{error}; it counts for nothing, and its nodes stay open"))
                }
            }
        }
        self.conclude();
        Ok(spent)
    }

    /// Draws what follows from the searches that have no node left.
    pub(super) fn conclude(&self) {
        self.sites.all().iter().for_each(|knowledge| SavedCuts::conclude(knowledge));
    }

    /// The boards and facts. Whoever asks for them is about to work, so the state counts as changed.
    pub fn memory(&self) -> MutexGuard<'_, Memory> {
        self.has_changed.store(true, Relaxed);
        lock(&self.memory)
    }

    pub(super) fn write(&self) -> Result<()> {
        let sites = self.sites.all().into_iter().filter_map(|knowledge| {
            let size = knowledge.site.size();
            Some((
                size,
                SavedCuts::of(&knowledge, |pair, walls| lock(&self.memory).wants(size, pair, walls))?,
            ))
        });
        let mut contents = Contents::new(Kind::State, &self.problem, &self.backend, sites.collect());
        (contents.targets, contents.facts) = lock(&self.memory).saved();
        contents.write(&self.folder.join(FILE))
    }

    fn save_holding(&self, next_save: &mut Instant) -> Result<()> {
        let began = Instant::now();
        if self.has_changed.swap(false, Relaxed) {
            self.write().inspect_err(|_| self.has_changed.store(true, Relaxed))?;
        }
        *next_save = began + SAVE_INTERVAL.max(began.elapsed() * WORK_PER_SAVE);
        Ok(())
    }

    /// Saves what has changed.
    pub fn save(&self) -> Result<()> {
        self.save_holding(&mut lock(&self.next_save))
    }

    /// The same, if that is due and no other thread is at it.
    pub fn save_if_due(&self) -> Result<()> {
        match self.next_save.try_lock() {
            Ok(mut next_save) if Instant::now() >= *next_save => self.save_holding(&mut next_save),
            _ => Ok(()),
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // Whoever wants to hear of a failure has saved before. After a panic, a lock may be poisoned.
        if !std::thread::panicking() {
            let _ = self.save();
        }
    }
}
