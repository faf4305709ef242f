//! The exact evaluator. It works out its own moves and shares no code with what builds boards.

use serde::{Serialize, Serializer};

use super::{pair::Pair, target::Target};
use crate::{
    base::{FORMAT, Result},
    board::{Board, Piece, Rules},
};

/// A board with its exact value. Only [`evaluate`] makes one, so an unchecked board cannot be
/// part of an answer. It serialises as the JSON record that `eval` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    board: Board,
    start_degree: usize,
    edges: usize,
    squares: usize,
}

impl Evaluation {
    /// The board that was evaluated.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The expected number of moves until the first return: 2E/d, or 0 with no move.
    pub fn return_time(&self) -> Target {
        Target::reduced(2 * self.edges as u64, self.start_degree.max(1) as u64)
    }

    /// d, the number of legal moves from the start.
    pub fn start_degree(&self) -> usize {
        self.start_degree
    }

    /// E, the number of edges that the piece can reach.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// The number of squares that the piece can reach, the start included.
    pub fn squares(&self) -> usize {
        self.squares
    }

    /// The JSON record that stands in for one where there is no board: the same keys, with `null`.
    pub fn absent() -> impl Serialize {
        record(None)
    }

    pub(crate) fn pair(&self) -> Pair {
        Pair { degree: self.start_degree, edges: self.edges }
    }
}

fn record(found: Option<&Evaluation>) -> serde_json::Value {
    serde_json::json!({
        "format": FORMAT,
        "return_time": found.map(Evaluation::return_time),
        "start_degree": found.map(Evaluation::start_degree),
        "edges": found.map(Evaluation::edges),
        "squares": found.map(Evaluation::squares),
    })
}

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        record(Some(self)).serialize(out)
    }
}

/// Finds a board's expected return time, in time linear in its area. For a piece that slides, the
/// time is linear in its moves: see [`Rules::check_size`].
///
/// ```
/// use returned_knight::{Rules, evaluate};
///
/// let value = evaluate("... ..N ..# ...".parse()?, &Rules::default());
/// assert_eq!(value.return_time().to_string(), "22/3");
/// assert_eq!((value.start_degree(), value.edges()), (3, 11));
/// # Ok::<(), returned_knight::Error>(())
/// ```
pub fn evaluate(board: Board, rules: &Rules) -> Evaluation {
    if rules.piece.slides() {
        return evaluate_slider(board, rules);
    }
    evaluate_leaper(board, rules).0
}

/// Also flags the squares that the piece reaches.
pub(crate) fn evaluate_leaper(board: Board, rules: &Rules) -> (Evaluation, Vec<bool>) {
    let (rows, columns) = (board.size().rows() as i32, board.size().columns() as i32);
    let wraps = rules.shape().wraps();
    let (steps, land) = (distinct_steps(&rules.piece, wraps, rows, columns), landing(wraps, rows, columns));
    let open = board.open();
    let mut seen = vec![false; open.len()];
    seen[board.start_index()] = true;
    let mut todo = vec![(board.start().0 as i32, board.start().1 as i32)];
    let (mut start_degree, mut degree_sum, mut squares) = (0, 0, 0);
    while let Some((row, column)) = todo.pop() {
        for &(down, right) in &steps {
            let Some((row, column)) = land(row + down, column + right) else { continue };
            let square = (row * columns + column) as usize;
            degree_sum += usize::from(open[square]);
            if open[square] && !seen[square] {
                seen[square] = true;
                todo.push((row, column));
            }
        }
        if squares == 0 {
            start_degree = degree_sum;
        }
        squares += 1;
    }
    (Evaluation { board, start_degree, edges: degree_sum / 2, squares }, seen)
}

fn evaluate_slider(board: Board, rules: &Rules) -> Evaluation {
    let (rows, columns) = (board.size().rows() as i32, board.size().columns() as i32);
    let (steps, open) = (distinct_steps(&rules.piece, [false; 2], rows, columns), board.open());
    let land = landing(rules.shape().wraps(), rows, columns);
    // Two rays can meet a square, which then counts once.
    let mut last_met_from = vec![None; open.len()];
    let (mut reached, mut degrees) = (vec![board.start_index()], Vec::new());
    while let Some(&from) = reached.get(degrees.len()) {
        let mut degree = 0;
        for &(down, right) in &steps {
            let is_ray = rules.piece.repeats(down.unsigned_abs() as usize, right.unsigned_abs() as usize);
            let (mut row, mut column) = (from as i32 / columns, from as i32 % columns);
            while let Some(next) = land(row + down, column + right) {
                (row, column) = next;
                let to = (row * columns + column) as usize;
                if to == from || !open[to] {
                    break;
                }
                let earlier = last_met_from[to].replace(from);
                degree += usize::from(earlier != Some(from));
                reached.extend((earlier.is_none() && to != reached[0]).then_some(to));
                if !is_ray {
                    break;
                }
            }
        }
        degrees.push(degree);
    }
    Evaluation {
        board,
        start_degree: degrees[0],
        edges: degrees.iter().sum::<usize>() / 2,
        squares: reached.len(),
    }
}

/// Brings a row and a column back onto the board in each direction that wraps; `None` if they stay off it.
fn landing(wraps: [bool; 2], rows: i32, columns: i32) -> impl Fn(i32, i32) -> Option<(i32, i32)> {
    let onto = |at: i32, side, wraps: bool| {
        if (0..side).contains(&at) { Some(at) } else { wraps.then(|| at.rem_euclid(side)) }
    };
    move |row, column| Some((onto(row, rows, wraps[0])?, onto(column, columns, wraps[1])?))
}

/// One step for each other square that a jump can lead to.
fn distinct_steps(piece: &Piece, wraps: [bool; 2], rows: i32, columns: i32) -> Vec<(i32, i32)> {
    let wrap = |step: i32, side, wraps| if wraps { step.rem_euclid(side) } else { step };
    let mut steps = Vec::with_capacity(8);
    for &(a, b) in piece.leaps() {
        let mut step = (a as i32, b as i32);
        for turn in 0..8 {
            // Reflecting in an axis and a diagonal by turns visits all eight images.
            step = if turn % 2 == 0 { (step.0, -step.1) } else { (step.1, step.0) };
            let wrapped = (wrap(step.0, rows, wraps[0]), wrap(step.1, columns, wraps[1]));
            if wrapped != (0, 0) && !steps.contains(&wrapped) {
                steps.push(wrapped);
            }
        }
    }
    steps
}
