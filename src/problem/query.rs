//! The builder of a query.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use super::{
    definition::Problem,
    effort::{Backend, Effort},
    objective::Objective,
    spec::ProblemSpec,
};
use crate::{
    base::{Cancel, Result, refuse, thread_count},
    board::{Map, Rules, Size, Square},
};

/// Builds a [`Solver`](crate::Solver). The default is the contest's problem.
///
/// ```
/// use returned_knight::{Objective, Query, Status};
///
/// let solver = Query::new().board("8x8".parse()?).minimize([Objective::Obstacles]).build()?;
/// let answer = solver.solve("100".parse()?)?;
/// assert_eq!(answer.status(), Status::Optimal);
/// assert_eq!(answer.board().unwrap().obstacles(), 3);
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    spec: ProblemSpec,
    effort: Effort,
}

impl Query {
    /// A knight on any board up to 30×30, with nothing to minimise and 60 s for each target.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn of(problem: &Problem) -> Self {
        Self { spec: problem.clone().into(), ..Self::default() }
    }

    /// The same effort, on another problem.
    pub(crate) fn on(self, problem: &Problem) -> Self {
        Self { effort: self.effort, ..Self::of(problem) }
    }

    /// Asks for exactly this size.
    pub fn board(mut self, size: Size) -> Self {
        self.spec.board = Some(size);
        self
    }

    /// Allows any size up to this one.
    pub fn max_board(mut self, size: Size) -> Self {
        self.spec.max_board = Some(size);
        self
    }

    /// Takes the size from a map, and pins its obstacles and any start.
    pub fn map(self, map: &Map) -> Self {
        let query = map.start.into_iter().map(|start| Square::at(map.size, start)).fold(self, Self::start);
        map.blocked().fold(query.board(map.size), Self::blocked)
    }

    /// Sets the piece, and which edges of the board are joined.
    pub fn rules(mut self, rules: Rules) -> Self {
        (self.spec.piece, self.spec.torus, self.spec.cylinder) =
            (Some(rules.piece), rules.torus, rules.cylinder);
        self
    }

    /// Sets the objectives; later ones break ties.
    pub fn minimize(mut self, objectives: impl IntoIterator<Item = Objective>) -> Self {
        self.spec.minimize = objectives.into_iter().collect();
        self
    }

    /// Pins the start. Pins need an exact [`board`](Self::board).
    pub fn start(mut self, square: Square) -> Self {
        self.spec.start = Some(square.to_string());
        self
    }

    /// Keeps a square free of obstacles. It may still be out of reach.
    pub fn open(mut self, square: Square) -> Self {
        self.spec.open.push(square.to_string());
        self
    }

    /// Puts an obstacle on a square.
    pub fn blocked(mut self, square: Square) -> Self {
        self.spec.blocked.push(square.to_string());
        self
    }

    /// Allows no board with more obstacles than this, the pinned ones included.
    pub fn max_obstacles(mut self, most: usize) -> Self {
        self.spec.max_obstacles = Some(most);
        self
    }

    /// Allows no board with more rows times columns than this.
    pub fn max_area(mut self, most: usize) -> Self {
        self.spec.max_area = Some(most);
        self
    }

    /// Allows no board on which the piece reaches more squares than this, the start included.
    pub fn max_squares(mut self, most: usize) -> Self {
        self.spec.max_squares = Some(most);
        self
    }

    /// Allows only boards whose reachable squares are their own image under each of these: `left-right`, `top-bottom`,
    /// `diagonal` (through the top left corner), `antidiagonal`, `half-turn` and `quarter-turn`. The start may be any of those squares.
    ///
    /// ```
    /// use returned_knight::{Query, Status};
    ///
    /// let solver = Query::new().board("8x8".parse()?).symmetry(["half-turn"]).build()?;
    /// assert_eq!(solver.solve("22/3".parse()?)?.status(), Status::Feasible);
    /// assert_eq!(solver.solve("23/4".parse()?)?.status(), Status::Infeasible);
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn symmetry(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.spec.symmetry = names.into_iter().map(Into::into).collect();
        self
    }

    /// Allows only a start with one of these numbers of moves. With none, it may have any.
    pub fn degrees(mut self, degrees: impl IntoIterator<Item = usize>) -> Self {
        self.spec.degree = degrees.into_iter().collect();
        self
    }

    /// Replaces an option that decides the right answer. `name` is its key in a record's `query`, and
    /// `text` is its value as the command takes it. A `board` replaces a `max_board`, and the reverse.
    ///
    /// ```
    /// use returned_knight::{Query, Status};
    ///
    /// let solver = Query::new().option("board", "8x8")?.option("max_obstacles", "14")?.build()?;
    /// assert_eq!(solver.solve("22/3".parse()?)?.status(), Status::Infeasible);
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn option(mut self, name: &str, text: &str) -> Result<Self> {
        self.spec.set(name, text).map(|()| self)
    }

    /// Has each answer [count](crate::Answer::count) the boards that [`list`](crate::Solver::list)
    /// would give, within the same time limit.
    pub fn count(mut self, is_wanted: bool) -> Self {
        self.effort.wants_count = is_wanted;
        self
    }

    /// Chooses the engine.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.effort.backend = Some(backend);
        self
    }

    /// Runs an outside solver. Its name says which kind it is: HiGHS and CBC are ILP solvers, and
    /// anything else is a SAT solver. It works alone, unless [`Backend::Auto`] is chosen too: then
    /// it takes varisat's place among our searches.
    pub fn solver(mut self, program: impl Into<PathBuf>) -> Self {
        self.effort.program = Some(program.into());
        self
    }

    /// Adds an argument for the outside [`solver`](Self::solver), which gets it as it is.
    pub fn solver_arg(mut self, argument: impl Into<OsString>) -> Self {
        self.effort.program_arguments.push(argument.into());
        self
    }

    /// Keeps the model, the solution and the log of each run of the outside
    /// [`solver`](Self::solver), in a new numbered folder inside this one.
    pub fn keep_files(mut self, folder: impl Into<PathBuf>) -> Self {
        self.effort.kept_files = Some(folder.into());
        self
    }

    /// Keeps the best boards, the proven facts and the open nodes in this folder, and carries on from what is there.
    /// One folder serves any targets of one query, and one solver at a time. See [`Solver::save`](crate::Solver::save).
    pub fn state(mut self, folder: impl Into<PathBuf>) -> Self {
        self.effort.state = Some(folder.into());
        self
    }

    /// Has each answer say [what it cost](crate::Answer::stats).
    pub fn stats(mut self, is_wanted: bool) -> Self {
        self.effort.wants_stats = is_wanted;
        self
    }

    /// Has an outside SAT solver write the proofs of certificates. It takes no part in the search.
    pub fn certify_with(mut self, program: impl Into<PathBuf>) -> Self {
        self.effort.certifier = Some(program.into());
        self
    }

    /// Sets the time for each target; `None` lifts the limit.
    pub fn time_limit(mut self, limit: Option<Duration>) -> Self {
        self.effort.time_limit = limit;
        self
    }

    /// Stops a search before the whole process holds this many bytes.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.effort.memory_limit = Some(bytes);
        self
    }

    /// Sets the number of threads; 0, the default, is all cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.effort.threads = threads;
        self
    }

    /// Seeds the local search, and the outside solvers whose option for that is known.
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = seed;
        self
    }

    /// Lets another thread stop the work. Once raised, the flag stops every later call too; to
    /// stop one call, use [`Solver::with_cancel`](crate::Solver::with_cancel).
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.effort.cancel = cancel;
        self
    }

    pub(crate) fn has_size(&self) -> bool {
        self.spec.board.or(self.spec.max_board).is_some()
    }

    pub(crate) fn exact_size(&self) -> Option<Size> {
        self.spec.board
    }

    /// Whether it names a piece or joins any edges.
    pub(crate) fn has_rules(&self) -> bool {
        self.spec.piece.is_some() || self.spec.torus || self.spec.cylinder
    }

    pub(crate) fn validate(mut self) -> Result<(Problem, Effort)> {
        let effort = &mut self.effort;
        if effort.program.is_none() && (effort.kept_files.is_some() || !effort.program_arguments.is_empty()) {
            refuse!("there is no outside solver to take arguments, or whose files could be kept");
        }
        (effort.limits_threads, effort.threads) = (effort.threads > 0, thread_count(effort.threads)?);
        Ok((self.spec.try_into()?, self.effort))
    }
}
