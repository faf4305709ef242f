//! Boards, analyses and simulations as pictures.

use num_traits::ToPrimitive;

use super::{
    board::{Drawing, draw_piece},
    panel::Panel,
    plot::{Plot, bar_width},
    svg, tikz,
};
use crate::{
    base::{Result, limits, refuse},
    board::{Rules, Size, square_name},
    ledger::Answer,
    value::Evaluation,
    walk::{Analysis, Simulation, approximate_distribution},
};

/// A plot leaves out this share of the longest walks, on a linear and on a log scale.
const LINEAR_TAIL: f64 = 0.05;
const LOG_TAIL: f64 = 0.001;
/// It goes at least so many times as far as the mean, and to so many moves.
const LEAST_MEANS: f64 = 1.25;
const LEAST_MOVES: usize = 10;

/// A board, with the obstacles that were there before a search.
type Subject<'a> = (&'a Evaluation, &'a [usize]);

fn subject(answer: &Answer) -> Option<Subject<'_>> {
    Some((answer.evaluation()?, &answer.problem().pins.blocked))
}

/// Draws boards as SVG or TikZ that reads in greyscale too.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    rules: Rules,
    moves: bool,
    has_caption: bool,
    is_tikz: bool,
    is_logarithmic: bool,
    up_to: Option<usize>,
}

