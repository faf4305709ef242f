//! Whether a board answers a problem.

use super::definition::Problem;
use crate::{
    board::{Board, Obstacles, square_name},
    value::{Evaluation, Target, evaluate_leaper},
};

impl Problem {
    /// How a board breaks the size, a pinned square or the limit on obstacles, if it does.
    pub fn misfit(&self, board: &Board) -> Option<String> {
        match (self.exact, board.size()) {
            (true, size) if size != self.size => {
                Some(format!("the board is {size}, but must be {}", self.size))
            }
            (false, size) if !size.fits_in(self.size) => {
                Some(format!("the board is {size}, but must fit in {}", self.size))
            }
            (_, size) if let Some(most) = self.most_area.filter(|&most| size.area() > most) => Some(format!(
                "the {size} board has an area of {}, more than the limit of {most}",
                size.area()
            )),
            (_, size) if !self.allows_size(size) => {
                Some(format!("the board is {size}, but must be square for {} symmetry", self.pins.symmetry))
            }
            _ => self.pins.broken_by(board).or_else(|| {
                let most = self.most_obstacles.filter(|&most| Obstacles(board.obstacles()) > most)?;
                Some(format!(
                    "the board has {} obstacles, more than the limit of {}",
                    board.obstacles(),
                    most.0
                ))
            }),
        }
    }

    /// Evaluates a board that is said to answer `target`, and says what is wrong if it does not.
    pub fn check(&self, board: Board, target: Target) -> Result<Evaluation, String> {
        if let Some(misfit) = self.misfit(&board) {
            return Err(misfit);
        }
        let (found, reached) = evaluate_leaper(board, &self.rules);
        match (found.return_time(), found.start_degree()) {
            (value, degree) if value == target && self.allows_degree(degree) => {
                self.misfit_in_reach(&found, &reached).map_or(Ok(found), Err)
            }
            (value, degree) if value == target => {
                Err(format!("the start has degree {degree}, but must have {}", self.spelt_degrees()))
            }
            (_, 0) => Err(format!(
                "the {} has no move, so the board's value is 0, not {target}",
                self.rules.piece.noun()
            )),
            (value, degree) => {
                Err(format!("the board's value is 2·{}/{degree} = {value}, not {target}", found.edges()))
            }
        }
    }

    /// How the `reached` squares break their limit or their symmetry, if they do.
    fn misfit_in_reach(&self, found: &Evaluation, reached: &[bool]) -> Option<String> {
        let (piece, size, group) = (self.rules.piece.noun(), found.board().size(), self.pins.symmetry);
        if let Some(most) = self.most_squares.filter(|&most| found.squares() > most) {
            return Some(format!(
                "the {piece} reaches {} squares, more than the limit of {most}",
                found.squares()
            ));
        }
        let mut images = group
            .members(size)
            .skip(1)
            .flat_map(|symmetry| (0..size.area()).map(move |square| (square, symmetry.apply(square))));
        let (square, image) = images.find(|&(square, image)| reached[square] && !reached[image])?;
        let [square, image] = [square, image].map(|square| square_name(size, square));
        Some(format!(
            "the {piece} reaches {square} and not its image {image}, so the board lacks {group} symmetry"
        ))
    }
}
