//! `solve --all`.

use std::{num::NonZeroU64, ops::ControlFlow};

use returned_knight::{Result, Solver, Target};

use crate::cli::{
    exit,
    output::{Printer, USUAL_BOARDS, tell},
};

/// Lists each solver's boards in turn.
pub fn run(
    solvers: &[Solver],
    target: Target,
    printer: &mut Printer,
    limit: Option<NonZeroU64>,
    is_sheet: bool,
) -> Result<u8> {
    let most = limit.map(u64::from).or(is_sheet.then_some(USUAL_BOARDS));
    printer.sheet.most_boards = most.unwrap_or(USUAL_BOARDS);
    let (mut count, mut ending, mut is_cut_short) = (0, "that is all of them", false);
    for solver in solvers {
        let mut written = Ok(());
        let listing = solver.list(target, |answer| {
            count += 1;
            written = printer.answer(answer).and_then(|()| printer.output.flush());
            if written.is_err() || most == Some(count) || printer.sheet.is_full() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        written?;
        if listing.count == 0 {
            printer.answer(&listing.answer)?;
        }
        printer.tell_status(&listing.answer);
        is_cut_short = !listing.complete && most != Some(count) && !printer.sheet.is_full();
        ending = match () {
            () if listing.complete => continue,
            () if printer.sheet.is_full() => "the sheet is full",
            () if !is_cut_short && limit.is_some() => "stopped at --limit",
            () if !is_cut_short => "a sheet holds no more without --limit",
            () if listing.count == 0 && listing.answer.board().is_some() => {
                "the search was stopped before the optimum was proven, so the last board printed is only the best so far"
            }
            () => "the list is incomplete, because the search was stopped",
        };
        break;
    }
    tell(format_args!("boards listed: {count}; {ending}"));
    Ok(match () {
        () if is_cut_short => exit::UNKNOWN,
        () if count == 0 && !printer.has_sizes() => exit::NO,
        () => exit::SUCCESS,
    })
}
