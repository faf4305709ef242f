//! `Answer`, and the files that hold many.

use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
};

use pyo3::{prelude::*, types::PyDict};
use returned_knight as rk;

use crate::{
    arguments::{each, open, wrong_type},
    board::Board,
    options::Options,
    results::{InputError, Object, describe, exception, fraction, objectives, remade, result, view, warn},
    work::run_plain,
};

/// The result for one target. "optimal" and "infeasible" mean proven, and every board has been checked.
///
/// `Answer(record)` reads the JSON of `to_json` or of the command. That evaluates the board again, but takes
/// the bounds on trust.
#[pyclass(frozen, eq, hash, module = "returned_knight")]
pub struct Answer(pub rk::Answer);

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

impl Hash for Answer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.target().hash(state);
    }
}

impl Answer {
    fn line(&self) -> String {
        let size = self.0.board().map(|board| format!(" on {}", board.size())).unwrap_or_default();
        let mut parts = vec![format!("{}: {}{size}", self.0.target(), self.0.status())];
        parts.extend(self.0.objectives().iter().map(describe));
        let obstacles = self.0.board().map(rk::Board::obstacles);
        parts.extend(
            self.0
                .added_obstacles()
                .filter(|&added| Some(added) < obstacles)
                .map(|added| format!("{added} added")),
        );
        parts.extend(self.0.count().map(|count| {
            format!("boards {}{}", if count.complete { "" } else { "at least " }, count.boards)
        }));
        // A reason from someone's file must not bring its escapes to a terminal.
        let reason =
            self.0.reason().map(|reason| format!("; {}", reason.replace(char::is_control, "\u{fffd}")));
        parts.join(", ") + &reason.unwrap_or_default()
    }
}

#[pymethods]
impl Answer {
    #[new]
    fn new(record: &str) -> PyResult<Self> {
        record.parse().map(Self).map_err(exception)
    }

    /// The fraction that was solved.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        fraction(py, self.0.target())
    }

    /// "optimal"; "feasible", with nothing to minimise or an unfinished proof; "infeasible"; or "unknown".
    #[getter]
    fn status(&self) -> String {
        self.0.status().to_string()
    }

    /// Whether more time could not improve it.
    #[getter]
    fn settled(&self) -> bool {
        self.0.is_settled()
    }

    /// The best board found, if any. It knows its piece.
    #[getter]
    fn board(&self) -> Option<Board> {
        self.0.board().map(|board| Board { squares: board.clone(), rules: self.0.rules().clone() })
    }

    /// The obstacles of that board that `map` and `blocked` did not give.
    #[getter]
    fn added(&self) -> Option<usize> {
        self.0.added_obstacles()
    }

    /// A `Bound` for each name in `minimize`; none if the target is impossible.
    #[getter]
    fn objectives<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        objectives(py, &self.0.objectives())
    }

    /// What found the board and what proved the bound. The wording may change.
    #[getter]
    fn method(&self) -> &str {
        self.0.method()
    }

    /// Why the target is impossible, or why the work stopped early.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.0.reason()
    }

    /// With `count=True`: the number of boards that `list_boards` gives, or at least so many.
    #[getter]
    fn count(&self) -> Option<u64> {
        self.0.count().map(|count| count.boards)
    }

    /// With `count=True`: whether that is all of them.
    #[getter]
    fn count_complete(&self) -> Option<bool> {
        self.0.count().map(|count| count.complete)
    }

    /// With `nearest=True`: what was asked for.
    #[getter]
    fn requested<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.requested().map(|value| fraction(py, value)).transpose()
    }

    /// With `stats=True`: the seconds, and each engine's work.
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import("json")?.call_method1("loads", (serde_json::json!(self.0.stats()).to_string(),))
    }

    /// Return the JSON record that the command prints.
    fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("a record has only text for keys")
    }

    /// Return it as one row of a table, with the names of the command's `--format csv --details`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (row, target, found, board) =
            (PyDict::new(py), self.0.target(), self.0.evaluation(), self.0.board());
        row.set_item("target", self.target(py)?)?;
        row.set_item("p", target.numerator())?;
        row.set_item("q", target.denominator())?;
        row.set_item("decimal", target.to_f64())?;
        row.set_item("status", self.status())?;
        let size = board.map(rk::Board::size);
        let measures = [
            ("obstacles", board.map(rk::Board::obstacles)),
            ("area", size.map(|size| size.area())),
            ("rows", size.map(|size| size.rows())),
            ("columns", size.map(|size| size.columns())),
            ("start_degree", found.map(rk::Evaluation::start_degree)),
            ("edges", found.map(rk::Evaluation::edges)),
            ("squares", found.map(rk::Evaluation::squares)),
        ];
        measures.into_iter().try_for_each(|(name, measure)| row.set_item(name, measure))?;
        for bound in self.0.objectives() {
            row.set_item(bound.name.to_string(), bound.value)?;
            row.set_item(format!("{}_lower_bound", bound.name), bound.lower_bound)?;
        }
        if let Some(count) = self.0.count() {
            row.set_item("count", count.boards)?;
            row.set_item("count_complete", count.complete)?;
        }
        self.requested(py)?.into_iter().try_for_each(|requested| row.set_item("requested", requested))?;
        self.0.stats().into_iter().try_for_each(|stats| row.set_item("seconds", stats.total.seconds))?;
        row.set_item("board", board.map(rk::Board::fen))?;
        row.set_item("method", self.method())?;
        row.set_item("reason", self.reason())?;
        Ok(row)
    }

    /// Draw the board as `Board.svg` does, with the added obstacles told from the given ones.
    #[pyo3(signature = (*, moves=false, caption=true))]
    fn svg(&self, moves: bool, caption: bool) -> PyResult<String> {
        rk::Picture::new(self.0.rules()).moves(moves).caption(caption).answer(&self.0).map_err(exception)
    }

    /// Draw it as a tikzpicture for LaTeX, as `svg` does.
    #[pyo3(signature = (*, moves=false, caption=true))]
    fn tikz(&self, moves: bool, caption: bool) -> PyResult<String> {
        rk::Picture::new(self.0.rules())
            .moves(moves)
            .caption(caption)
            .tikz(true)
            .answer(&self.0)
            .map_err(exception)
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        view(py, "figure")?.call1((self.line(), self.svg(false, true).ok()))
    }

    fn __repr__(&self) -> String {
        format!("<Answer {}>", self.line())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        remade(this, (this.get().to_json(),), &PyDict::new(this.py()))
    }
}

