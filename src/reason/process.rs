//! Runs an outside program, without a shell, and never outlives it.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use crate::{
    base::{Error, Result, Stop, quote},
    text::read_text,
};

#[derive(Clone)]
pub(crate) struct Program(PathBuf);

/// A folder for one run's files, removed when dropped.
pub(crate) struct Workspace(TempDir);

/// Ends the child, and anything that it started, when dropped.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only if the child is gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Workspace {
    pub fn new() -> Result<Self> {
        TempDir::with_prefix("returned-knight-")
            .map(Self)
            .map_err(Error::file("make a folder in", &std::env::temp_dir()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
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

impl Program {
    pub fn new(path: &Path) -> Self {
        // The program runs in the workspace, where a relative path would mean something else.
        let is_bare_name = path.components().count() == 1;
        Self(if is_bare_name {
            path.to_owned()
        } else {
            std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
        })
    }

    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Runs it in the workspace, with its output in the files `stdout` and `stderr` there.
    /// `None` if it had to be stopped.
    pub fn run(&self, workspace: &Workspace, arguments: &[&str], stop: &Stop) -> Result<Option<ExitStatus>> {
        let create =
            |name| File::create(workspace.path(name)).map_err(Error::file("write", &workspace.path(name)));
        let mut command = Command::new(&self.0);
        command
            .args(arguments)
            .current_dir(workspace.0.path())
            .stdin(Stdio::null())
            .stdout(create("stdout")?)
            .stderr(create("stderr")?);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        let cannot_run = |error| {
            Error::Solver(format!(
                "cannot run {}: {error}; install it, or give its full path",
                self.0.display()
            ))
        };
        let mut running = Running(command.spawn().map_err(cannot_run)?);
        while !stop.reached() {
            if let Some(status) = running.0.try_wait().map_err(cannot_run)? {
                return Ok(Some(status));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(None)
    }

    /// An error that names the program, how it ended, and its last words.
    pub fn fault(&self, workspace: &Workspace, status: ExitStatus, what: &str) -> Error {
        let last_line =
            |name| Some(quote(workspace.read(name).ok()?.lines().rfind(|line| !line.trim().is_empty())?));
        let words = last_line("stderr")
            .or_else(|| last_line("stdout"))
            .map_or(String::new(), |line| format!("; its last line was {line}"));
        Error::Solver(format!("{} {what} ({status}){words}", self.name()))
    }
}
