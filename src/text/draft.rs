//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use tempfile::NamedTempFile;

use crate::base::{Error, Result};

/// Leftovers with this prefix are deleted, so no other file may have it.
const PREFIX: &str = ".unfinished-part-";
/// The usual level takes over twice as long, to save a tenth.
const COMPRESSION: Compression = Compression::new(3);

/// A file that is on the disk, but not in its place yet.
pub(crate) struct Draft(NamedTempFile);

impl Draft {
    pub fn write<T>(
        folder: &Path,
        is_compressed: bool,
        failed: impl Fn(io::Error) -> Error,
        content: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<(Self, T)> {
        let draft = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |name| File::create_new(name));
        let draft = draft.map_err(&failed)?;
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            let result = content(&mut out)?;
            out.flush().map(|()| result).map_err(&failed)
        };
        let result = if is_compressed {
            let mut out = GzEncoder::new(draft.as_file(), COMPRESSION);
            fill(&mut out).and_then(|result| out.finish().map(|_| result).map_err(&failed))?
        } else {
            fill(&mut draft.as_file())?
        };
        draft.as_file().sync_all().map_err(&failed)?;
        Ok((Self(draft), result))
    }

    pub fn place(self, path: &Path) -> io::Result<()> {
        Ok(self.0.persist(path).map(drop)?)
    }

    /// Whether a killed run has left a file of this name.
    pub fn is_leftover(name: &str) -> bool {
        name.starts_with(PREFIX)
    }
}

/// The files of a folder whose names are `wanted`, in order. A folder that is not there has none.
pub(crate) fn files(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths = if folder.exists() { list().map_err(Error::file("read", folder))? } else { Vec::new() };
    paths.retain(|path| is_wanted(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort_unstable();
    Ok(paths)
}