/// Read and merge what the command's `atlas`, `spectrum`, `solve` or `report` wrote as JSON or CSV.
///
/// Returns the best answer for each size and target, in ascending order. What is missing gets a warning.
/// CSV does not say what was asked, so keywords of `Solver`, such as `board` and `piece`, say it. What they leave out is
/// taken from the table's boards, with a warning.
#[pyfunction]
#[pyo3(signature = (*paths, **options))]
pub fn read_results(
    py: Python,
    paths: Vec<PathBuf>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Answer>> {
    let query = Options::new(options.unwrap_or(&PyDict::new(py)))?.query;
    let report = run_plain(py, false, move || {
        let mut report = rk::Report::new().with_tables_about(query);
        paths
            .iter()
            .try_for_each(|path| report.add(&path.display().to_string(), open(path)?))
            .map(|()| report)
    })?;
    report.warnings().iter().try_for_each(|warning| warn(py, warning))?;
    Ok(report.answers().cloned().map(Answer).collect())
}

/// Make the page of the command's `report --format html`, for answers to one question on one size.
///
/// >>> page(solve_many([8, 10, 12], board=4, minimize="obstacles"))
/// <Page: 3 targets>
#[pyfunction]
pub fn page<'py>(answers: &Object<'py>) -> PyResult<Object<'py>> {
    let read = |item: &Object| {
        item.cast::<Answer>().map(|answer| answer.get().0.clone()).map_err(|_| wrong_type(item, "an Answer"))
    };
    let mut report = rk::Report::new();
    for answer in each(answers, "a list of answers", read)? {
        report.add_answer(answer).map_err(exception)?;
    }
    if report.sizes().len() != 1 {
        return Err(InputError::new_err(format!(
            "a page shows one size, and these answers have {}",
            report.sizes().len()
        )));
    }
    let targets = report.answers().count();
    result(answers.py(), "Page", (run_plain(answers.py(), false, move || Ok(report.html()))?, targets))
}
