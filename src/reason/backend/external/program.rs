//! Runs an outside program, without a shell, and never outlives it.

use std::{
    ffi::{OsStr, OsString},
    fmt::Display,
    fs::File,
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::{
    watchdog::Watchdog,
    workspace::{Archive, Workspace},
};
use crate::{
    base::{Error, Instant, Result, Stop, quote},
    problem::Effort,
};

#[derive(Clone)]
pub(crate) struct Program {
    path: PathBuf,
    /// What the user asks to pass on to it.
    pub arguments: Vec<OsString>,
    archive: Option<Arc<Archive>>,
    /// `None` leaves the program its own default.
    pub seed: Option<u64>,
    pub limits_threads: bool,
}

/// Ends the child, and anything that it started, when dropped.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only if the child is gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Program {
    /// With no options.
    pub fn new(path: &Path) -> Self {
        // The program runs in the workspace, where a relative path would mean something else.
        let is_bare_name = path.components().count() == 1;
        let path = if is_bare_name {
            path.to_owned()
        } else {
            std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
        };
        Self { path, arguments: Vec::new(), archive: None, seed: None, limits_threads: false }
    }

    pub fn with_options(path: &Path, effort: &Effort) -> Result<Self> {
        Ok(Self {
            arguments: effort.program_arguments.clone(),
            archive: effort.kept_files.as_deref().map(Archive::open).transpose()?.map(Arc::new),
            seed: effort.solver_seed(),
            limits_threads: effort.limits_threads,
            ..Self::new(path)
        })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn cannot_run(&self, error: impl Display) -> Error {
        Error::Solver(format!(
            "cannot run {}: {error}; install it, or give its full path",
            self.path.display()
        ))
    }

    /// For a program that may never get a turn, in which to show that it is missing.
    pub fn check_exists(&self) -> Result<()> {
        which::which(&self.path).map(drop).map_err(|error| self.cannot_run(error))
    }

    /// A folder for one run. If files are kept, `label` is part of its name.
    pub fn workspace(&self, label: impl Display) -> Result<Workspace> {
        self.archive.as_ref().map_or_else(Workspace::temporary, |archive| archive.workspace(label))
    }

    /// Runs it in the workspace, with its output in the files `stdout` and `stderr` there. The
    /// user's arguments go between our `options` and our `operands`. `None` if it had to be
    /// stopped, or was still running at the `deadline`.
    pub fn run(
        &self,
        workspace: &Workspace,
        options: &[String],
        operands: &[&str],
        stop: &Stop,
        deadline: Option<Instant>,
    ) -> Result<Option<ExitStatus>> {
        let create =
            |name| File::create(workspace.path(name)).map_err(Error::file("write", &workspace.path(name)));
        let mut command = Command::new(&self.path);
        command.args(options).args(&self.arguments).args(operands);
        command
            .current_dir(&workspace.folder)
            .stdin(Stdio::null())
            .stdout(create("stdout")?)
            .stderr(create("stderr")?);
        if self.archive.is_some() {
            let words: Vec<_> = [command.get_program()]
                .into_iter()
                .chain(command.get_args())
                .map(OsStr::to_string_lossy)
                .collect();
            workspace.write("command.json", |out| writeln!(out, "{}", serde_json::to_string(&words)?))?;
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // Windows ends the job when its handle closes, however we die, so it needs no watchdog.
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
        let mut watchdog = Watchdog::start(self.archive.is_none().then_some(&workspace.folder));
        let mut running = Running(command.spawn().map_err(|error| self.cannot_run(error))?);
        watchdog.iter_mut().for_each(|watchdog| watchdog.watch(running.0.id()));
        while !stop.reached() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            if let Some(status) = running.0.try_wait().map_err(|error| self.cannot_run(error))? {
                return Ok(Some(status));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(None)
    }

    /// An error that names the program, how it ended, and its complaint or its last line.
    pub fn fault(&self, workspace: &Workspace, status: ExitStatus, what: &str) -> Error {
        // HiGHS prints its banner after a complaint about its arguments.
        let is_complaint =
            |line: &&str| ["ERROR", "not expected", "not exist"].iter().any(|word| line.contains(word));
        let telling_line = |name| {
            let text = workspace.read(name).ok()?;
            Some(quote(
                text.lines()
                    .find(is_complaint)
                    .or_else(|| text.lines().rfind(|line| !line.trim().is_empty()))?,
            ))
        };
        let words = telling_line("stderr")
            .or_else(|| telling_line("stdout"))
            .map_or(String::new(), |line| format!("; it printed {line}"));
        Error::Solver(format!("{} {what} ({status}){words}", self.name()))
    }
}
