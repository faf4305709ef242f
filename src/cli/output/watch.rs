//! A search's progress on standard error.

use std::{
    cell::{Cell, OnceCell, RefCell},
    io::IsTerminal,
};

use returned_knight::{Answer, Estimate, Event, Result, Solver, Target};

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
        match self {
            Self { nearest: false, verbose: false, live: false } => solver.solve(target),
            _ => self.solve_estimating(solver, target).map(|(answer, _)| answer),
        }
    }

    /// The same, with the last estimate if its proof is unfinished. A log gets a line now and then while there is one.
    pub fn solve_estimating(self, solver: &Solver, target: Target) -> Result<(Answer, Option<Estimate>)> {
        let (Self { nearest, verbose, live }, line) = (self, OnceCell::new());
        let (bounds, estimate) = (RefCell::new(String::new()), Cell::new(None));
        let show = || {
            let estimate = estimate.get().map_or(String::new(), |estimate| format!("; {estimate}"));
            let message = format!("{target}: searching; {}{estimate}", bounds.borrow());
            line.get_or_init(terminal::live_line).set_message(message);
        };
        let observer = |event: Event| match event {
            Event::Stage(time, text) if verbose => tell(format_args!("{:9.3} s  {text}", time.as_secs_f64())),
            Event::Bounds(moved) => {
                bounds.replace(terminal::describe_bounds(moved));
                estimate.set(None);
                if verbose && !moved.is_empty() {
                    tell(format_args!("{:13}{}", "", bounds.borrow()));
                } else if !verbose && (live || line.get().is_some()) {
                    show();
                }
            }
            Event::Estimate(news) => {
                estimate.set(Some(news));
                if verbose { tell(format_args!("{:13}{news}", "")) } else { show() }
            }
            _ => {}
        };
        let answer = if nearest {
            solver.solve_nearest(target, &observer)
        } else {
            solver.solve_observed(target, &observer)
        };
        Ok((answer?, estimate.get()))
    }
}
