//! A certificate's folder, in which every file appears whole and every proof is then listed.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use flate2::{Compression, write::GzEncoder};
use tempfile::NamedTempFile;

use crate::{
    base::{CERTIFICATE_FORMAT, Error, Result, lock, refuse},
    check::{Contents, GZIP, INDEX, PROOFS, Proof, Shelf, read_index, read_proofs},
    text::Journal,
};

/// Leftovers with this prefix are deleted, so no other draft may have it.
const DRAFT: &str = ".unfinished-part-";
/// The usual level takes over twice as long, to save a tenth.
const COMPRESSION: Compression = Compression::new(3);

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

fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT.as_bytes()))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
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
        journal.exists() && (is_empty_list || is_draft(path))
    };
    if !folder.exists() || entries(folder).is_ok_and(|paths| paths.iter().all(is_ours)) {
        return Ok(None);
    }
    Err(in_use(folder))
}

/// A file that is not in its place yet.
pub(super) struct Draft(NamedTempFile);

impl Folder {
    /// Makes it if need be. [`earlier_work`] must have accepted it.
    pub fn open(path: &Path, is_compressed: bool) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::file("make", path))?;
        let Some(mut journal) = Journal::open(&path.join(PROOFS))? else {
            refuse!("another process is writing {}; give each its own folder", path.display())
        };
        let (shelf, ending) = read_proofs(path, &journal.file).map_err(|error| error.at(path.display()))?;
        journal.repair(&ending).map_err(|error| error.at(path.join(PROOFS).display()))?;
        let drafts = entries(path)
            .and_then(|paths| paths.iter().filter(|path| is_draft(path)).try_for_each(fs::remove_file));
        drafts.map_err(Error::file("tidy", path))?;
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

    fn write<T>(
        &self,
        is_compressed: bool,
        content: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<(Draft, T)> {
        let draft = tempfile::Builder::new().prefix(DRAFT).make_in(&self.path, |name| File::create_new(name));
        let draft = draft.map_err(self.failed())?;
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            let result = content(&mut out)?;
            out.flush().map(|()| result).map_err(self.failed())
        };
        let result = if is_compressed {
            let mut out = GzEncoder::new(draft.as_file(), COMPRESSION);
            fill(&mut out).and_then(|result| out.finish().map(|_| result).map_err(self.failed()))?
        } else {
            fill(&mut draft.as_file())?
        };
        draft.as_file().sync_all().map_err(self.failed())?;
        Ok((Draft(draft), result))
    }

    fn place(&self, Draft(draft): Draft, name: &str) -> Result<()> {
        draft.persist(self.path.join(name)).map(drop).map_err(|error| self.failed()(error.error))
    }

    /// Writes or replaces an index or a list.
    pub fn save(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.place(self.write(false, |out| content(out).map_err(self.failed()))?.0, name)
    }

    /// Writes a refutation, to be kept once its statement is known.
    pub fn draft<T>(&self, content: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<(Draft, T)> {
        self.write(self.is_compressed, content)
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
