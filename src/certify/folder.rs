//! A certificate's folder, in which every file appears whole and every proof is then listed.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use crate::{
    base::{CERTIFICATE_FORMAT, Error, Result, lock, refuse},
    check::{Contents, GZIP, INDEX, PROOFS, Proof, Shelf, read_index, read_proofs},
    text::{Draft, Journal, files},
};

/// Locked while it is open.
#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    is_compressed: bool,
    journal: Mutex<Journal>,
    pub shelf: Mutex<Shelf>,
}

pub(super) fn in_use(folder: &Path) -> Error {
    Error::Input(format!("{} already exists; remove it or choose another folder", folder.display()))
}

/// What an earlier run left to be carried on, if anything. Refuses a folder with anything else.
pub(super) fn earlier_work(folder: &Path) -> Result<Option<Contents>> {
    let journal = folder.join(PROOFS);
    if folder.join(INDEX).exists() && journal.exists() {
        let contents = Contents::read(folder, &read_index(folder)?);
        return contents.map(Some).map_err(|error| error.at(folder.display()));
    }
    // A run that was killed before it wrote its index leaves only empty lists and drafts.
    let is_ours = |path: &PathBuf| {
        let is_empty_list = path.extension().is_some_and(|ending| ending == "jsonl")
            && fs::metadata(path).is_ok_and(|file| file.len() == 0);
        journal.exists() && is_empty_list
    };
    if files(folder, |name| !Draft::is_leftover(name)).is_ok_and(|paths| paths.iter().all(is_ours)) {
        return Ok(None);
    }
    Err(in_use(folder))
}

impl Folder {
    /// Makes it if need be. [`earlier_work`] must have accepted it.
    pub fn open(path: &Path, is_compressed: bool) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::file("make", path))?;
        let Some(mut journal) = Journal::open(&path.join(PROOFS))? else {
            refuse!("another process is writing {}; give each its own folder", path.display())
        };
        let (shelf, ending) = read_proofs(path, &journal.file).map_err(|error| error.at(path.display()))?;
        journal.repair(&ending).map_err(|error| error.at(path.join(PROOFS).display()))?;
        files(path, Draft::is_leftover)?
            .iter()
            .try_for_each(fs::remove_file)
            .map_err(Error::file("tidy", path))?;
        Ok(Self {
            path: path.to_owned(),
            is_compressed,
            journal: Mutex::new(journal),
            shelf: Mutex::new(shelf),
        })
    }

    /// That the file system has no locks, if so.
    pub fn warning(&self) -> Option<String> {
        lock(&self.journal).warning.clone()
    }

    pub fn failed(&self) -> impl Fn(io::Error) -> Error {
        Error::file("write in", &self.path)
    }

    fn place(&self, draft: Draft, name: &str) -> Result<()> {
        draft.place(&self.path.join(name)).map_err(self.failed())
    }

    /// Writes or replaces an index or a list.
    pub fn save(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.place(
            Draft::write(&self.path, false, self.failed(), |out| content(out).map_err(self.failed()))?.0,
            name,
        )
    }

    /// Writes a refutation, to be kept once its statement is known.
    pub fn draft<T>(&self, content: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<(Draft, T)> {
        Draft::write(&self.path, self.is_compressed, self.failed(), content)
    }

    pub fn keep(
        &self,
        proof: Proof,
        statement: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        refutation: Draft,
    ) -> Result<()> {
        let (statement, ()) = self.draft(|out| statement(out).map_err(self.failed()))?;
        for (draft, name) in [statement, refutation].into_iter().zip(proof.file_names(CERTIFICATE_FORMAT)) {
            self.place(draft, &(name + if self.is_compressed { GZIP } else { "" }))?;
        }
        let mut journal = lock(&self.journal);
        journal.append(&proof).and_then(|()| journal.sync())?;
        lock(&self.shelf).add(proof);
        Ok(())
    }

    /// Removes the list of proofs, so that no later run takes the folder up again.
    pub fn seal(self) -> Result<()> {
        fs::remove_file(self.path.join(PROOFS)).map_err(self.failed())
    }
}
