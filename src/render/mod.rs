//! Pictures and the atlas page.

mod board;
mod page;
mod plot;

use num_traits::ToPrimitive;
pub(crate) use page::page;

use crate::{Analysis, Evaluation, Result, Rules, limits};

/// The knight's outline in a 100×100 box, so that no chess font is needed.
const KNIGHT: &str = "M27 86V80C27 76 30 74 33 73C34 62 43 57 48 47C43 50 38 50 34 52C31 54 29 58 25 58C20 57 16 53 16 48C21 41 27 32 33 26L36 13L44 21C66 19 78 40 73 73C76 74 79 76 79 80V86Z";

/// Draws boards as SVG that reads in greyscale too.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    rules: Rules,
    moves: bool,
}

/// Part of a picture, with its top left corner at the origin.
struct Panel {
    width: f64,
    height: f64,
    body: String,
}

/// Every string drawn is made here from numbers and fixed words, so none needs escaping.
fn text(x: f64, y: f64, size: f64, anchor: &str, words: impl std::fmt::Display) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" text-anchor=\"{anchor}\">{words}</text>\n"
    )
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, style: &str) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.2}\" {style}/>\n")
}

impl Panel {
    fn line(words: &str, size: f64) -> Self {
        // A generous guess at the width, since the font is the viewer's.
        let width = 0.6 * size * words.chars().count() as f64;
        Self { width, height: 1.6 * size, body: text(width / 2.0, 1.1 * size, size, "middle", words) }
    }
}

/// Stacks panels, centred.
fn document(title: &str, panels: &[Panel]) -> String {
    const MARGIN: f64 = 10.0;
    let width = (panels.iter().map(|panel| panel.width).fold(0.0, f64::max) + 2.0 * MARGIN).ceil();
    let (mut top, mut body) = (MARGIN, String::new());
    for panel in panels {
        body += &format!(
            "<g transform=\"translate({:.0} {top:.0})\">\n{}</g>\n",
            (width - panel.width) / 2.0,
            panel.body
        );
        top += panel.height;
    }
    let height = (top + MARGIN).ceil();
    let background = rectangle(0.0, 0.0, width, height, "fill=\"#fff\"");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"Helvetica, Arial, sans-serif\" fill=\"#1b1f24\">\n<title>{title}</title>\n{background}{body}</svg>\n"
    )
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
        limits::check_squares(found.board().size(), limits::STUDY_SQUARES, "a picture")?;
        let value = match found.start_degree() {
            0 => "no move: 0".to_owned(),
            degree => format!("2·{}/{degree} = {}", found.edges(), found.return_time()),
        };
        Ok(match (self.rules.piece.is_knight(), self.rules.torus) {
            (true, false) => value,
            (_, torus) => format!("{}{}: {value}", self.rules.piece, if torus { " on a torus" } else { "" }),
        })
    }

    /// The board with coordinates, a key, and its value as the caption.
    pub fn board(&self, found: &Evaluation) -> Result<String> {
        let caption = self.caption(found)?;
        let drawing = board::Drawing::new(found.board(), &self.rules);
        Ok(document(
            &caption,
            &[drawing.plain(self.moves), Panel::line(&caption, drawing.type_size() * 1.4), drawing.key()],
        ))
    }

    /// A heat map of the stationary distribution, above a plot of P(T = n).
    pub fn analysis(&self, analysis: &Analysis) -> Result<String> {
        let caption = self.caption(&analysis.evaluation)?;
        let drawing = board::Drawing::new(analysis.evaluation.board(), &self.rules);
        let size = drawing.type_size();
        let deviation = analysis.variance.to_f64().unwrap_or(f64::NAN).sqrt();
        let summary = format!("Return time T: median {}, standard deviation {deviation:.1}", analysis.median);
        let panels = [
            Panel::line(&caption, size * 1.4),
            drawing.heat_map(self.moves),
            Panel::line("Share of time on a square, and its return time", size),
            drawing.heat_key(),
            drawing.key_without_reachable(),
            Panel::line(&summary, size),
            plot::distribution(&analysis.distribution, size),
        ];
        Ok(document(&caption, &panels))
    }
}
