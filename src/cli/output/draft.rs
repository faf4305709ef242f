//! The file that becomes the output once it is whole. A command has one at most.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::NamedTempFile;

type Slot = Option<(NamedTempFile, PathBuf)>;

/// Here, so that the thread that handles signals can reach it.
static CURRENT: Mutex<Slot> = Mutex::new(None);

fn current() -> MutexGuard<'static, Slot> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it removes the file.
pub struct Draft(());

impl Draft {
    /// Returns it with the handle to write to.
    pub fn new(path: &Path) -> io::Result<(Self, File)> {
        // A link must keep pointing where it did.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut slot = current();
        let draft = tempfile::Builder::new()
            .prefix(".unfinished-")
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        let file = draft.as_file().try_clone()?;
        if let Ok(older) = path.metadata() {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(older.permissions());
        }
        *slot = Some((draft, path));
        Ok((Self(()), file))
    }

    /// Whether it would replace a file.
    pub fn has_rival(&self) -> bool {
        current().as_ref().is_some_and(|(_, path)| path.exists())
    }

    pub fn keep(self) -> io::Result<()> {
        current().take().map_or(Ok(()), |(draft, path)| persist(draft, &path))
    }

    /// Keeps it beside the file that it was meant to be, unless it is empty.
    pub fn keep_as_part(self) -> io::Result<()> {
        set_aside(&mut current())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        current().take();
    }
}

fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

fn set_aside(slot: &mut Slot) -> io::Result<()> {
    let Some((draft, path)) = slot.take() else { return Ok(()) };
    if draft.as_file().metadata()?.len() == 0 {
        return Ok(());
    }
    let named = |number: u64| {
        path.with_added_extension(if number == 1 {
            "partial".to_owned()
        } else {
            format!("partial-{number}")
        })
    };
    let part =
        (1..).map(named).find(|name| name.symlink_metadata().is_err()).expect("the numbers are endless");
    persist(draft, &part)?;
    let name = part.file_name().unwrap_or_default();
    // There is nowhere left to report a failure.
    let _ =
        writeln!(io::stderr(), "the output is incomplete, so it is in {name:?}; any older file is as it was");
    Ok(())
}

/// Before an abrupt exit. The lock is never given back, so the part cannot be taken for the whole.
pub fn salvage() {
    let mut slot = current();
    // The draft is removed if it cannot be kept.
    let _ = set_aside(&mut slot);
    std::mem::forget(slot);
}
