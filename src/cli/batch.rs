//! `solve --batch`.

use std::{io::IsTerminal, path::Path};

use returned_knight::{Error, Result, Solver, TargetList};

use super::{
    answers::{Printer, status_line},
    exit, interrupt,
    solve::watched,
    streams::{Source, tell},
};

pub fn run(path: &Path, solver: &Solver, printer: &mut Printer, verbose: bool) -> Result<u8> {
    let mut targets = TargetList::new(Source::new(Some(path)).open()?);
    let (mut code, is_watched) = (exit::SUCCESS, std::io::stderr().is_terminal());
    let mut flushed = std::time::Instant::now();
    loop {
        // Results show up as they come, but a flood of quick ones is written in large pieces.
        let may_wait = targets.may_wait();
        if may_wait || !solver.objectives().is_empty() || printer.output.is_terminal || flushed.elapsed().as_millis() > 50 {
            printer.output.flush()?;
            flushed = std::time::Instant::now();
        }
        if interrupt::cancel().is_cancelled() {
            tell("interrupted: the remaining lines have no answer");
            return Ok(exit::UNKNOWN);
        }
        let Some((line, target)) = (if may_wait { interrupt::waiting(|| targets.next()) } else { targets.next() }) else { return Ok(code) };
        match target.and_then(|target| watched(solver, target, verbose, is_watched).map_err(|error| error.at(format_args!("line {line}")))) {
            Ok(answer) => {
                printer.answer(&answer)?;
                if printer.is_bare() {
                    tell(status_line(&answer));
                }
            }
            Err(error @ (Error::Input(_) | Error::Limit(_))) => {
                code = exit::BAD_INPUT;
                printer.error(Some(line), &error)?;
                tell(format_args!("error: {error}"));
            }
            Err(error) => return Err(error),
        }
    }
}
