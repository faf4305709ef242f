//! A state's folder: opening it, and taking in the results that are there.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    contents::{Contents, Kind, folder_of},
    kept::State,
    part::{NEWS, RESULT, is_in_work},
};
use crate::{
    base::{Error, Result, refuse},
    problem::{Backend, Effort, Problem, Query},
    text::{Draft, Journal, files},
};

const FILE: &str = "state.json.gz";
const LOCK: &str = "state.lock";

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
            refuse!(
                "{} is the state of the back end {backend}, whose work cannot be split",
                folder.display()
            );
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
        let path = folder.join(FILE);
        let mut state = Self::new(path.clone(), Kind::State, problem.clone(), backend_name(effort));
        (state.warnings, state.guard) = (Vec::from_iter(held.warning.clone()), Some(held));
        let is_new = !path.try_exists().map_err(Error::file("read", &path))?;
        if !is_new {
            let contents = Contents::read(&path, Kind::State)?;
            if contents.has_lost_nodes() {
                state.warnings.push(format!(
                    "this release cannot use the open nodes in {}; its boards and facts are kept",
                    folder.display()
                ));
            }
            state.absorb(contents).map_err(|error| error.at(path.display()))?;
        }
        let spent = state.take_in_results()?;
        if is_new || !spent.is_empty() {
            state.write()?;
        }
        for path in spent.into_iter().chain(files(folder, Draft::is_leftover)?) {
            // One that stays is only read again, which changes nothing.
            let _ = fs::remove_file(path);
        }
        Ok(state)
    }

    pub(super) fn parts_folder(&self) -> PathBuf {
        folder_of(&self.file).join("parts")
    }

    /// Returns the files that are no longer needed once the state is saved.
    fn take_in_results(&mut self) -> Result<Vec<PathBuf>> {
        let mut paths = files(&self.parts_folder(), |name| name.ends_with(RESULT) || name.ends_with(NEWS))?;
        // A final result could no longer close the nodes that an earlier one had replaced.
        paths.retain(|path| !is_in_work(path));
        paths.retain(|path| {
            let fault = self.absorb_result(path).err();
            let warning =
                fault.map(|error| format!("{error}; it counts for nothing, and its work stays open"));
            warning.map(|warning| self.warnings.push(warning)).is_none()
        });
        self.conclude();
        Ok(paths)
    }
}
