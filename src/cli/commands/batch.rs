//! `solve --batch`.

use std::{collections::HashMap, path::Path};

use returned_knight::{Error, Request, Result, Solver, TableCertificate, TargetList};

use crate::cli::{
    exit, interrupt,
    output::{Printer, Source, Watcher, tell, warn},
};

/// A solver keeps what it has learnt, so only so many are kept for rows with options.
const KEPT_SOLVERS: usize = 64;

/// `solver_for` serves the rows that have options of their own, and `solvers` the others.
pub fn run(
    path: &Path,
    solvers: &[Solver],
    solver_for: impl Fn(&Request) -> Result<Solver>,
    printer: &mut Printer,
    mut certificate: Option<&mut TableCertificate>,
    watcher: Watcher,
) -> Result<u8> {
    let source = Source::new(Some(path));
    let mut targets = interrupt::waiting(|| source.open().map(TargetList::new))?;
    let (mut code, mut is_due, mut is_empty) = (exit::SUCCESS, false, true);
    let mut by_options = HashMap::new();
    loop {
        let may_wait = targets.may_wait();
        if may_wait || is_due {
            printer.output.flush()?;
        }
        if let Some(stopped) = interrupt::stopped() {
            tell(format_args!("{stopped}: the remaining lines have no answer"));
            return Ok(exit::UNKNOWN);
        }
        let Some((line, request)) =
            (if may_wait { interrupt::waiting(|| targets.next_request()) } else { targets.next_request() })
        else {
            if is_empty {
                warn(format_args!("{} holds no targets", source.name()));
            }
            return Ok(code);
        };
        is_empty = false;
        let on_line = |error: Error| error.at(format_args!("line {line}"));
        let request = request.and_then(|request| {
            if !request.options.is_empty() && !by_options.contains_key(&request.options) {
                if by_options.len() == KEPT_SOLVERS {
                    by_options.clear();
                }
                by_options.insert(request.options.clone(), [solver_for(&request).map_err(on_line)?]);
            }
            Ok(request)
        });
        let request = match request {
            Ok(request) => request,
            Err(error) => {
                code = printer.refusal(Some(line), error)?;
                continue;
            }
        };
        is_due = printer.output.is_terminal;
        for solver in by_options.get(&request.options).map_or(solvers, |own| own) {
            let mut answer = watcher.solve(solver, request.target);
            if let Some(held) = &certificate {
                answer = answer.and_then(|answer| held.improve(answer));
            }
            match answer {
                Ok(ref answer) => {
                    // What took a search shows up at once; a flood of quick answers goes in large pieces.
                    is_due |= answer.needed_search() || answer.count().is_some();
                    printer.entry(answer)?;
                    certificate.iter_mut().try_for_each(|certificate| certificate.add(answer))?;
                }
                Err(error) => code = printer.refusal(Some(line), on_line(error))?,
            }
        }
    }
}
