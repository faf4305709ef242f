//! Engines that settle one case by themselves, behind one trait.

mod exhaustive;
mod ilp;
mod outside_ilp;
mod outside_sat;
mod process;
mod revolving_door;
mod sat;

use std::sync::Arc;

pub(crate) use sat::{Refutation, SatProver, refute};

use crate::{
    Backend, Result,
    board::{Placement, Site},
    error::refuse,
    model::Statement,
    query::{Effort, Pair},
    stop::Stop,
};

/// One pair on one size.
pub(crate) struct Task<'a> {
    pub site: &'a Site,
    pub pair: Pair,
    /// Fewer walls than this are already ruled out.
    pub least_walls: usize,
    pub most_walls: Option<usize>,
    /// Whether fewer walls are better. An engine may ignore it.
    pub minimise: bool,
    pub stop: &'a Stop,
    /// Takes remarks for `-v`.
    pub note: &'a dyn Fn(&str),
}

impl Task<'_> {
    fn statement(&self) -> Statement<'_> {
        Statement::new(self.site, vec![self.pair], self.most_walls)
    }
}

#[derive(Debug)]
pub(crate) enum Verdict {
    /// A placement within the task's limit on walls.
    Found(Placement),
    /// One that has the fewest walls of all.
    Least(Placement),
    Impossible,
    Stopped,
}

/// Which limits on walls an engine likes to be asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Approach {
    Rising,
    Falling,
    Alternating,
}

pub(crate) trait Engine: Send + Sync {
    /// For `method`, as the finder of a board.
    fn name(&self) -> String;

    /// For `method`, as the source of a bound.
    fn proof_name(&self) -> String {
        self.name()
    }

    fn approach(&self) -> Approach;

    fn solve(&self, task: &Task) -> Result<Verdict>;
}

/// The engine that was asked for; `None` stands for the portfolio.
pub(crate) fn select(effort: &Effort) -> Result<Option<Arc<dyn Engine>>> {
    let Some(path) = &effort.program else {
        return Ok(match effort.backend {
            Backend::Auto => None,
            Backend::Sat => Some(Arc::new(sat::Varisat)),
            Backend::Ilp => Some(Arc::new(ilp::Microlp::default())),
            Backend::Exhaustive => Some(Arc::new(exhaustive::Exhaustive { threads: effort.threads })),
        });
    };
    let program = process::Program::new(path);
    Ok(Some(match (effort.backend, outside_ilp::Dialect::of(&program.name())) {
        (Backend::Auto | Backend::Sat, None) => Arc::new(outside_sat::OutsideSat(program)),
        (Backend::Auto | Backend::Ilp, Some(dialect)) => {
            Arc::new(outside_ilp::OutsideIlp { program, dialect })
        }
        (Backend::Ilp, None) => refuse!(
            "{} is not an ILP solver that can be driven: its file name must contain highs or cbc",
            program.name()
        ),
        (backend, _) => refuse!("{} cannot serve as --backend {backend}", program.name()),
    }))
}
