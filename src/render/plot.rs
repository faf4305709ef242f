//! The bar chart of the return time T.

use super::panel::{Anchor, BLACK, Colour, Figure, Panel, Point, Style};

const BAR: Colour = Colour(0x1f_5fa8);
const PALE_BAR: Colour = Colour(0x8f_b8e0);
const MEAN: Colour = Colour(0xcf_3a2b);
const AXIS: Colour = Colour(0x24_292f);
const RULE: Colour = Colour(0xd0_d7de);
/// With more numbers of moves, several share a bar.
const MOST_BARS: usize = 100;
/// The powers of ten that a log scale shows at most.
const MOST_DECADES: f64 = 8.0;

/// A round step that covers `range` in at most `count`.
fn round_step(range: f64, count: f64) -> f64 {
    let power = 10_f64.powf((range / count).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| count * step >= range)
        .unwrap_or(10.0 * power)
}

/// How many numbers of moves share a bar, in a plot up to `last`. It is even unless it is 1, since most pieces can
/// return only after an even number.
pub(super) fn bar_width(last: usize) -> usize {
    match round_step(last.max(MOST_BARS) as f64, MOST_BARS as f64).round() as usize {
        5 => 10,
        width => width,
    }
}

pub(super) struct Plot<'a> {
    /// P(T = n), from n = 0.
    pub exact: &'a [f64],
    /// The shares of some games, likewise. They then are the bars, and the exact values are dots.
    pub played: Option<&'a [f64]>,
    /// The numbers of moves in a bar. The last n is a multiple of it.
    pub bar_width: usize,
    pub mean: f64,
    pub is_logarithmic: bool,
}

/// The levels of the vertical axis, each with its label, and a value's height from 0 to 1.
fn scale(values: &[f64], is_logarithmic: bool) -> (Vec<(f64, String)>, impl Fn(f64) -> f64 + use<>) {
    let highest = values.iter().copied().fold(1e-9, f64::max);
    let lowest = values.iter().copied().filter(|&value| value > 0.0).fold(highest, f64::min);
    let (step, top) = (round_step(highest, 5.0), highest.log10().ceil());
    let level = |value: f64, places: f64| (value, format!("{value:.*}", places as usize));
    let levels: Vec<_> = if is_logarithmic {
        let bottom = (lowest.log10().ceil() - 1.0).max(top - MOST_DECADES);
        (bottom as i32..=top as i32).map(|power| level(10_f64.powi(power), f64::from(-power))).collect()
    } else {
        (0..=(highest / step).ceil() as usize)
            .map(|tick| level(tick as f64 * step, (-step.log10()).ceil()))
            .collect()
    };
    let measure = move |value: f64| if is_logarithmic { value.log10() } else { value };
    let (bottom, top) = (measure(levels[0].0), measure(levels[levels.len() - 1].0));
    (levels, move |value| ((measure(value) - bottom) / (top - bottom)).max(0.0))
}

impl Plot<'_> {
    /// Bar i has the moves above (i − 1) × `bar_width`, up to i × `bar_width`.
    fn bars(&self, shares: &[f64]) -> Vec<f64> {
        [shares[0]]
            .into_iter()
            .chain(shares[1..].chunks(self.bar_width).map(|bar| bar.iter().sum()))
            .collect()
    }

    pub fn draw(&self, size: f64) -> Panel {
        let (exact, played) = (self.bars(self.exact), self.played.map(|played| self.bars(played)));
        let (levels, height_of) =
            scale(&[&exact[..], played.as_deref().unwrap_or_default()].concat(), self.is_logarithmic);
        let label_width = levels.iter().map(|(_, label)| Panel::text_width(label, size)).fold(0.0, f64::max);
        let ((left, top), (width, height)): (Point, Point) =
            ((label_width + 2.0 * size, 1.8 * size), (31.0 * size, 13.0 * size));
        let mut panel = Panel::new(left + width + 2.0 * size, top + height + 3.0 * size);
        // A bar for one number of moves stands on that number, and so needs room at both ends of the axis.
        let (last, margin) = ((self.exact.len() - 1) as f64, if self.bar_width == 1 { 0.5 } else { 0.0 });
        let x = |moves: f64| left + width * (moves + margin) / (last + 2.0 * margin);
        let (y, bottom) = (|value| top + height * (1.0 - height_of(value)), top + height);
        for (index, (level, label)) in levels.iter().enumerate() {
            panel.draw(
                Figure::lines([[(left, y(*level)), (left + width, y(*level))]]),
                Style::stroke(if index == 0 { AXIS } else { RULE }, 0.8),
            );
            panel.write((left - 6.0, y(*level) + 0.33 * size), 0.92 * size, Anchor::End, label);
        }
        let (slot, middle) = (x(self.bar_width as f64) - x(0.0), |bar: usize| {
            x((bar as f64 - 0.5 + margin) * self.bar_width as f64)
        });
        let shown = |values: &[f64]| {
            Vec::from_iter(
                (0..)
                    .zip(values)
                    .filter(|&(_, &value)| y(value) < bottom)
                    .map(|(bar, &value)| (middle(bar), y(value))),
            )
        };
        for (x, y) in shown(played.as_deref().unwrap_or(&exact)) {
            panel.draw(
                Figure::Rectangle((x - 0.4 * slot, y), (0.8 * slot, bottom - y)),
                Style::fill(if played.is_some() { PALE_BAR } else { BAR }),
            );
        }
        for centre in shown(&exact).into_iter().filter(|_| played.is_some()) {
            panel.draw(
                Figure::Circle(centre, (0.3 * slot).clamp(0.11 * size, 0.22 * size)),
                Style::fill(BLACK),
            );
        }
        for moves in (0..self.exact.len()).step_by(round_step(last.max(8.0), 8.0).round() as usize) {
            panel.write((x(moves as f64), bottom + 1.25 * size), 0.92 * size, Anchor::Middle, moves);
        }
        if self.mean <= last {
            let line = Figure::lines([[(x(self.mean), top - 0.3 * size), (x(self.mean), bottom)]]);
            panel.draw(line, Style { is_dashed: true, ..Style::stroke(MEAN, 0.1 * size) });
            panel.write(
                (x(self.mean), top - 0.7 * size),
                0.92 * size,
                Anchor::Middle,
                format!("mean {}", (self.mean * 100.0).round() / 100.0),
            );
        }
        panel.write((left + width / 2.0, bottom + 2.6 * size), size, Anchor::Middle, "moves n");
        let quantity = if self.bar_width == 1 {
            "P(T = n)".to_owned()
        } else {
            format!("probability per {} moves", self.bar_width)
        };
        panel.write((size, top + height / 2.0), size, Anchor::Upward, quantity);
        panel
    }
}
