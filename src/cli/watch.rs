//! A search's progress on standard error.

use std::cell::OnceCell;

use returned_knight::{Answer, Event, Result, Solver, Target};

use super::{streams::tell, terminal};

/// Solves one target, with the stages if asked and a live line on a terminal.
pub fn watched(solver: &Solver, target: Target, verbose: bool, live: bool) -> Result<Answer> {
    if !verbose && !live {
        return solver.solve(target);
    }
    let line = OnceCell::new();
    solver.solve_observed(target, &|event| match event {
        Event::Stage(time, text) if verbose => tell(format_args!("{:9.3} s  {text}", time.as_secs_f64())),
        Event::Bounds(bounds) if verbose && !bounds.is_empty() => {
            tell(format_args!("{:13}{}", "", terminal::describe_bounds(bounds)))
        }
        Event::Bounds(bounds) if !verbose => line
            .get_or_init(terminal::live_line)
            .set_message(format!("{target}: searching; {}", terminal::describe_bounds(bounds))),
        _ => {}
    })
}
