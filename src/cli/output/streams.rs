//! Input, output and messages.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use returned_knight::{Error, Result, read_text};

use super::draft::Draft;
use crate::cli::{exit, interrupt};

/// Control characters from someone's file must not reach a terminal.
fn safe_line(message: impl Display) -> String {
    message.to_string().replace(char::is_control, "\u{fffd}") + "\n"
}

/// Prints a verdict and returns its exit code, which a closed pipe must not turn into success.
pub fn print_verdict(message: &str, code: u8) -> Result<u8> {
    match io::stdout().write_all(safe_line(message).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(write_failed(error)),
        _ => Ok(code),
    }
}

/// Prints to standard error.
pub fn tell(message: impl Display) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(safe_line(message).as_bytes());
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// A file to read, where none or `-` is standard input.
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    pub fn is_standard_input(&self) -> bool {
        self.0.is_none()
    }

    pub fn name(&self) -> String {
        self.0.map_or("standard input".to_owned(), |path| path.display().to_string())
    }

    pub fn open(&self) -> Result<Box<dyn Read>> {
        let Some(path) = self.0 else {
            if io::stdin().is_terminal() {
                tell("reading standard input; end it with Ctrl-D");
            }
            return Ok(Box::new(io::stdin()));
        };
        let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
        Ok(Box::new(file.map_err(|error| Error::Io(format!("cannot read {}", self.name()), error))?))
    }

    /// Reads it all and parses it; an error names the source.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        interrupt::waiting(|| read_text(self.open()?))
            .and_then(|text| parse(&text))
            .map_err(|error| error.at(self.name()))
    }
}

/// Opened by one of these names, a file to which the shell appends would be replaced or written over.
pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path.as_os_str() == *name)
}

#[derive(clap::Args, Default)]
pub struct OutputOption {
    /// Write to this file, which appears only once it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Standard output, or a draft that replaces the named file at the end.
pub struct Output {
    pub writer: BufWriter<Box<dyn Write>>,
    draft: Option<Draft>,
    pub is_terminal: bool,
}

impl OutputOption {
    /// `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_output(path))
    }

    pub fn open(&self) -> Result<Output> {
        let output = |stream: Box<dyn Write>, draft, is_terminal| Output {
            writer: BufWriter::with_capacity(1 << 16, stream),
            draft,
            is_terminal,
        };
        let Some(path) = self.path() else {
            return Ok(output(Box::new(io::stdout()), None, io::stdout().is_terminal()));
        };
        let open = || {
            // A device or a pipe cannot be replaced.
            if path.exists() && (!path.is_file() || path.starts_with("/dev/fd") || path == "/dev/stderr") {
                return Ok(output(Box::new(File::options().append(true).open(path)?), None, false));
            }
            interrupt::catch_signals();
            let (draft, file) = Draft::new(path)?;
            Ok(output(Box::new(file), Some(draft), false))
        };
        open().map_err(|error| Error::Io(format!("cannot write {}", path.display()), error))
    }
}

pub fn write_failed(error: io::Error) -> Error {
    Error::Io("cannot write the output".to_owned(), error)
}

impl Output {
    pub fn print(&mut self, text: impl Display) -> Result<()> {
        write!(self.writer, "{text}").map_err(write_failed)
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.writer, "{text}").map_err(write_failed)
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.writer, value)
            .map_err(io::Error::from)
            .and_then(|()| self.writer.write_all(b"\n"))
            .map_err(write_failed)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(write_failed)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.draft.map_or(Ok(()), Draft::keep).map_err(write_failed)
    }

    /// As [`finish`](Self::finish), for work that may have been stopped, and returns the exit code. Part of a
    /// stream never takes the file's name, and a single result takes it only if it is free.
    pub fn finish_work(mut self, is_stream: bool, code: u8) -> Result<u8> {
        self.flush()?;
        let must_yield =
            |draft: &mut Draft| if is_stream { code == exit::UNKNOWN } else { draft.has_rival() };
        match self.draft.take_if(|draft| interrupt::stopped().is_some() && must_yield(draft)) {
            Some(draft) => draft.keep_as_part().map(|()| exit::UNKNOWN).map_err(write_failed),
            None => self.finish().map(|()| code),
        }
    }
}
