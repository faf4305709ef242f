//! The work that a run keeps, and when it is saved.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    contents::{Contents, Kind},
    memory::Memory,
};
use crate::{
    base::{Instant, Result, lock, refuse},
    problem::Problem,
    reason::{SavedCuts, SiteCache},
    text::Journal,
};

/// What a kill can lose.
pub(super) const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// A large state is saved less often, so that saving takes at most one part in so many of the time.
const WORK_PER_SAVE: u32 = 10;

/// That of a folder, or that of a part with whole targets.
pub(crate) struct State {
    pub(super) file: PathBuf,
    kind: Kind,
    pub problem: Arc<Problem>,
    pub(super) backend: String,
    pub sites: Arc<SiteCache>,
    memory: Mutex<Memory>,
    has_changed: AtomicBool,
    /// Held while saving.
    next_save: Mutex<Instant>,
    /// What the user should know of how it was found.
    pub warnings: Vec<String>,
    /// Keeps other runs out of the folder.
    pub(super) guard: Option<Journal>,
}

impl State {
    /// An empty one, to be saved in `file`.
    pub(super) fn new(file: PathBuf, kind: Kind, problem: Arc<Problem>, backend: String) -> Self {
        Self {
            file,
            kind,
            problem,
            backend,
            sites: Arc::new(SiteCache::kept()),
            memory: Mutex::default(),
            has_changed: AtomicBool::new(false),
            next_save: Mutex::new(Instant::now() + SAVE_INTERVAL),
            warnings: Vec::new(),
            guard: None,
        }
    }

    /// Adds what a file has. If that fails halfway, what was added is still true.
    pub(super) fn absorb(&self, contents: Contents) -> Result<()> {
        let Contents { query, backend, targets, facts, sites, plane, .. } = contents;
        if query != *self.problem {
            refuse!("this is for another query, {query}, and not for {}", self.problem);
        }
        if backend != self.backend {
            refuse!("this is for the back end {backend}, and not for {}", self.backend);
        }
        lock(&self.memory).absorb(&query, targets, facts)?;
        plane.map(|plane| self.sites.absorb_plane(&query.rules.piece, plane)).transpose()?;
        sites.iter().try_for_each(|(size, cuts)| cuts.absorb(&self.sites.get(&query, *size)))
    }

    pub(super) fn absorb_result(&self, path: &Path) -> Result<()> {
        self.absorb(Contents::read(path, Kind::Result)?).map_err(|error| error.at(path.display()))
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

    pub(super) fn contents(&self) -> Contents {
        let sites = self.sites.all().into_iter().filter_map(|knowledge| {
            let size = knowledge.site.size();
            Some((
                size,
                SavedCuts::of(&knowledge, |pair, walls| lock(&self.memory).wants(size, pair, walls))?,
            ))
        });
        let mut contents = Contents::new(self.kind, &self.problem, &self.backend, sites.collect());
        (contents.targets, contents.facts) = lock(&self.memory).saved();
        contents.plane = self.sites.saved_plane();
        contents
    }

    pub(super) fn write(&self) -> Result<()> {
        self.contents().write(&self.file)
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
