//! A search's progress on standard error.

use std::{cell::OnceCell, io::IsTerminal};

use returned_knight::{Answer, Event, Result, Solver, Target};

use super::{streams::tell, terminal};

/// How each target is solved and shown.
#[derive(Clone, Copy)]
pub struct Watcher {
    nearest: bool,
    verbose: bool,
    live: bool,
}

impl Watcher {
    pub fn new(nearest: bool, verbose: bool) -> Self {
        Self { nearest, verbose, live: std::io::stderr().is_terminal() }
    }

    /// Solves one target, with the stages if asked and a live line on a terminal.
    pub fn solve(self, solver: &Solver, target: Target) -> Result<Answer> {
        let (Self { nearest, verbose, live }, line) = (self, OnceCell::new());
        let observer = |event: Event| match event {
            Event::Stage(time, text) if verbose => tell(format_args!("{:9.3} s  {text}", time.as_secs_f64())),
            Event::Bounds(bounds) if verbose && !bounds.is_empty() => {
                tell(format_args!("{:13}{}", "", terminal::describe_bounds(bounds)))
            }
            Event::Bounds(bounds) if !verbose && live => line
                .get_or_init(terminal::live_line)
                .set_message(format!("{target}: searching; {}", terminal::describe_bounds(bounds))),
            _ => {}
        };
        match () {
            () if nearest => solver.solve_nearest(target, &observer),
            () if verbose || live => solver.solve_observed(target, &observer),
            () => solver.solve(target),
        }
    }
}
