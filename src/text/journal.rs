//! A file that grows by whole lines of JSON, and survives a crash.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use serde::Serialize;

use super::{encoding::Decoded, json_lines::Ending};
use crate::base::{Error, Instant, Result, refuse};

/// A sync can take longer than a thousand quick answers.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Locked while it is open. Each line is written at once, so only a power cut can lose it.
#[derive(Debug)]
pub(crate) struct Journal {
    path: PathBuf,
    /// Read it through this handle: on Windows, the lock keeps out every other.
    pub file: File,
    /// What to tell the user if the file system has no locks.
    pub warning: Option<String>,
    /// The file that a plain copy has replaced. Its lock keeps out whoever opened it just before.
    replaced: Option<File>,
    synced: Instant,
    /// After a failed write, a further line would bury the torn one in the middle.
    failure: Option<io::Error>,
}

/// Windows cannot shorten a file through a handle that was opened to append, so we seek to the end instead.
fn for_updating() -> OpenOptions {
    File::options().read(true).write(true).clone()
}

impl Journal {
    /// Creates the file if need be. `None` if another process has it open.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let file = for_updating().create(true).open(path).map_err(Error::file("open", path))?;
        let warning = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => Some(format!(
                "cannot lock {}: {error}; going on, so see to it that no other run writes there",
                path.display()
            )),
        };
        let path = path.to_owned();
        Ok(Some(Self { path, file, warning, replaced: None, synced: Instant::now(), failure: None }))
    }

    /// Every call after a failure fails with the same cause.
    fn attempt(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        if self.failure.is_none() {
            self.failure = self.file.seek(SeekFrom::End(0)).and_then(|_| write(self)).err();
        }
        let copy = |error: &io::Error| io::Error::new(error.kind(), error.to_string());
        self.failure.as_ref().map(copy).map_or(Ok(()), Err).map_err(Error::file("write", &self.path))
    }

    pub fn append(&mut self, record: &impl Serialize) -> Result<()> {
        self.attempt(|journal| write_line(&mut journal.file, record))?;
        if self.synced.elapsed() < SYNC_INTERVAL { Ok(()) } else { self.sync() }
    }

    /// Waits until every line is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        self.attempt(|journal| journal.file.sync_data())?;
        self.synced = Instant::now();
        Ok(())
    }

    /// Makes the file, which was read to this ending, ready for further lines.
    pub fn repair(&mut self, ending: &Ending) -> Result<()> {
        if !ending.is_bare {
            refuse!(
                "only a file with one record on each line can be carried on; remove comments, fences and brackets"
            );
        }
        if !ending.is_verbatim {
            self.attempt(Self::make_plain)?;
        }
        if ending.torn.is_some() {
            self.attempt(|journal| journal.file.set_len(ending.length))?;
        }
        if ending.lacks_line_break {
            self.attempt(|journal| journal.file.write_all(b"\n"))?;
        }
        Ok(())
    }

    /// Replaces the file with its text in plain UTF-8.
    fn make_plain(&mut self) -> io::Result<()> {
        let path = self.path.canonicalize()?;
        let mut copy = tempfile::Builder::new()
            .prefix(".unfinished-")
            .make_in(path.parent().unwrap_or(&path), |name| for_updating().create_new(true).open(name))?;
        copy.as_file().set_permissions(self.file.metadata()?.permissions())?;
        if self.warning.is_none() {
            copy.as_file().try_lock()?;
        }
        self.file.rewind()?;
        let mut text = Decoded::new(&self.file);
        while let piece = text.fill().map_err(io::Error::other)?
            && let length @ 1.. = piece.len()
        {
            copy.write_all(piece.as_bytes())?;
            text.consume(length);
        }
        drop(text);
        copy.as_file().sync_all()?;
        // On Windows, this can replace a file that is open, and `persist` cannot.
        std::fs::rename(copy.path(), &path)?;
        copy.disable_cleanup(true);
        self.replaced = Some(std::mem::replace(&mut self.file, copy.into_file()));
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Closing is not enough: a process that was forked meanwhile would go on holding the lock.
        let _ = self.file.unlock();
    }
}

/// In one write, so that a kill leaves no half line.
pub(crate) fn write_line(out: &mut (impl Write + ?Sized), record: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}
