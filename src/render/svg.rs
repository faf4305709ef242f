//! The elements that pictures are made of.

/// The knight's outline in a 100×100 box, so that no chess font is needed.
pub(super) const KNIGHT: &str = "M27 86V80C27 76 30 74 33 73C34 62 43 57 48 47C43 50 38 50 34 52C31 54 29 58 25 58C20 57 16 53 16 48C21 41 27 32 33 26L36 13L44 21C66 19 78 40 73 73C76 74 79 76 79 80V86Z";

const MARGIN: f64 = 10.0;

/// Part of a picture, with its top left corner at the origin.
pub(super) struct Panel {
    pub width: f64,
    pub height: f64,
    pub body: String,
}

/// Every string drawn is made here from numbers and fixed words, so none needs escaping.
pub(super) fn text(x: f64, y: f64, size: f64, anchor: &str, words: impl std::fmt::Display) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" text-anchor=\"{anchor}\">{words}</text>\n"
    )
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64, style: &str) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.2}\" {style}/>\n")
}

impl Panel {
    pub fn line(words: &str, size: f64) -> Self {
        // A generous guess at the width, since the font is the viewer's.
        let width = 0.6 * size * words.chars().count() as f64;
        Self { width, height: 1.6 * size, body: text(width / 2.0, 1.1 * size, size, "middle", words) }
    }

    fn at(&self, x: f64, y: f64) -> String {
        format!("<g transform=\"translate({x:.0} {y:.0})\">\n{}</g>\n", self.body)
    }

    /// One below the other, centred, with a `margin` all round.
    fn framed(panels: &[Self], margin: f64) -> Self {
        let width = (panels.iter().map(|panel| panel.width).fold(0.0, f64::max) + 2.0 * margin).ceil();
        let (mut top, mut body) = (margin, String::new());
        for panel in panels {
            body += &panel.at((width - panel.width) / 2.0, top);
            top += panel.height;
        }
        Self { width, height: (top + margin).ceil(), body }
    }

    pub fn stack(panels: &[Self]) -> Self {
        Self::framed(panels, MARGIN / 2.0)
    }

    /// Row by row, in a grid that is a little wider than tall.
    pub fn grid(tiles: &[Self]) -> Self {
        let largest = |measure: fn(&Self) -> f64| tiles.iter().map(measure).fold(1.0, f64::max);
        let (width, height) = (largest(|tile| tile.width), largest(|tile| tile.height));
        let columns =
            ((tiles.len() as f64 * height / width).sqrt().ceil() as usize).clamp(1, tiles.len().max(1));
        let place = |(index, tile): (usize, &Self)| {
            tile.at(
                (index % columns) as f64 * width + (width - tile.width) / 2.0,
                (index / columns) as f64 * height,
            )
        };
        let body = tiles.iter().enumerate().map(place).collect();
        Self { width: columns as f64 * width, height: tiles.len().div_ceil(columns) as f64 * height, body }
    }
}

/// Stacks panels, centred.
pub(super) fn document(title: &str, panels: &[Panel]) -> String {
    let Panel { width, height, body } = Panel::framed(panels, MARGIN);
    let background = rectangle(0.0, 0.0, width, height, "fill=\"#fff\"");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"Helvetica, Arial, sans-serif\" fill=\"#1b1f24\">\n<title>{title}</title>\n{background}{body}</svg>\n"
    )
}
