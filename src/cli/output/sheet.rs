//! Boards that are gathered for one picture.

use returned_knight::{Evaluation, Picture, Result, Rules};

use super::streams::{Output, tell, warn};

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

    /// A sheet is for one piece, and ends at the first board that it has no room for. The very first is
    /// always taken, so that a board too large to draw is an error.
    pub fn add(&mut self, found: &Evaluation, rules: &Rules) {
        let has_room = self.left_out == 0
            && (self.boards.len() as u64) < self.most_boards
            && Picture::has_room(self.boards.iter().chain([found]).map(|found| found.board().size()));
        if self.rules.get_or_insert_with(|| rules.clone()) == rules && has_room || self.boards.is_empty() {
            self.boards.push(found.clone());
        } else {
            self.left_out += 1;
        }
    }

    /// Whether another board like the last would be left out.
    pub fn is_full(&self) -> bool {
        let sizes = self.boards.iter().chain(self.boards.last()).map(|found| found.board().size());
        self.left_out > 0 || !Picture::has_room(sizes)
    }

    /// With no board there is no picture, and an empty file should not replace an older one.
    pub fn finish(self, mut output: Output, is_stream: bool, code: u8) -> Result<u8> {
        let Some(rules) = &self.rules else {
            tell("there is no board to draw, so nothing was written");
            return Ok(code);
        };
        let picture = Picture::new(rules).moves(self.moves);
        output.print(if is_stream {
            picture.sheet(&self.boards)
        } else {
            picture.board(&self.boards[0])
        }?)?;
        if self.left_out > 0 {
            warn(format_args!(
                "the sheet holds the first {} boards of one piece; boards left out: {}",
                self.boards.len(),
                self.left_out
            ));
        }
        output.finish_work(is_stream, code)
    }
}
