//! The command line: one file for each command, and all printing.

mod commands;
mod exit;
mod interrupt;
mod options;
mod output;

use std::{ffi::OsString, io::ErrorKind};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::{
    analyze, atlas, check, eval, export, judges, manual, parts, prove, report, simulate, solve, spectrum,
    validate, verify,
};
use options::slips;
use output::tell;
use returned_knight::{Error, Result, Target};

/// The wheel compiles this folder too, in a package of another name.
const NAME: &str = "returned-knight";

/// Boards on which a random knight's expected return time is a given fraction.
#[derive(Parser)]
#[command(
    name = NAME,
    version,
    max_term_width = 100,
    after_help = "Examples:
  returned-knight solve 22/3
  returned-knight solve 100 --board 8x8 --minimize obstacles
  returned-knight solve 22/3 | returned-knight eval

Exit codes: 0 done, 1 impossible or rejected, 2 bad input, 3 undecided, 4 a fault."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a board, or a best one, or prove that there is none
    Solve(solve::Arguments),
    /// The exact expected return time of a board, or of each of a stream
    Eval(eval::Arguments),
    /// Judge someone's answer by the contest's rules
    Check(check::Arguments),
    /// Check the input of a contest's test, to the byte
    Validate(validate::Arguments),
    /// Every value that a board size can give
    Spectrum(spectrum::Arguments),
    /// Solve a whole family of targets into a results file that can be resumed
    Atlas(atlas::Arguments),
    /// Write the open work of a --state as parts for other machines
    Split(parts::Split),
    /// Work on one part, and write its result beside it
    Work(parts::Work),
    /// Merge results files and tables into one table, a summary or an HTML page
    Report(report::Arguments),
    /// Write a model or a family of them for other solvers, or decode a solver's output
    Export(export::Arguments),
    /// Re-check a certificate
    Verify(verify::Arguments),
    /// Write the proofs of a table for the verified checker
    Prove(prove::Arguments),
    /// Exact statistics of the walk beyond its mean
    Analyze(analyze::Arguments),
    /// Play seeded games, and compare their mean with the exact value
    Simulate(simulate::Arguments),
    /// Print shell completions
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

fn run(words: &[OsString], is_testlib: bool) -> Result<u8> {
    // clap would take a negative target for an unknown flag.
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    for pair in texts.windows(2).filter(|pair| !pair[0].starts_with('-')) {
        if pair[1].strip_prefix('-').is_some_and(|rest| rest.parse::<Target>().is_ok()) {
            pair[1].parse::<Target>()?;
        }
    }
    let parsed = Cli::command().try_get_matches_from(words);
    let (cli, matches) = match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => parsed,
        Err(error) if is_testlib && error.use_stderr() => {
            let text = error.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            return Err(Error::Input(cause.split_whitespace().collect::<Vec<_>>().join(" ")));
        }
        Err(error) => error.exit(),
    };
    slips::point_out(Cli::command, words, &matches);
    match cli.command {
        Command::Solve(arguments) => arguments.run(),
        Command::Eval(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Validate(arguments) => arguments.run(),
        Command::Spectrum(arguments) => arguments.run(),
        Command::Atlas(arguments) => arguments.run(),
        Command::Split(arguments) => arguments.run(),
        Command::Work(arguments) => arguments.run(),
        Command::Report(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(),
        Command::Verify(arguments) => arguments.run(),
        Command::Prove(arguments) => arguments.run(),
        Command::Analyze(arguments) => arguments.run(),
        Command::Simulate(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(Cli::command()),
        Command::Man(arguments) => arguments.run(Cli::command()),
    }
}

/// Runs the command on `words`, of which the first is its name, and returns its exit code.
pub fn main(mut words: Vec<OsString>) -> u8 {
    let is_testlib = judges::adapt_to_testlib(&mut words);
    match std::panic::catch_unwind(|| run(&words, is_testlib)) {
        Ok(Ok(code)) => code,
        Ok(Err(error)) if is_testlib => judges::fail(error),
        Err(_) if is_testlib => judges::fail("an internal error"),
        Ok(Err(Error::Io(_, error))) if error.kind() == ErrorKind::BrokenPipe => exit::SUCCESS,
        Ok(Err(error @ Error::Stopped(_))) => {
            tell(format_args!("{error}, before there was a result"));
            exit::UNKNOWN
        }
        Ok(Err(error)) => {
            tell(format_args!("error: {error}"));
            if matches!(error, Error::Solver(_) | Error::Internal(_)) { exit::FAULT } else { exit::BAD_INPUT }
        }
        Err(_) => exit::FAULT,
    }
}
