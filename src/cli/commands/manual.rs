//! `completions` and `man`.

use std::path::PathBuf;

use returned_knight::{Error, Result};

use crate::cli::{
    exit,
    output::{OutputOption, write_failed},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  returned-knight completions bash > ~/.local/share/bash-completion/completions/returned-knight")]
pub struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<u8> {
        // clap_complete panics on a failed write, so it writes to memory.
        let (mut script, mut output) = (Vec::new(), OutputOption::default().open()?);
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        output.print(String::from_utf8_lossy(&script))?;
        output.finish().map(|()| exit::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight man | man -l -
  returned-knight man ~/.local/share/man/man1")]
pub struct Man {
    /// Write a page for every command into this folder
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self, command: clap::Command) -> Result<u8> {
        let mut output = OutputOption::default().open()?;
        match self.folder {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder))
                .map_err(|error| Error::Io(format!("cannot write to {}", folder.display()), error)),
            None => clap_mangen::Man::new(command).render(&mut output.writer).map_err(write_failed),
        }?;
        output.finish().map(|()| exit::SUCCESS)
    }
}
