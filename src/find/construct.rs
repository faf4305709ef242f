//! The analytic construction: which frame is filled, and how it is put on the board.

use super::{fill::fill, pattern::by_pattern};
use crate::{
    board::{Board, Placement, Size},
    ledger::Holes,
    problem::Problem,
    value::Pair,
};

/// A board for one of `pairs`, if the construction fits. A miss proves nothing.
pub(crate) fn construct_board(problem: &Problem, pairs: &[Pair]) -> Option<Board> {
    if !problem.pins.symmetry.is_trivial() {
        return None;
    }
    let is_answer = |board: &Board| {
        problem.most_squares.is_none() || problem.check(board.clone(), pairs[0].value()).is_ok()
    };
    if problem.allows_size(problem.size) {
        return within_size(problem, pairs).filter(is_answer);
    }
    problem.check_searchable().ok()?;
    let size =
        problem.deciding_sizes(usize::MAX).into_iter().max_by_key(|&size| problem.geometry(size).edges())?;
    within_size(&Problem { size, ..problem.clone() }, pairs).filter(is_answer)
}

fn within_size(problem: &Problem, pairs: &[Pair]) -> Option<Board> {
    let holes = Holes::of(problem.size, &problem.rules);
    let mut pairs =
        pairs.iter().copied().filter(|&pair| holes.is_none_or(|holes| !holes.contains(pair))).peekable();
    let compact = pairs
        .peek()
        .filter(|_| problem.pins.is_empty() && problem.rules.shape().is_flat())
        .and_then(|&pair| in_strip(problem, pair))
        .filter(|board| problem.most_obstacles.is_none() || problem.misfit(board).is_none());
    compact.or_else(|| {
        let geometry = problem.geometry(problem.size);
        let fits = |board: &Board| problem.misfit(board).is_none();
        pairs.filter(|pair| pair.edges <= geometry.edges()).find_map(|pair| {
            let filled = || Some(finish(problem, fill(&geometry, &problem.pins, pair)?, problem.size));
            let sure =
                holes.filter(|_| problem.pins.is_empty()).and_then(|holes| upright(problem, holes, pair));
            sure.filter(fits).or_else(|| filled().filter(fits))
        })
    })
}

/// Fills a strip whose width makes the result roughly square.
fn in_strip(problem: &Problem, pair: Pair) -> Option<Board> {
    let reach = problem.rules.piece.reach();
    // A square deep in the strip adds half its moves. An even width is what the argument needs.
    let side = (2 * pair.edges / problem.rules.piece.moves()).isqrt() + 1;
    let least_width = if pair.degree > 2 { 2 * reach + 2 } else { reach + 2 };
    let width = side.max(least_width).next_multiple_of(2).min(problem.size.columns());
    let strip = Size::of(problem.size.rows().min(2 * side + 8 * reach), width);
    let placement = fill(&problem.geometry(strip), &problem.pins, pair)?;
    Some(finish(problem, placement, strip))
}

/// The theorem's board, turned if the problem's lies on its side.
fn upright(problem: &Problem, holes: Holes, pair: Pair) -> Option<Board> {
    let (mut placement, mut frame) = by_pattern(holes, pair)?;
    if problem.size.rows() < problem.size.columns() {
        for square in placement.inside.iter_mut().chain([&mut placement.start]) {
            let (row, column) = frame.coordinates(*square);
            *square = column * frame.rows() + row;
        }
        frame = frame.transposed();
    }
    Some(finish(problem, placement, frame))
}

/// Moves a placement from `frame` to the size asked for, or else crops it.
fn finish(problem: &Problem, mut placement: Placement, frame: Size) -> Board {
    let places = || placement.inside.iter().map(|&square| frame.coordinates(square));
    let size = if !problem.may_crop() {
        problem.size
    } else {
        places().fold(Size::of(1, 1), |size, (row, column)| {
            Size::of(size.rows().max(row + 1), size.columns().max(column + 1))
        })
    };
    for square in placement.inside.iter_mut().chain([&mut placement.start]) {
        let (row, column) = frame.coordinates(*square);
        *square = row * size.columns() + column;
    }
    placement.board(&problem.geometry(size), &problem.pins.blocked)
}
