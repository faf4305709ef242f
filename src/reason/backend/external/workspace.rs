//! The folder in which an outside program runs.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use tempfile::TempDir;

use crate::{
    base::{Error, Result},
    text::read_text,
};

/// A folder for one run's files.
pub(crate) struct Workspace {
    pub folder: PathBuf,
    /// Removes the folder when dropped.
    _guard: Option<TempDir>,
}

/// The user's folder, in which each run gets a workspace that stays.
pub(crate) struct Archive {
    folder: PathBuf,
    last_number: AtomicU64,
}

impl Archive {
    /// Makes the folder if need be. Numbers go on from those that it holds.
    pub fn open(folder: &Path) -> Result<Self> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.split('-').next()?.parse::<u32>().ok();
        let last = entries.map_err(Error::file("keep files in", folder))?.flatten().filter_map(number).max();
        Ok(Self { folder: folder.to_owned(), last_number: AtomicU64::new(last.unwrap_or(0).into()) })
    }

    pub fn workspace(&self, label: impl Display) -> Result<Workspace> {
        loop {
            let folder =
                self.folder.join(format!("{:04}-{label}", self.last_number.fetch_add(1, Relaxed) + 1));
            match fs::create_dir(&folder) {
                Ok(()) => return Ok(Workspace { folder, _guard: None }),
                // Another process has taken it.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::file("make", &folder)(error)),
            }
        }
    }
}

impl Workspace {
    pub fn temporary() -> Result<Self> {
        TempDir::with_prefix("returned-knight-")
            .map(|guard| Self { folder: guard.path().to_owned(), _guard: Some(guard) })
            .map_err(Error::file("make a folder in", &std::env::temp_dir()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.path(name);
        let written = File::create(&path)
            .map(BufWriter::new)
            .and_then(|mut out| content(&mut out).and_then(|()| out.flush()));
        written.map_err(Error::file("write", &path))
    }

    /// Empty if the program did not write the file.
    pub fn read(&self, name: &str) -> Result<String> {
        File::open(self.path(name)).map_or(Ok(String::new()), read_text)
    }
}
