//! Boards and analyses as SVG documents.

use num_traits::ToPrimitive;

use super::{
    board::Drawing,
    plot::plot_distribution,
    svg::{Panel, document},
};
use crate::{
    base::{Result, limits, refuse},
    board::{Rules, Size, square_name},
    value::Evaluation,
    walk::Analysis,
};

/// Draws boards as SVG that reads in greyscale too.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    rules: Rules,
    moves: bool,
}

impl Picture {
    /// For boards that are walked under `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), moves: false }
    }

    /// Whether to draw the reachable move graph.
    pub fn moves(self, moves: bool) -> Self {
        Self { moves, ..self }
    }

    fn caption(&self, found: &Evaluation) -> Result<String> {
        found.board().size().check_area(limits::STUDY_SQUARES, "a picture")?;
        self.rules.check_size(found.board().size())?;
        let value = match found.start_degree() {
            0 => "no move: 0".to_owned(),
            degree => format!("2·{}/{degree} = {}", found.edges(), found.return_time()),
        };
        let (piece, shape) = (&self.rules.piece, self.rules.shape());
        Ok(match (piece.is_knight(), shape.is_flat()) {
            (true, true) => value,
            (_, true) => format!("{piece}: {value}"),
            (_, false) => format!("{piece} on a {}: {value}", shape.noun()),
        })
    }

    /// The board with coordinates, a key, and its value as the caption.
    pub fn board(&self, found: &Evaluation) -> Result<String> {
        let caption = self.caption(found)?;
        let drawing = Drawing::new(found.board(), &self.rules);
        Ok(document(
            &caption,
            &[drawing.plain(self.moves), Panel::line(&caption, drawing.type_size() * 1.4), drawing.key()],
        ))
    }

    /// Whether a [sheet](Self::sheet) has room for boards of these sizes: 10,000 squares each, and
    /// 100,000 together.
    pub fn has_room(sizes: impl IntoIterator<Item = Size>) -> bool {
        let sum = |sum: usize, size: Size| (size.area() <= limits::STUDY_SQUARES).then(|| sum + size.area());
        sizes.into_iter().try_fold(0, sum).is_some_and(|squares| squares <= limits::SHEET_SQUARES)
    }

    /// Many boards in a grid, each numbered and with its value.
    pub fn sheet(&self, boards: &[Evaluation]) -> Result<String> {
        let sizes = || boards.iter().map(|found| found.board().size());
        if !Self::has_room(sizes()) {
            refuse!(
                Limit,
                "the limit for a sheet is {} squares on each board, and {} on all",
                limits::STUDY_SQUARES,
                limits::SHEET_SQUARES
            );
        }
        let (mut tiles, mut drawings) = (Vec::new(), Vec::new());
        for (number, found) in (1..).zip(boards) {
            let size = if sizes().min() == sizes().max() {
                String::new()
            } else {
                format!("{}: ", found.board().size())
            };
            let caption = format!("({number}) {size}{}", self.caption(found)?);
            let drawing = Drawing::new(found.board(), &self.rules).small();
            tiles
                .push(Panel::stack(&[drawing.plain(self.moves), Panel::line(&caption, drawing.type_size())]));
            drawings.push(drawing);
        }
        let title = format!("{} board{}", boards.len(), if boards.len() == 1 { "" } else { "s" });
        let key = drawings.iter().map(Drawing::key).max_by(|a, b| a.width.total_cmp(&b.width));
        Ok(document(&title, &Vec::from_iter([Panel::grid(&tiles)].into_iter().chain(key))))
    }

    /// A heat map of the stationary distribution, above a plot of P(T = n). The square of a hitting time has a ring.
    pub fn analysis(&self, analysis: &Analysis) -> Result<String> {
        let caption = self.caption(&analysis.evaluation)?;
        let drawing = Drawing::new(analysis.evaluation.board(), &self.rules);
        let size = drawing.type_size();
        let deviation = analysis.variance.to_f64().unwrap_or(f64::NAN).sqrt();
        let summary = format!("Return time T: median {}, standard deviation {deviation:.1}", analysis.median);
        let board = analysis.evaluation.board().size();
        let to = analysis.to.map(|to| to.index(board)).transpose()?;
        let mut panels = vec![
            Panel::line(&caption, size * 1.4),
            drawing.heat_map(self.moves, to),
            Panel::line("Share of time on a square, and its return time", size),
            drawing.heat_key(),
            drawing.key_without_reachable(),
        ];
        panels.extend(to.zip(analysis.hitting_time.as_ref()).map(|(to, time)| {
            let moves = time.to_f64().unwrap_or(f64::NAN);
            Panel::line(
                &format!("Expected time to reach {}, in the ring: {moves:.2}", square_name(board, to)),
                size,
            )
        }));
        panels.extend([Panel::line(&summary, size), plot_distribution(&analysis.distribution, size)]);
        Ok(document(&caption, &panels))
    }
}
