//! A picture as an SVG document.

use super::panel::{Anchor, Colour, Figure, Mark, Panel, Segment, Style, short};

fn path(segments: &[Segment]) -> String {
    let point = |(x, y)| format!("{} {}", short(x), short(y));
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "Z".to_owned(),
    };
    segments.iter().map(segment).collect()
}

fn attributes(Style { fill, stroke, is_dashed, is_translucent }: Style) -> String {
    let name = |Colour(value)| format!("#{value:06x}");
    let mut text = format!("fill=\"{}\"", fill.map_or("none".to_owned(), name));
    if let Some((colour, thickness)) = stroke {
        text += &format!(" stroke=\"{}\" stroke-width=\"{}\"", name(colour), short(thickness));
        text.extend(is_dashed.then(|| format!(" stroke-dasharray=\"{0} {0}\"", short(4.0 * thickness))));
    }
    text + if is_translucent { " opacity=\"0.6\"" } else { "" }
}

fn element(mark: &Mark) -> String {
    match *mark {
        Mark::Figure(ref figure, style) => {
            let shape = match *figure {
                Figure::Rectangle((x, y), (width, height)) => {
                    let [x, y, width, height] = [x, y, width, height].map(short);
                    format!("rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
                }
                Figure::Circle((x, y), radius) => {
                    format!("circle cx=\"{}\" cy=\"{}\" r=\"{}\"", short(x), short(y), short(radius))
                }
                Figure::Path(ref segments) => format!("path d=\"{}\"", path(segments)),
            };
            format!("<{shape} {}/>\n", attributes(style))
        }
        Mark::Text { at: (x, y), size, anchor, ref words } => {
            let [x, y, size] = [x, y, size].map(short);
            let (anchor, turn) = match anchor {
                Anchor::Start => ("start", String::new()),
                Anchor::Middle => ("middle", String::new()),
                Anchor::End => ("end", String::new()),
                Anchor::Upward => ("middle", format!(" transform=\"rotate(-90 {x} {y})\"")),
            };
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\"{turn}>{words}</text>\n"
            )
        }
        Mark::Panel((x, y), ref panel) => {
            format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", body(panel))
        }
    }
}

fn body(panel: &Panel) -> String {
    panel.marks.iter().map(element).collect()
}

pub(super) fn document(title: &str, page: &Panel) -> String {
    let Panel { width, height, .. } = page;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"Helvetica, Arial, sans-serif\" fill=\"#1b1f24\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        body(page)
    )
}
