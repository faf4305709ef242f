//! Boards that are gathered for one picture.

use returned_knight::{Answer, Evaluation, Picture, Result, Rules};

use super::streams::{Output, tell, warn};

/// The boards that are drawn unless the user asks for a number.
pub const USUAL_BOARDS: u64 = 100;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct PictureOptions {
    /// With --format svg or tikz: draw the move graph
    #[arg(long)]
    pub moves: bool,
    /// With --format svg or tikz: leave out the caption, the key and the coordinates
    #[arg(long)]
    pub no_caption: bool,
}

impl PictureOptions {
    pub fn picture(self, rules: &Rules, is_tikz: bool) -> Picture {
        Picture::new(rules).moves(self.moves).caption(!self.no_caption).tikz(is_tikz)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct PlotOptions {
    /// With --format svg or tikz: plot the long tail, on a log scale
    #[arg(long, alias = "log")]
    pub log_scale: bool,
}

pub struct Sheet {
    pub options: PictureOptions,
    is_tikz: bool,
    pub most_boards: u64,
    rules: Option<Rules>,
    boards: Vec<Evaluation>,
    /// Those of the boards, if they came in answers.
    answers: Vec<Answer>,
    left_out: u64,
}

impl Sheet {
    pub fn new(options: PictureOptions, is_tikz: bool) -> Self {
        Self {
            options,
            is_tikz,
            most_boards: USUAL_BOARDS,
            rules: None,
            boards: Vec::new(),
            answers: Vec::new(),
            left_out: 0,
        }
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

    pub fn add_answer(&mut self, answer: &Answer) {
        answer.evaluation().into_iter().for_each(|found| self.add(found, answer.rules()));
        self.answers.resize(self.boards.len(), answer.clone());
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
        let picture = self.options.picture(rules, self.is_tikz);
        output.print(match (is_stream, self.answers.first()) {
            (true, Some(_)) => picture.answers(&self.answers),
            (true, None) => picture.sheet(&self.boards),
            (false, Some(answer)) => picture.answer(answer),
            (false, None) => picture.board(&self.boards[0]),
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
