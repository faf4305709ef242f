//! Which reasoners work on a query.

use std::sync::Arc;

use super::{
    colour::TwoColourSearch,
    cut::CutSearch,
    exhaustive::Exhaustive,
    growth::GrowthSearch,
    ilp::{Dialect, Microlp, OutsideIlp},
    inseparable::CoreBound,
    isoperimetry::TrafficBound,
    no_start::NoStart,
    process::Program,
    reasoner::Reasoner,
    recall::Recall,
    removal::RemovalSearch,
    sat::{SatBackend, SatRacer},
};
use crate::{
    base::{Result, refuse},
    problem::{Backend, Effort},
};

type Recruit = fn() -> Box<dyn Reasoner>;

fn recruit<R: Reasoner + Default + 'static>() -> Box<dyn Reasoner> {
    Box::new(R::default())
}

/// The reasoners of `auto`. Bounds are asked in this order, so cheap ones come first.
const AUTO: &[Recruit] = &[
    recruit::<NoStart>,
    recruit::<Recall>,
    recruit::<TrafficBound>,
    recruit::<CoreBound>,
    recruit::<GrowthSearch>,
    recruit::<RemovalSearch>,
    recruit::<TwoColourSearch<true>>,
    recruit::<TwoColourSearch<false>>,
    recruit::<CutSearch>,
    recruit::<SatRacer>,
];

#[derive(Clone)]
pub(crate) enum Roster {
    Auto,
    /// One back end, with no construction and no local search.
    Alone(Arc<dyn Fn() -> Box<dyn Reasoner> + Send + Sync>),
}

impl Roster {
    pub fn select(effort: &Effort) -> Result<Self> {
        let Some(path) = &effort.program else {
            return Ok(match effort.backend {
                Backend::Auto => Self::Auto,
                Backend::Sat => Self::alone(SatBackend::new(None)),
                Backend::Ilp => Self::alone(Microlp::default()),
                Backend::Exhaustive => Self::alone(Exhaustive),
            });
        };
        let program = Program::new(path);
        Ok(match (effort.backend, Dialect::of(&program.name())) {
            (Backend::Auto | Backend::Sat, None) => Self::alone(SatBackend::new(Some(program))),
            (Backend::Auto | Backend::Ilp, Some(dialect)) => Self::alone(OutsideIlp { program, dialect }),
            (Backend::Ilp, None) => refuse!(
                "{} is not an ILP solver that can be driven: its file name must contain highs or cbc",
                program.name()
            ),
            (backend, _) => refuse!("{} cannot serve as the {backend} back end", program.name()),
        })
    }

    /// Each case gets a clone of `backend`.
    pub fn alone(backend: impl Reasoner + Clone + Send + Sync + 'static) -> Self {
        Self::Alone(Arc::new(move || Box::new(backend.clone())))
    }

    pub fn is_auto(&self) -> bool {
        matches!(self, Self::Auto)
    }

    /// A new reasoner for one case; `None` past the end of the list.
    pub fn recruit(&self, index: usize) -> Option<Box<dyn Reasoner>> {
        match (self, index) {
            (Self::Auto, _) => AUTO.get(index).map(|recruit| recruit()),
            (Self::Alone(_), 0) => Some(recruit::<NoStart>()),
            (Self::Alone(backend), _) => (index == 1).then(|| backend()),
        }
    }
}
