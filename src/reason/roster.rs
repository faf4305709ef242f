//! Which reasoners work on a query.

use std::sync::Arc;

use super::{
    backend::{
        cube_and_conquer::CubeAndConquer,
        engine::Engine,
        external::Program,
        ilp::{Dialect, Ilp, Microlp, OutsideIlp},
        sat::Sat,
    },
    bounds::{
        core_bound::CoreBound, edge_orbits::WholeOrbits, few_squares::FewSquares, grids::GridBound,
        isoperimetry::IsoperimetricBound, no_start::NoStart, recall::Recall,
    },
    reasoner::Reasoner,
    search::{
        colour::TwoColourSearch, cut::CutSearch, dense::DenseShapes, exhaustive::Exhaustive,
        growth::GrowthSearch, profile::ProfileSearch, removal::RemovalSearch,
    },
};
use crate::{
    base::{Result, refuse, require_system},
    problem::{Backend, Effort},
};

type Recruit = fn() -> Box<dyn Reasoner>;

fn recruit<R: Reasoner + Default + 'static>() -> Box<dyn Reasoner> {
    Box::new(R::default())
}

/// The reasoners of `auto`, but for its solver. Bounds are asked in this order, so cheap ones come first.
const AUTO: &[Recruit] = &[
    recruit::<NoStart>,
    recruit::<WholeOrbits>,
    recruit::<FewSquares>,
    recruit::<Recall>,
    recruit::<GridBound>,
    recruit::<IsoperimetricBound>,
    recruit::<CoreBound>,
    recruit::<DenseShapes>,
    recruit::<ProfileSearch>,
    recruit::<GrowthSearch>,
    recruit::<RemovalSearch>,
    recruit::<TwoColourSearch<true>>,
    recruit::<TwoColourSearch<false>>,
    recruit::<CutSearch<false>>,
    recruit::<CutSearch<true>>,
];

/// What comes before a back end.
const COUNTING: &[Recruit] = &[recruit::<NoStart>, recruit::<WholeOrbits>, recruit::<FewSquares>];

/// The default is `auto`, with varisat.
#[derive(Clone)]
pub(crate) struct Roster {
    /// If not, there is one back end, with no construction and no local search.
    is_auto: bool,
    /// The back end, or the solver that joins the searches of `auto`.
    last: Arc<dyn Fn() -> Box<dyn Reasoner> + Send + Sync>,
}

impl Default for Roster {
    fn default() -> Self {
        Self::with(Sat(None), true)
    }
}

impl Roster {
    pub fn select(effort: &Effort) -> Result<Self> {
        let Some(path) = &effort.program else {
            return Ok(match effort.backend.unwrap_or_default() {
                Backend::Auto => Self::default(),
                Backend::Sat => Self::with(Sat(None), false),
                Backend::Ilp => {
                    require_system("the ILP back end").map(|()| Self::with(Ilp(Microlp::default()), false))?
                }
                #[cfg(feature = "highs")]
                Backend::Highs => {
                    Self::with(Ilp(super::backend::ilp::LinkedHighs::new(effort.solver_seed())), false)
                }
                #[cfg(not(feature = "highs"))]
                Backend::Highs => refuse!(
                    "this build does not hold HiGHS: build with the cargo feature `highs`, or run the program highs as an outside solver"
                ),
                Backend::Exhaustive => Self::only(recruit::<Exhaustive>),
            });
        };
        require_system("an outside solver")?;
        let (program, is_auto) =
            (Program::with_options(path, effort)?, effort.backend == Some(Backend::Auto));
        if is_auto {
            program.check_exists()?;
        }
        Ok(match (effort.backend.unwrap_or_default(), Dialect::of(&program.name())) {
            (Backend::Auto | Backend::Sat, None) => Self::with(Sat(Some(program)), is_auto),
            (Backend::Auto | Backend::Ilp, Some(dialect)) => {
                Self::with(Ilp(OutsideIlp::new(program, dialect)), is_auto)
            }
            (Backend::Ilp, None) => refuse!(
                "{} is not an ILP solver that can be driven: its file name must contain highs or cbc",
                program.name()
            ),
            (backend, _) => refuse!("{} cannot serve as the {backend} back end", program.name()),
        })
    }

    fn with(engine: impl Engine + 'static, is_auto: bool) -> Self {
        let engine: Arc<dyn Engine> = Arc::new(engine);
        Self { is_auto, last: Arc::new(move || Box::new(CubeAndConquer::new(engine.clone(), is_auto))) }
    }

    /// Each case gets a clone of `backend`.
    #[cfg(test)]
    pub fn alone(backend: impl Reasoner + Clone + Send + Sync + 'static) -> Self {
        Self { is_auto: false, last: Arc::new(move || Box::new(backend.clone())) }
    }

    /// The growth search alone, which meets each placement once.
    pub fn growth() -> Self {
        Self::only(recruit::<GrowthSearch>)
    }

    fn only(recruit: Recruit) -> Self {
        Self { is_auto: false, last: Arc::new(recruit) }
    }

    pub fn is_auto(&self) -> bool {
        self.is_auto
    }

    /// A new reasoner for one case; `None` past the end of the list.
    pub fn recruit(&self, index: usize) -> Option<Box<dyn Reasoner>> {
        let first = if self.is_auto { AUTO } else { COUNTING };
        first.get(index).map(|recruit| recruit()).or_else(|| (index == first.len()).then(|| (self.last)()))
    }
}
