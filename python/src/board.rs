//! `Board`: squares, and the rules under which they are walked.

use std::{
    collections::HashSet,
    hash::{Hash, Hasher},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use pyo3::{prelude::*, types::IntoPyDict};
use returned_knight as rk;

use crate::{
    arguments::{
        self, each, is_integer, named, optional, pair, square, squares, text, time, whole, wrong_type,
    },
    results::{InputError, Object, exception, fraction, remade, result, view, warn},
    work::{cancel_within, run, run_plain},
};

/// Up to so many squares, work on a board takes well under a millisecond.
pub const SMALL_AREA: usize = 2500;
const LONGEST_FEN_IN_REPR: usize = 200;

/// A rectangle of open squares and obstacles, with a start and a piece. It never changes.
///
/// `board` is text in any form that the command reads, a list of rows, a `pathlib.Path`, another
/// `Board`, or a size such as `(8, 8)`, which needs `start`. A square is a name such as "b1", or
/// `(row, column)` from the top left. `blocked` adds obstacles. `piece` is a name such as "camel" or
/// "queen", a leap `(1, 3)`, or a union "knight+wazir", `torus` joins opposite edges, and `cylinder` the left and right ones. `x_means` says
/// whether an X in the text is an "obstacle" or "open".
///
/// >>> Board(["...", "..N", "..#", "..."])
/// Board('3/2N/2*/3')
/// >>> Board((3, 3), start="a1", blocked="c3", piece="king")
/// Board('2*/3/N2', piece='king')
#[pyclass(frozen, eq, hash, module = "returned_knight")]
#[derive(Clone, PartialEq)]
pub struct Board {
    pub squares: rk::Board,
    pub rules: rk::Rules,
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.squares.hash(state);
    }
}

fn meaning_of_x(value: &Object) -> PyResult<rk::XMeans> {
    match text(value)?.as_str() {
        "obstacle" => Ok(rk::XMeans::Obstacle),
        "open" => Ok(rk::XMeans::Open),
        _ => Err(InputError::new_err("write \"obstacle\" or \"open\"")),
    }
}

/// The text of a file, or of rows as JSON.
pub fn written(board: &Object) -> PyResult<String> {
    if let Ok(text) = text(board) {
        return Ok(text);
    }
    if let Ok(path) = board.extract::<PathBuf>() {
        return arguments::open(&path).and_then(rk::read_text).map_err(exception);
    }
    // pandas has NaN for a blank cell.
    let is_blank = |cell: &Object| cell.is_none() || cell.extract::<f64>().is_ok_and(f64::is_nan);
    let cell = |cell: &Object| if is_blank(cell) { Ok(String::new()) } else { text(cell) };
    let row = |row: &Object| match text(row) {
        Ok(text) => Ok(serde_json::Value::from(text)),
        Err(_) => each(row, "a row", cell).map(serde_json::Value::from),
    };
    // A DataFrame would give its column names.
    let rows = if board.hasattr("to_numpy")? { board.call_method0("to_numpy")? } else { board.clone() };
    let rows = each(&rows, "a Board, its text, its rows, a Path or a size", row)?;
    Ok(format!("[{}]", rows.iter().map(ToString::to_string).collect::<Vec<_>>().join(",\n")))
}

/// Someone's answer: a board, `None` for "impossible", or why it cannot be read.
pub fn submission(answer: &Object) -> PyResult<rk::Result<Option<rk::Board>>> {
    Ok(match answer.cast::<Board>() {
        Ok(board) => Ok(Some(board.get().squares.clone())),
        Err(_) if answer.is_none() => Ok(None),
        Err(_) => {
            let text = written(answer)?;
            answer.py().detach(|| rk::BoardText::parse(&text, None).map(|read| read.board))
        }
    })
}

