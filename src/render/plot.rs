//! The bar chart of P(T = n).

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::svg::{Panel, rectangle, text};

/// A round step that covers `range` in at most five.
fn tick_step(range: f64) -> f64 {
    let power = 10_f64.powf((range / 5.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| 5.0 * step >= range)
        .unwrap_or(10.0 * power)
}

pub(super) fn plot_distribution(probabilities: &[BigRational], type_size: f64) -> Panel {
    let values: Vec<f64> =
        probabilities.iter().map(|probability| probability.to_f64().unwrap_or(0.0)).collect();
    let (left, top, width, height) = (4.6 * type_size, 0.8 * type_size, 31.0 * type_size, 13.0 * type_size);
    let highest = values.iter().copied().fold(0.001, f64::max);
    let step = tick_step(highest);
    let ticks = (highest / step).ceil();
    let y = |value: f64| top + height * (1.0 - value / (ticks * step));
    let slot = width / values.len() as f64;
    let mut body = String::new();
    for level in (0..=ticks as usize).map(|tick| tick as f64 * step) {
        body += &rectangle(
            left,
            y(level),
            width,
            0.8,
            if level == 0.0 { "fill=\"#24292f\"" } else { "fill=\"#d0d7de\"" },
        );
        body += &text(
            left - 6.0,
            y(level) + 0.33 * type_size,
            0.92 * type_size,
            "end",
            format!("{level:.*}", (-step.log10()).ceil() as usize),
        );
    }
    let label_every = tick_step(values.len() as f64 / 2.0).max(1.0) as usize;
    for (moves, &value) in values.iter().enumerate() {
        let (centre, thickness) = (left + slot * (moves as f64 + 0.5), (0.8 * slot).max(0.8));
        if value > 0.0 {
            body += &rectangle(
                centre - thickness / 2.0,
                y(value),
                thickness,
                y(0.0) - y(value),
                "fill=\"#1f5fa8\"",
            );
        }
        if moves.is_multiple_of(label_every) {
            body += &text(centre, y(0.0) + 1.25 * type_size, 0.92 * type_size, "middle", moves);
        }
    }
    body += &text(left + width / 2.0, y(0.0) + 2.6 * type_size, type_size, "middle", "moves n");
    body += &format!(
        "<g transform=\"rotate(-90)\">{}</g>\n",
        text(-top - height / 2.0, type_size, type_size, "middle", "P(T = n)")
    );
    Panel { width: left + width + 1.5 * type_size, height: top + height + 3.0 * type_size, body }
}
