//! Judges someone's answer.

use crate::{Board, Result, Solver, Status, Target, error::refuse};

impl Solver {
    /// Says what is wrong with an answer, or `None` if it is right. The answer is a board, or
    /// `None` for "impossible". Any valid board is right: objectives play no part.
    ///
    /// Fails if the time runs out before "impossible" can be judged.
    pub fn judge(&self, target: Target, answer: Option<Board>) -> Result<Option<String>> {
        if let Some(board) = answer {
            return Ok(self.problem.check(board, target).err());
        }
        let ours = self.without_objectives().solve(target)?;
        match (ours.status(), ours.board()) {
            (Status::Infeasible, _) => Ok(None),
            (_, Some(board)) => Ok(Some(format!(
                "{target} is not impossible: the {} board {} has it",
                board.size(),
                board.fen()
            ))),
            _ => refuse!("cannot tell in the time whether {target} is impossible; raise --time-limit"),
        }
    }
}
