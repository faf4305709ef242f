//! `solve --batch`.

use std::path::Path;

use returned_knight::{Result, Solver, TableCertificate, TargetList};

use crate::cli::{
    exit, interrupt,
    output::{Printer, Source, Watcher, tell, warn},
};

pub fn run(
    path: &Path,
    solvers: &[Solver],
    printer: &mut Printer,
    mut certificate: Option<&mut TableCertificate>,
    watcher: Watcher,
) -> Result<u8> {
    let source = Source::new(Some(path));
    let mut targets = interrupt::waiting(|| source.open().map(TargetList::new))?;
    let (mut code, mut is_due, mut is_empty) = (exit::SUCCESS, false, true);
    loop {
        let may_wait = targets.may_wait();
        if may_wait || is_due {
            printer.output.flush()?;
        }
        if let Some(stopped) = interrupt::stopped() {
            tell(format_args!("{stopped}: the remaining lines have no answer"));
            return Ok(exit::UNKNOWN);
        }
        let Some((line, target)) =
            (if may_wait { interrupt::waiting(|| targets.next()) } else { targets.next() })
        else {
            if is_empty {
                warn(format_args!("{} holds no targets", source.name()));
            }
            return Ok(code);
        };
        is_empty = false;
        let target = match target {
            Ok(target) => target,
            Err(error) => {
                code = printer.refusal(Some(line), error)?;
                continue;
            }
        };
        is_due = printer.output.is_terminal;
        for solver in solvers {
            match watcher.solve(solver, target) {
                Ok(answer) => {
                    // What took a search shows up at once; a flood of quick answers goes in large pieces.
                    is_due |= answer.needed_search() || answer.count().is_some();
                    printer.entry(&answer)?;
                    certificate.iter_mut().try_for_each(|certificate| certificate.add(&answer))?;
                }
                Err(error) => code = printer.refusal(Some(line), error.at(format_args!("line {line}")))?,
            }
        }
    }
}
