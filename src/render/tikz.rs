//! A picture as a `tikzpicture`, which needs no TikZ library and takes the document's font.

use std::collections::BTreeSet;

use super::panel::{Anchor, Colour, Figure, Mark, Panel, Point, Segment, Style, short};

/// The points of a pixel, unless the picture would then be wider or taller than the text of a plain article.
const POINTS_PER_PIXEL: f64 = 0.55;
const MOST_POINTS: Point = (340.0, 540.0);

struct Writer {
    points_per_pixel: f64,
    colours: BTreeSet<Colour>,
    body: String,
}

impl Writer {
    fn name(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        format!("rk{:06x}", colour.0)
    }

    fn options(&mut self, Style { fill, stroke, is_dashed, is_translucent }: Style) -> String {
        let mut options = Vec::from_iter(fill.map(|colour| format!("fill={}", self.name(colour))));
        if let Some((colour, thickness)) = stroke {
            let width = thickness * self.points_per_pixel;
            options.push(format!("draw={},line width={width:.3}pt", self.name(colour)));
            options.extend(is_dashed.then(|| format!("dash pattern=on {0:.2}pt off {0:.2}pt", 4.0 * width)));
        }
        options.extend(is_translucent.then(|| "opacity=0.6".to_owned()));
        options.join(",")
    }

    /// Lengths are written in points, since TeX could not hold the pixels of a large sheet.
    fn write(&mut self, panel: &Panel, (left, top): Point) {
        let scale = self.points_per_pixel;
        let point = |(x, y): Point| format!("({},{})", short((left + x) * scale), short((top + y) * scale));
        for mark in &panel.marks {
            let line = match *mark {
                Mark::Figure(ref figure, style) => {
                    let segment = |segment: &Segment| match *segment {
                        // TeX reads a line at a time, into a buffer that a whole move graph would overflow.
                        Segment::Move(to) => format!("\n{}", point(to)),
                        Segment::Line(to) => format!("--{}", point(to)),
                        Segment::Curve([first, second, to]) => {
                            format!("..controls{}and{}..{}", point(first), point(second), point(to))
                        }
                        Segment::Close => "--cycle".to_owned(),
                    };
                    let path = match *figure {
                        Figure::Rectangle((x, y), (width, height)) => {
                            format!("{}rectangle{}", point((x, y)), point((x + width, y + height)))
                        }
                        Figure::Circle(centre, radius) => {
                            format!("{}circle[radius={}pt]", point(centre), short(radius * scale))
                        }
                        Figure::Path(ref segments) => segments.iter().map(segment).collect(),
                    };
                    format!("\\path[{}]{path};\n", self.options(style))
                }
                Mark::Text { at, size, anchor, ref words } => {
                    let anchor = match anchor {
                        Anchor::Start => "base west",
                        Anchor::Middle => "base",
                        Anchor::End => "base east",
                        Anchor::Upward => "base,rotate=90",
                    };
                    let words = words.replace('%', "\\%").replace('·', "$\\cdot$");
                    format!(
                        "\\node[anchor={anchor},scale={:.3}]at{}{{{words}}};\n",
                        size * scale / 10.0,
                        point(at)
                    )
                }
                Mark::Panel((x, y), ref inner) => {
                    self.write(inner, (left + x, top + y));
                    continue;
                }
            };
            self.body += &line;
        }
    }
}

pub(super) fn picture(page: &Panel) -> String {
    let points_per_pixel = POINTS_PER_PIXEL.min(MOST_POINTS.0 / page.width).min(MOST_POINTS.1 / page.height);
    let mut writer = Writer { points_per_pixel, colours: BTreeSet::new(), body: String::new() };
    writer.write(page, (0.0, 0.0));
    let define = |Colour(value): &Colour| format!("\\definecolor{{rk{value:06x}}}{{HTML}}{{{value:06X}}}\n");
    format!(
        "% Needs \\usepackage{{tikz}}.\n\
         \\begin{{tikzpicture}}[x=1pt,y=-1pt,inner sep=0pt,font=\\fontsize{{10}}{{12}}\\selectfont]\n{}{}\\end{{tikzpicture}}\n",
        writer.colours.iter().map(define).collect::<String>(),
        writer.body
    )
}