/// A board in any form, which need not have a start, and its rules.
pub fn read_map(map: &Object, start: Option<rk::Square>) -> PyResult<(rk::Map, rk::Rules)> {
    if let Ok(board) = map.cast::<Board>() {
        let Board { squares, rules } = board.get().clone();
        return Ok((squares.into(), rules));
    }
    let text = written(map)?;
    let map = run_plain(map.py(), text.len() <= 4 * SMALL_AREA, move || rk::Map::parse(&text, None, start))?;
    let rules = map.rules().cloned().unwrap_or_default();
    Ok((map, rules))
}

impl Board {
    fn read(board: &Object, start: Option<rk::Square>, x_means: Option<rk::XMeans>) -> PyResult<Self> {
        if let Ok(board) = board.cast::<Self>() {
            return Ok(board.get().clone());
        }
        if board.hasattr("status")? {
            return Err(wrong_type(board, "a board, such as answer.board"));
        }
        let is_size = |text: String| text.trim() != "0" && text.parse::<rk::Size>().is_ok();
        if is_integer(board) || pair(board).is_some() || text(board).is_ok_and(is_size) {
            let size = arguments::size(board)?;
            let start =
                start.ok_or_else(|| InputError::new_err("a size needs a start, such as start=\"a1\""))?;
            return Ok(Self {
                squares: rk::Board::new(size, start, &[]).map_err(exception)?,
                rules: rk::Rules::default(),
            });
        }
        let text = written(board)?;
        let read = run_plain(board.py(), text.len() <= 4 * SMALL_AREA, move || {
            rk::BoardText::parse_with_start(&text, x_means, start)
        })?;
        let squares =
            read.board.ok_or_else(|| InputError::new_err("it says \"impossible\", and holds no board"))?;
        Ok(Self { squares, rules: read.rules.unwrap_or_default() })
    }

    fn name(&self, square: rk::Square) -> String {
        square.name(self.squares.size()).expect("the square is on this board")
    }

    fn draw(&self, picture: rk::Picture) -> PyResult<String> {
        picture.board(&rk::evaluate(self.squares.clone(), &self.rules)).map_err(exception)
    }