impl Picture {
    /// For boards that are walked under `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            moves: false,
            has_caption: true,
            is_tikz: false,
            is_logarithmic: false,
            up_to: None,
        }
    }

    /// Whether to draw the reachable move graph.
    pub fn moves(self, moves: bool) -> Self {
        Self { moves, ..self }
    }

    /// Whether a board has its caption, key and coordinates, as it has by default.
    pub fn caption(self, has_caption: bool) -> Self {
        Self { has_caption, ..self }
    }

    /// Whether to write a `tikzpicture` for LaTeX, in place of SVG.
    pub fn tikz(self, is_tikz: bool) -> Self {
        Self { is_tikz, ..self }
    }

    /// Whether a plot has a log scale. It then shows 99.9% of the walks, and else 95%.
    pub fn log_scale(self, is_logarithmic: bool) -> Self {
        Self { is_logarithmic, ..self }
    }

    /// Ends a plot at so many moves instead, at most 2,000.
    pub fn up_to(self, moves: Option<usize>) -> Self {
        Self { up_to: moves.map(|moves| moves.min(limits::DISTRIBUTION_MOVES)), ..self }
    }

    fn headline(&self, (found, given): Subject) -> Result<String> {
        found.board().size().check_area(limits::STUDY_SQUARES, "a picture")?;
        self.rules.check_size(found.board().size())?;
        let mut value = match found.start_degree() {
            0 => "no move: 0".to_owned(),
            degree => format!("2·{}/{degree} = {}", found.edges(), found.return_time()),
        };
        value.extend(
            (!given.is_empty()).then(|| format!(", with {} added", found.board().obstacles() - given.len())),
        );
        let (piece, shape) = (&self.rules.piece, self.rules.shape());
        Ok(match (piece.is_knight(), shape.is_flat()) {
            (true, true) => value,
            (_, true) => format!("{piece}: {value}"),
            (_, false) => format!("{piece} on a {}: {value}", shape.noun()),
        })
    }

    fn drawing<'a>(&self, (found, given): Subject<'a>) -> Drawing<'a> {
        let mut drawing = Drawing::new(found.board(), &self.rules);
        (drawing.given, drawing.has_moves, drawing.has_coordinates) = (given, self.moves, self.has_caption);
        drawing
    }

    /// What a bare picture leaves out.
    fn note(&self, panel: Panel) -> Panel {
        if self.has_caption { panel } else { Panel::default() }
    }

    fn finish(&self, title: &str, panels: Vec<Panel>) -> String {
        // A viewer shows the title, which would give a puzzle away.
        let (title, page) = (if self.has_caption { title } else { "A random walk" }, Panel::page(panels));
        if self.is_tikz { tikz::picture(&page) } else { svg::document(title, &page) }
    }

    fn single(&self, subject: Subject) -> Result<String> {
        let (headline, drawing) = (self.headline(subject)?, self.drawing(subject));
        let caption = Panel::line(&headline, drawing.type_size() * 1.4);
        Ok(self.finish(&headline, vec![drawing.plain(), self.note(caption), self.note(drawing.key())]))
    }

    /// The piece alone, as on a start.
    pub fn piece(&self) -> String {
        const SIDE: f64 = 100.0;
        let mut panel = Panel::new(SIDE, SIDE);
        draw_piece(&mut panel, &self.rules.piece, SIDE, |(x, y)| (SIDE * x, SIDE * y));
        if self.is_tikz { tikz::picture(&panel) } else { svg::document(self.rules.piece.noun(), &panel) }
    }

    /// The board with coordinates, a key, and its value as the caption.
    pub fn board(&self, found: &Evaluation) -> Result<String> {
        self.single((found, &[]))
    }

    /// As [`board`](Self::board), and tells the added obstacles from those that the query pinned. Fails if there is no board.
    pub fn answer(&self, answer: &Answer) -> Result<String> {
        let Some(subject) = subject(answer) else { refuse!("{} has no board to draw", answer.target()) };
        self.single(subject)
    }

    /// Whether a [sheet](Self::sheet) has room for boards of these sizes: 10,000 squares each, and
    /// 100,000 together.
    pub fn has_room(sizes: impl IntoIterator<Item = Size>) -> bool {
        let sum = |sum: usize, size: Size| (size.area() <= limits::STUDY_SQUARES).then(|| sum + size.area());
        sizes.into_iter().try_fold(0, sum).is_some_and(|squares| squares <= limits::SHEET_SQUARES)
    }

    /// Many boards in a grid, each numbered and with its value.
    pub fn sheet(&self, boards: &[Evaluation]) -> Result<String> {
        self.several(&Vec::from_iter(boards.iter().map(|found| (found, &[][..]))))
    }

    /// A [sheet](Self::sheet) of the boards that these have, each as [`answer`](Self::answer) draws it.
    pub fn answers(&self, answers: &[Answer]) -> Result<String> {
        self.several(&Vec::from_iter(answers.iter().filter_map(subject)))
    }

    fn several(&self, subjects: &[Subject]) -> Result<String> {
        let sizes = || subjects.iter().map(|(found, _)| found.board().size());
        if !Self::has_room(sizes()) {
            refuse!(
                Limit,
                "the limit for a sheet is {} squares on each board, and {} on all",
                limits::STUDY_SQUARES,
                limits::SHEET_SQUARES
            );
        }
        let (mut tiles, mut keys, has_sizes) = (Vec::new(), Vec::new(), sizes().min() != sizes().max());
        for (number, &subject) in (1..).zip(subjects) {
            let size = if has_sizes { format!("{}: ", subject.0.board().size()) } else { String::new() };
            let caption = format!("({number}) {size}{}", self.headline(subject)?);
            let drawing = self.drawing(subject).small();
            tiles.push(Panel::stack(vec![
                drawing.plain(),
                self.note(Panel::line(&caption, drawing.type_size())),
            ]));
            keys.push(self.note(drawing.key()));
        }
        let title = format!("{} board{}", subjects.len(), if subjects.len() == 1 { "" } else { "s" });
        let key = keys.into_iter().max_by(|a, b| a.width.total_cmp(&b.width));
        Ok(self.finish(&title, [Panel::grid(tiles)].into_iter().chain(key).collect()))
    }

    /// A heat map of the stationary distribution, above a plot of the return time. The square of a hitting time has a ring.
    pub fn analysis(&self, analysis: &Analysis) -> Result<String> {
        let found = &analysis.evaluation;
        let (headline, drawing) = (self.headline((found, &[]))?, self.drawing((found, &[])));
        let (size, board) = (drawing.type_size(), found.board().size());
        let line = |words: &str| self.note(Panel::line(words, size));
        let to = analysis.to.map(|to| to.index(board)).transpose()?;
        let mut panels = vec![
            self.note(Panel::line(&headline, size * 1.4)),
            drawing.heat_map(to),
            line("Share of time on a square, and its return time"),
            self.note(drawing.heat_key()),
            self.note(drawing.key_without_reachable()),
        ];
        panels.extend(to.zip(analysis.hitting_time.as_ref()).map(|(to, time)| {
            let moves = time.to_f64().unwrap_or(f64::NAN);
            line(&format!("Expected time to reach {}, in the ring: {moves:.2}", square_name(board, to)))
        }));
        let deviation = analysis.variance.to_f64().unwrap_or(f64::NAN).sqrt();
        panels.push(line(&format!(
            "Return time T: median {}, standard deviation {deviation:.1}",
            analysis.median
        )));
        panels.extend(self.plot(found, None, size));
        Ok(self.finish(&headline, panels))
    }

    /// The histogram of the games, with the exact distribution laid over it.
    pub fn simulation(&self, played: &Simulation) -> Result<String> {
        const TYPE_SIZE: f64 = 14.0;
        let headline = self.headline((&played.evaluation, &[]))?;
        let key = format!("Bars: {} games, with the mean {:.2}. Dots: exact", played.games, played.mean);
        let notes = [Panel::line(&headline, TYPE_SIZE * 1.4), Panel::line(&key, TYPE_SIZE)]
            .map(|note| self.note(note));
        Ok(self.finish(
            &headline,
            notes.into_iter().chain(self.plot(&played.evaluation, Some(played), TYPE_SIZE)).collect(),
        ))
    }

    /// The plot, and a note on what lies beyond it.
    fn plot(&self, found: &Evaluation, played: Option<&Simulation>, size: f64) -> [Panel; 2] {
        let (mean, tail) =
            (found.return_time().to_f64(), if self.is_logarithmic { LOG_TAIL } else { LINEAR_TAIL });
        let is_enough = |moves: usize, left: f64| {
            let has_bulk = left <= tail && moves >= LEAST_MOVES && moves as f64 >= LEAST_MEANS * mean;
            self.up_to.map_or(has_bulk, |last| moves >= last) && moves.is_multiple_of(bar_width(moves))
        };
        let exact = approximate_distribution(found.board(), &self.rules, is_enough);
        let last = exact.len() - 1;
        let shares = played.map(|Simulation { histogram, games, .. }| {
            let mut shares = vec![0.0; exact.len()];
            for &(moves, count) in histogram.iter().take_while(|&&(moves, _)| moves <= last as u64) {
                shares[moves as usize] = count as f64 / *games as f64;
            }
            shares
        });
        let plot = Plot {
            exact: &exact,
            played: shares.as_deref(),
            bar_width: bar_width(last),
            mean,
            is_logarithmic: self.is_logarithmic,
        };
        let beyond = (100.0 - 100.0 * exact.iter().sum::<f64>()).max(0.0);
        [
            plot.draw(size),
            self.note(Panel::line(
                &format!("{beyond:.1}% of the walks take more than {last} moves"),
                0.92 * size,
            )),
        ]
    }
}
