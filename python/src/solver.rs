//! `Solver`: one query, and the calls on it.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use returned_knight as rk;

use crate::{
    answer::Answer,
    arguments::{self, items, named, optional, whole},
    board::{Board, SMALL_AREA, submission, written},
    certificates::{Warnings, begin_single, write_single, write_table},
    listing::Listing,
    options::Options,
    results::{InputError, Object, exception, fraction, remade, result, warn},
    work::{Halt, Reporter, cancel_within, run, run_plain, spawn, with_partial},
};

/// One question, for any number of targets. What it learns from one serves the next.
///
/// The keywords are the command's options. A size is 8, (8, 8) or "8x8", rows first, and a square is "b1" or
/// (row, column) from the top left.
///
/// Which boards:
///     board: Exactly this size.
///     max_board: Any size up to this, by default 30x30.
///     map: A board in any form that `Board` takes, as the size, the obstacles so far, and perhaps the start.
///     start, open, blocked: Pin the start, keep squares free, or put obstacles on them; these need `board` or `map`.
///     symmetry: The reachable squares are their own image under "left-right", "top-bottom", "diagonal",
///         "antidiagonal", "half-turn" or "quarter-turn", or under each of a list.
///     degree: The start's number of moves, or a list of those allowed.
///     piece: "knight", "camel", "zebra", "giraffe", "wazir", "ferz", "king", a leap (1, 3), or "knight+wazir".
///     torus, cylinder: Join opposite edges, or only the left and right ones.
///     max_obstacles, max_area, max_squares: Allow no more obstacles, rows times columns, or squares in reach.
///
/// What to find:
///     minimize: "area", "side", "obstacles" or "squares", or a list in which later ones break ties.
///     count: Count the boards that `list_boards` would give.
///     stats: Record time and work.
///
/// How to search:
///     time_limit: For each target: seconds, a timedelta, text such as "2h", or None.
///     total_time: The same for each whole call.
///     memory_limit: For the whole process, Python included: bytes, or text such as "8G".
///     threads: By default, all cores. With one thread and one `seed`, a run repeats exactly.
///     backend: "auto", or one engine alone: "sat", "ilp" or "exhaustive".
///     solver, solver_arg, keep_files: An outside SAT or ILP program, its arguments, and a folder for its files.
///     state: A folder that keeps boards, facts and open nodes, for a later solver to carry on from.
///     certify_with: An outside SAT solver for certificates alone.
///
/// Each call releases the GIL, and stops at a KeyboardInterrupt. `progress` is called with a `Progress` on the
/// caller's thread, and can stop the call by raising an exception. A copy or a pickle has the options, and
/// learns afresh.
#[pyclass(frozen, module = "returned_knight")]
pub struct Solver {
    solver: rk::Solver,
    options: Options,
    /// What makes it again in another process.
    keywords: Py<PyDict>,
}

impl Drop for Solver {
    fn drop(&mut self) {
        // The last clone waits for an ILP engine that was stopped, which must not hold Python up.
        // But the next solver may want its state at once.
        if self.options.has_chosen_engine
            && self.options.state.is_none()
            && let Ok(idle) = rk::Query::new().build()
        {
            let solver = std::mem::replace(&mut self.solver, idle);
            drop(spawn(move || drop(solver)));
        }
    }
}

/// The targets that have the same options, and their places among all.
struct Group {
    solver: rk::Solver,
    rows: Vec<usize>,
    targets: Vec<rk::Target>,
}

impl Solver {
    fn group(&self, requests: Vec<rk::Request>, is_certified: bool) -> PyResult<Vec<Group>> {
        let mut groups = BTreeMap::new();
        for (row, request) in requests.into_iter().enumerate() {
            let group = match groups.entry(request.options.clone()) {
                Entry::Occupied(slot) => slot.into_mut(),
                Entry::Vacant(slot) => {
                    let solver = match request.options.first() {
                        None => Ok(self.solver.clone()),
                        Some((name, _)) if is_certified => Err(rk::Error::Input(format!(
                            "a certificate is for one query, so a row cannot have its own {name}"
                        ))),
                        Some((name, _)) if self.options.state.is_some() => Err(rk::Error::Input(format!(
                            "a state is for one query, so a row cannot have its own {name}"
                        ))),
                        Some(_) => request.apply(self.options.query.clone()).and_then(rk::Query::build),
                    };
                    let solver =
                        solver.map_err(|error| exception(error.at(format_args!("targets: row {row}"))))?;
                    slot.insert(Group { solver, rows: Vec::new(), targets: Vec::new() })
                }
            };
            group.rows.push(row);
            group.targets.push(request.target);
        }
        Ok(groups.into_values().collect())
    }

