//! Boards that are gathered for one picture.

use returned_knight::{Evaluation, Picture, Result, Rules};

use super::streams::{Output, tell};

/// The boards that are drawn unless the user asks for a number.
pub const USUAL_BOARDS: u64 = 100;

pub struct Sheet {
    pub moves: bool,
    pub most_boards: u64,
    rules: Option<Rules>,
    boards: Vec<Evaluation>,
    left_out: u64,
}

impl Sheet {
    pub fn new(moves: bool) -> Self {
        Self { moves, most_boards: USUAL_BOARDS, rules: None, boards: Vec::new(), left_out: 0 }
    }

    /// A sheet is for one piece, so boards for any other are left out.
    pub fn add(&mut self, found: &Evaluation, rules: &Rules) {
        if self.rules.get_or_insert_with(|| rules.clone()) == rules
            && (self.boards.len() as u64) < self.most_boards
        {
            self.boards.push(found.clone());
        } else {
            self.left_out += 1;
        }
    }

    /// With no board there is no picture, and an empty file should not replace an older one.
    pub fn finish(self, mut output: Output, is_stream: bool) -> Result<()> {
        let Some(rules) = &self.rules else { return Ok(()) };
        let picture = Picture::new(rules).moves(self.moves);
        output.print(if is_stream {
            picture.sheet(&self.boards)
        } else {
            picture.board(&self.boards[0])
        }?)?;
        if self.left_out > 0 {
            tell(format_args!(
                "warning: the sheet holds the first {} boards of one piece; boards left out: {}",
                self.boards.len(),
                self.left_out
            ));
        }
        output.finish()
    }
}