    fn is_small(&self) -> bool {
        self.squares.size().area() <= SMALL_AREA && !self.rules.piece.slides()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (board, *, start=None, blocked=None, piece=None, torus=None, cylinder=None, x_means=None))]
    fn new(
        board: &Object,
        start: Option<&Object>,
        blocked: Option<&Object>,
        piece: Option<&Object>,
        torus: Option<bool>,
        cylinder: Option<bool>,
        x_means: Option<&Object>,
    ) -> PyResult<Self> {
        let (start, x_means) =
            (optional("start", start, square)?, optional("x_means", x_means, meaning_of_x)?);
        let Self { squares: mut grid, rules } =
            named(board.py(), "board", Self::read(board, start, x_means))?;
        if start.is_some() || blocked.is_some() {
            let mut blocked = optional("blocked", blocked, squares)?.unwrap_or_default();
            blocked.extend(grid.blocked());
            grid = rk::Board::new(grid.size(), start.unwrap_or(grid.start_square()), &blocked)
                .map_err(exception)?;
        }
        let piece = optional("piece", piece, arguments::piece)?;
        let piece = piece.unwrap_or(rules.piece);
        let rules = match (torus, cylinder) {
            (Some(true), Some(true)) => {
                return Err(InputError::new_err("a board is a torus or a cylinder, not both"));
            }
            (Some(true), _) => rk::Rules::new(piece, true),
            _ if cylinder.unwrap_or(rules.cylinder) => rk::Rules::on_cylinder(piece),
            _ => rk::Rules::new(piece, torus.unwrap_or(rules.torus)),
        };
        rules.check_size(grid.size()).map_err(exception)?;
        Ok(Self { squares: grid, rules })
    }

    /// The numbers of rows and columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.squares.size().rows(), self.squares.size().columns())
    }

    /// The rows from the top: "." is open, "#" an obstacle and "N" the start.
    #[getter]
    fn rows(&self) -> Vec<String> {
        self.squares.rows()
    }

    /// The board in FEN, with "*" for an obstacle.
    #[getter]
    fn fen(&self) -> String {
        self.squares.fen()
    }

    /// The start's name.
    #[getter]
    fn start(&self) -> String {
        self.name(self.squares.start_square())
    }

    /// The number of obstacles.
    #[getter]
    fn obstacles(&self) -> usize {
        self.squares.obstacles()
    }

    /// The names of the squares with obstacles, row by row from the top.
    #[getter]
    fn blocked(&self) -> Vec<String> {
        self.squares.blocked().map(|square| self.name(square)).collect()
    }

    /// The piece's name, or its leaps.
    #[getter]
    fn piece(&self) -> String {
        self.rules.piece.to_string()
    }

    /// Whether opposite edges are joined.
    #[getter]
    fn torus(&self) -> bool {
        self.rules.torus
    }

    /// Whether the left and right edges are joined, and no others.
    #[getter]
    fn cylinder(&self) -> bool {
        self.rules.cylinder
    }

    /// Find the exact expected return time.
    fn evaluate<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let (py, Self { squares, rules }) = (this.py(), this.get().clone());
        let found = run_plain(py, this.get().is_small(), move || Ok(rk::evaluate(squares, &rules)))?;
        let value = fraction(py, found.return_time())?;
        result(py, "Evaluation", (this, value, found.start_degree(), found.edges(), found.squares()))
    }

    /// Find exact statistics of the return time T: P(T = n) for n `up_to`, and the expected time `to` a square.
    ///
    /// The plot shows the bulk of the distribution, whatever `up_to` is, or with `log_scale` its tail too.
    /// If `total_time` runs out, the distribution is shorter, with a warning; before it is begun, that
    /// raises `StoppedError`.
    #[pyo3(signature = (*, up_to=None, to=None, log_scale=false, total_time=None, progress=None))]
    #[pyo3(text_signature = "($self, *, up_to=20, to=None, log_scale=False, total_time=None, progress=None)")]
    fn analyze<'py>(
        this: &Bound<'py, Self>,
        up_to: Option<&Object>,
        to: Option<&Object>,
        log_scale: bool,
        total_time: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, Self { squares, rules }) = (this.py(), this.get().clone());
        let (up_to, to) = (optional("up_to", up_to, whole)?.unwrap_or(20), optional("to", to, square)?);
        let cancel = cancel_within(optional("total_time", total_time, time)?.flatten());
        let (found, svg) = run(py, &cancel.clone(), progress, move |reporter| {
            let progress = |done| reporter.steps("moves", done, up_to);
            let found = rk::Analysis::cancellable(squares, &rules, up_to, to, progress, &cancel)?;
            rk::Picture::new(&rules).log_scale(log_scale).analysis(&found).map(|svg| (found, svg))
        })?;
        let last = found.distribution.len() - 1;
        if last < up_to {
            warn(py, &format!("total_time ran out, so the distribution goes only up to n = {last}"))?;
        }
        let stationary =
            found.squares.iter().map(|square| (&square.name, &square.stationary)).into_py_dict(py)?;
        let times =
            found.squares.iter().map(|square| (&square.name, &square.return_time)).into_py_dict(py)?;
        let rk::Analysis { mean, variance, median, distribution, hitting_time, .. } = found;
        result(
            py,
            "Analysis",
            (this, mean, variance, median, distribution, stationary, times, hitting_time, svg),
        )
    }

    /// Play seeded `games`, each until the first return. The result depends on `seed`, and not on `threads`.
    #[pyo3(signature = (*, games=None, seed=None, threads=None, log_scale=false, total_time=None, progress=None))]
    #[pyo3(
        text_signature = "($self, *, games=1000000, seed=0, threads=None, log_scale=False, total_time=None, progress=None)"
    )]
    fn simulate<'py>(
        this: &Bound<'py, Self>,
        games: Option<&Object>,
        seed: Option<&Object>,
        threads: Option<&Object>,
        log_scale: bool,
        total_time: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, Self { squares, rules }) = (this.py(), this.get().clone());
        let games = optional("games", games, whole)?.unwrap_or(1_000_000);
        let seed = optional("seed", seed, whole)?.unwrap_or(0) as u64;
        let threads = optional("threads", threads, arguments::threads)?.unwrap_or(0);
        let cancel = cancel_within(optional("total_time", total_time, time)?.flatten());
        let (svg, played) = run(py, &cancel.clone(), progress, move |reporter| {
            let done = AtomicUsize::new(0);
            let progress = |more: u64| {
                reporter.steps("games", done.fetch_add(more as usize, Relaxed) + more as usize, games)
            };
            let played =
                rk::Simulation::cancellable(squares, &rules, games as u64, seed, threads, progress, &cancel)?;
            Ok((rk::Picture::new(&rules).log_scale(log_scale).simulation(&played).ok(), played))
        })?;
        let exact = fraction(py, played.evaluation.return_time())?;
        result(
            py,
            "Simulation",
            (
                this,
                exact,
                played.mean,
                played.interval,
                played.games,
                played.moves,
                played.visits,
                played.histogram.into_py_dict(py)?,
                svg,
            ),
        )
    }

    /// Draw it as SVG, with the move graph if `moves` is true, and bare unless `caption` is.
    #[pyo3(signature = (*, moves=false, caption=true))]
    fn svg(&self, moves: bool, caption: bool) -> PyResult<String> {
        self.draw(rk::Picture::new(&self.rules).moves(moves).caption(caption))
    }

    /// Draw it as a tikzpicture for LaTeX, as `svg` does.
    #[pyo3(signature = (*, moves=false, caption=true))]
    fn tikz(&self, moves: bool, caption: bool) -> PyResult<String> {
        self.draw(rk::Picture::new(&self.rules).moves(moves).caption(caption).tikz(true))
    }

    /// Make the move graph, of the squares that are `reachable`, or else of all that are open.
    ///
    /// Nodes are names, with their places as the attribute "pos". `graph.graph["start"]` is the start.
    #[pyo3(signature = (*, reachable=true))]
    fn to_networkx<'py>(&self, py: Python<'py>, reachable: bool) -> PyResult<Object<'py>> {
        let moves = self.squares.moves(&self.rules).map_err(exception)?;
        let moves: Vec<_> = moves.into_iter().map(|[from, to]| (self.name(from), self.name(to))).collect();
        let ((rows, columns), blocked) = (self.size(), HashSet::<String>::from_iter(self.blocked()));
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let places =
            squares.map(|(row, column)| (self.name(rk::Square::new(row, column)), (column, rows - 1 - row)));
        let places = places.filter(|(name, _)| !blocked.contains(name)).into_py_dict(py)?;
        view(py, "graph")?
            .call((places, moves, self.start()), Some(&[("reachable", reachable)].into_py_dict(py)?))
    }

    fn _repr_svg_(&self) -> Option<String> {
        rk::Picture::has_room([self.squares.size()]).then(|| self.svg(false, true).ok())?
    }

    fn __repr__(&self) -> String {
        let fen = self.fen();
        let piece =
            (self.rules.piece != rk::Piece::default()).then(|| format!(", piece='{}'", self.rules.piece));
        let shapes = [(self.rules.torus, ", torus=True"), (self.rules.cylinder, ", cylinder=True")];
        let rules = piece.unwrap_or_default()
            + shapes.into_iter().find(|&(is_so, _)| is_so).map_or("", |(_, words)| words);
        match fen.len() <= LONGEST_FEN_IN_REPR {
            true => format!("Board('{fen}'{rules})"),
            false => format!(
                "<Board {}, start {}, obstacles {}{rules}>",
                self.squares.size(),
                self.start(),
                self.obstacles()
            ),
        }
    }

    fn __str__(&self) -> String {
        self.squares.to_string()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let rules = [("piece", this.get().piece())].into_py_dict(this.py())?;
        rules.set_item("torus", this.get().rules.torus)?;
        rules.set_item("cylinder", this.get().rules.cylinder)?;
        remade(this, (this.get().fen(),), &rules)
    }
}