    /// What arithmetic or the construction settles. That takes less time than starting a thread.
    fn solve_at_once(&self, target: rk::Target) -> Option<rk::Answer> {
        let is_quick = self.options.area <= SMALL_AREA
            && !self.options.has_extras
            && !self.options.has_chosen_engine
            && self.options.state.is_none();
        let no_search = is_quick.then(rk::Cancel::default)?;
        no_search.cancel();
        self.solver.with_cancel(no_search).solve(target).ok().filter(rk::Answer::is_settled)
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        progress: Option<&Object>,
        job: impl FnOnce(&rk::Solver, &rk::Cancel, &Reporter) -> rk::Result<(T, Warnings)> + Send + 'static,
    ) -> Result<T, Halt<T>> {
        let cancel = cancel_within(self.options.total_time);
        let solver = self.solver.with_cancel(cancel.clone());
        let (found, warnings) =
            run(py, &cancel.clone(), progress, move |reporter| job(&solver, &cancel, reporter)).map_err(
                |Halt { error, partial }| Halt { error, partial: partial.map(|(found, _)| found) },
            )?;
        match warnings.iter().try_for_each(|warning| warn(py, warning)) {
            Ok(()) => Ok(found),
            Err(error) => Err(Halt { error, partial: Some(found) }),
        }
    }
}

fn is_interrupted(cancel: &rk::Cancel) -> bool {
    cancel.cause() == Some(rk::StopCause::Cancelled)
}

/// The fields of a `Summary`.
type Digest = ((usize, usize), usize, usize, BTreeMap<usize, Vec<usize>>, bool, String);

fn digest(summary: &rk::Summary) -> (Digest, Warnings) {
    let size = (summary.size().rows(), summary.size().columns());
    let holes = summary.holes().into_iter().map(|(degree, edges)| (degree, edges.to_vec())).collect();
    let warning = "the spectrum is incomplete, so there may be more values; raise time_limit or total_time";
    let warnings = (!summary.is_complete()).then(|| warning.to_owned()).into_iter().collect();
    ((size, summary.values(), summary.edges(), holes, summary.is_complete(), summary.to_string()), warnings)
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (**keywords))]
    #[pyo3(
        text_signature = "(*, board=None, max_board=None, map=None, start=None, open=None, blocked=None, \
        degree=None, symmetry=None, piece=None, torus=False, cylinder=False, minimize=None, max_obstacles=None, \
        max_area=None, max_squares=None, count=False, stats=False, backend=None, \
        solver=None, solver_arg=None, keep_files=None, certify_with=None, time_limit=60, total_time=None, \
        memory_limit=None, threads=None, seed=0, state=None)"
    )]
    fn new(py: Python, keywords: Option<&Bound<PyDict>>) -> PyResult<Self> {
        // An iterator can be read only once, and a list may change later.
        let kept = PyDict::new(py);
        for (name, value) in keywords.into_iter().flatten() {
            match items(&value).filter(|_| !value.is_instance_of::<PyTuple>()) {
                // As a list, a set of two numbers would pass for a size or a square.
                Some(_) if value.hasattr("symmetric_difference")? && !value.hasattr("ndim")? => {
                    kept.set_item(name, value.call_method0("copy")?)
                }
                Some(items) => kept.set_item(name, items.collect::<PyResult<Vec<_>>>()?),
                None => kept.set_item(name, value),
            }?;
        }
        let options = Options::new(&kept)?;
        let query = options.state.iter().fold(options.query.clone(), rk::Query::state);
        let solver = run_plain(py, options.state.is_none(), || query.build())?;
        solver.warnings().iter().try_for_each(|warning| warn(py, warning))?;
        Ok(Self { solver, options, keywords: kept.unbind() })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        remade(this, PyTuple::empty(this.py()), &this.get().keywords.bind(this.py()).copy()?)
    }

    /// Find a board with this return time, or a best one, or prove that there is none.
    ///
    /// `hint` is a board with that value to start from, in any form. `nearest` solves the closest achievable
    /// value instead. `certificate` is a folder for evidence that `verify` can check. An exception that stops
    /// the search has the best answer so far, or None, as its attribute `partial`.
    #[pyo3(signature = (target, *, hint=None, nearest=false, certificate=None, progress=None))]
    fn solve(
        &self,
        target: &Object,
        hint: Option<&Object>,
        nearest: bool,
        certificate: Option<PathBuf>,
        progress: Option<&Object>,
    ) -> PyResult<Answer> {
        let (py, target) = (target.py(), arguments::target(target)?);
        if nearest && certificate.is_some() {
            return Err(InputError::new_err(
                "a certificate cannot show that a value is the nearest; solve that value itself",
            ));
        }
        let hint = optional("hint", hint, |hint| {
            submission(hint)?
                .map_err(exception)?
                .ok_or_else(|| InputError::new_err("\"impossible\" is no board"))
        })?;
        let is_plain = !nearest && certificate.is_none() && progress.is_none() && hint.is_none();
        if let Some(answer) = is_plain.then(|| self.solve_at_once(target)).flatten() {
            return Ok(Answer(answer));
        }
        let solved = self.run(py, progress, move |solver, _, reporter| {
            let hinted = hint
                .map(|board| solver.with_hint(target, board).map_err(|error| error.at("hint")))
                .transpose()?;
            let solver = hinted.as_ref().unwrap_or(solver);
            let writer = certificate.map(|folder| begin_single(&folder, solver, target)).transpose()?;
            let observer = |event: rk::Event| reporter.event(event);
            let answer = if nearest {
                solver.solve_nearest(target, &observer)
            } else {
                solver.solve_observed(target, &observer)
            }?;
            solver.save()?;
            let answer = writer.iter().try_fold(answer, |answer, writer| writer.improve(answer))?;
            let warnings = writer.map(|writer| write_single(writer, solver, &answer)).transpose()?;
            Ok((Answer(answer), warnings.unwrap_or_default()))
        });
        solved.map_err(|Halt { error, partial }| with_partial(py, error, partial))
    }

    /// Solve many targets, one on each core, and return the answers in the same order.
    ///
    /// A DataFrame is read as the command reads a table: it needs a column "target", or "p" and "q", and a
    /// column such as "board" or "max_obstacles" sets that option for its row.
    ///
    /// `certificate` is a folder of proofs that the answers share. An exception that stops the work has the
    /// answers so far as its attribute `partial`.
    #[pyo3(signature = (targets, *, certificate=None, progress=None))]
    fn solve_many(
        &self,
        targets: &Object,
        certificate: Option<PathBuf>,
        progress: Option<&Object>,
    ) -> PyResult<Vec<Answer>> {
        let py = targets.py();
        let requests = named(py, "targets", arguments::requests(targets))?;
        let (total, groups) = (requests.len(), self.group(requests, certificate.is_some())?);
        let found = Arc::new(Mutex::new(BTreeMap::new()));
        let theirs = found.clone();
        let solved = self.run(py, progress, move |solver, cancel, reporter| {
            let table = certificate.map(|folder| rk::TableCertificate::open(&folder, solver)).transpose()?;
            let found = || theirs.lock().expect("no thread panics with the lock");
            for Group { solver, rows, targets } in groups.into_iter().take_while(|_| !is_interrupted(cancel))
            {
                solver.with_cancel(cancel.clone()).solve_many(&targets, |index, answer| {
                    let mut found = found();
                    found.insert(rows[index], answer);
                    reporter.steps("targets", found.len(), total);
                    if is_interrupted(cancel) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })?;
            }
            let Some(mut table) = table else { return Ok(((), Vec::new())) };
            for answer in found().values_mut() {
                *answer = table.improve(answer.clone())?;
                table.add(answer)?;
            }
            write_table(table, reporter).map(|warnings| ((), warnings))
        });
        let found = std::mem::take(&mut *found.lock().expect("no thread panics with the lock"));
        let answers: Vec<Answer> = found.into_values().map(Answer).collect();
        match solved {
            Ok(()) => Ok(answers),
            Err(halt) => Err(with_partial(py, halt.error, answers)),
        }
    }

    /// Judge someone's `answer`: a board in any form, or None or "impossible".
    ///
    /// With `minimize`, a board must be optimal. That takes a search, unless the `jury`'s answer is given to
    /// compare with. If the jury's is wrong or is beaten, that raises `InputError`.
    #[pyo3(signature = (target, answer, *, jury=None))]
    fn check<'py>(
        &self,
        target: &Object<'py>,
        answer: &Object,
        jury: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, target) = (target.py(), arguments::target(target)?);
        let jury = optional("jury", jury, |jury| submission(jury)?.map_err(exception))?;
        let answer = named(py, "answer", submission(answer))?.map_err(|why| why.to_string());
        let verdict = self.run(py, None, move |solver, _, _| {
            Ok((solver.verdict_with_objectives(target, answer, jury)?, Vec::new()))
        })?;
        result(py, "Verdict", (verdict.word(), verdict.reason))
    }

    /// Write the problem for another solver, as "cnf", "wcnf", "wcnf2022", "opb", "lp" or "mps". It needs `board`.
    #[pyo3(signature = (target, *, format="cnf"))]
    fn export(&self, target: &Object, format: &str) -> PyResult<String> {
        let (py, target, query) = (target.py(), arguments::target(target)?, self.options.query.clone());
        let format: rk::ModelFormat = named(py, "format", format.parse().map_err(exception))?;
        run_plain(py, false, move || {
            let mut model = Vec::new();
            rk::Model::new(query, target, None)?.write(format, &mut model)?;
            Ok(String::from_utf8_lossy(&model).into_owned())
        })
    }

    /// Read a solver's `output` for the model of `export`, as text or a Path, and return its checked board.
    fn decode(&self, target: &Object, output: &Object) -> PyResult<Board> {
        let (py, target, query) = (target.py(), arguments::target(target)?, self.options.query.clone());
        let text = named(py, "output", written(output))?;
        let found = run_plain(py, false, move || rk::Model::new(query, target, None)?.decode(&text))?;
        Ok(Board { squares: found.board().clone(), rules: self.options.rules.clone() })
    }

    /// Iterate lazily over every optimal board, or over every board if nothing is minimised.
    ///
    /// Boards that a rotation or a reflection maps onto each other count once, and obstacles that the piece
    /// never meets are left out. The time limit counts only the time spent waiting for boards.
    #[pyo3(signature = (target, *, limit=None))]
    fn list_boards(&self, target: &Object, limit: Option<&Object>) -> PyResult<Listing> {
        let solver = self.options.query.clone().time_limit(None).build().map_err(exception)?;
        let time = self.options.time_limit.into_iter().chain(self.options.total_time).min();
        Listing::new(&solver, arguments::target(target)?, optional("limit", limit, whole)?, time)
    }

    /// Find every value that the size can give.
    ///
    /// With `answers`, it keeps a board for each value and a proof for each gap. `certificate` is a folder
    /// for evidence of all that. If a limit leaves anything undecided, there is a warning.
    #[pyo3(signature = (*, answers=false, certificate=None, progress=None))]
    fn spectrum<'py>(
        &self,
        py: Python<'py>,
        answers: bool,
        certificate: Option<PathBuf>,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (digest, values, answers) = self.run(py, progress, move |solver, cancel, reporter| {
            let table = certificate.map(|folder| rk::TableCertificate::open(&folder, solver)).transpose()?;
            let spectrum =
                rk::Spectrum::observed(solver, |done, total| reporter.steps("pairs", done, total))?;
            let (digest, mut warnings) = digest(&spectrum.summary());
            if let Some(mut table) = table.filter(|_| !is_interrupted(cancel)) {
                spectrum.add_to(&mut table)?;
                warnings.extend(write_table(table, reporter)?);
            }
            let kept = || {
                spectrum.answers().take_while(|_| !is_interrupted(cancel)).map(|answer| answer.map(Answer))
            };
            let answers = answers.then(|| kept().collect::<rk::Result<Vec<_>>>()).transpose()?;
            Ok(((digest, spectrum.values(), answers), warnings))
        })?;
        let values = values.into_iter().map(|value| fraction(py, value)).collect::<PyResult<Vec<_>>>()?;
        let (size, count, edges, holes, complete, table) = digest;
        result(py, "Spectrum", (size, count, edges, holes, complete, table, values, answers))
    }

    /// Count the size's values and find its holes. For the knight on a plain board, a theorem does that at once.
    #[pyo3(signature = (*, progress=None))]
    fn summary<'py>(&self, py: Python<'py>, progress: Option<&Object>) -> PyResult<Object<'py>> {
        let digest = self.run(py, progress, |solver, _, reporter| {
            rk::Summary::observed(solver, |done, total| reporter.steps("pairs", done, total))
                .map(|summary| digest(&summary))
        })?;
        result(py, "Summary", digest)
    }
}
