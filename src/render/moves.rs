//! The move graph as lines, in squares from the board's top left corner.

use super::panel::Point;
use crate::board::Site;

/// The moves that stay on the board, and those that cross a joined edge.
#[derive(Default)]
pub(super) struct Lines {
    pub straight: Vec<[Point; 2]>,
    /// Each is drawn from both of its ends, as far as the edge.
    pub wrapped: Vec<[Point; 2]>,
}

impl Lines {
    /// A slider's longer moves lie along its single steps, and get no lines of their own.
    pub fn among(site: &Site, is_reached: &[bool]) -> Self {
        let (size, mut lines) = (site.size(), Self::default());
        let centre =
            |square| (size.coordinates(square).1 as f64 + 0.5, size.coordinates(square).0 as f64 + 0.5);
        let toward_edge = |(x, y): Point, (right, down): Point| {
            let room = |at: f64, step: f64, side: usize| {
                (if step > 0.0 { side as f64 - at } else { at }) / step.abs()
            };
            let share = room(x, right, size.columns()).min(room(y, down, size.rows())).min(1.0);
            [(x, y), (x + share * right, y + share * down)]
        };
        for (from, to) in site.edge_list().filter(|&(from, _)| is_reached[from]) {
            let leads_there = |&&jump: &&(isize, isize)| {
                site.geometry.shape.landing(size, size.coordinates(from), jump) == Some(to)
            };
            let mut jumps = site
                .geometry
                .piece
                .jumps()
                .iter()
                .filter(leads_there)
                .map(|&(down, right)| (right as f64, down as f64));
            let (from, to) = (centre(from), centre(to));
            if jumps.clone().any(|(right, down)| (from.0 + right, from.1 + down) == to) {
                lines.straight.push([from, to]);
            } else if let Some((right, down)) = jumps.next() {
                lines.wrapped.extend([toward_edge(from, (right, down)), toward_edge(to, (-right, -down))]);
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Setup;

    #[test]
    fn each_move_is_one_line_or_two_that_end_at_the_edge() {
        for site in Setup::small(100, 30).map(|setup| setup.site()) {
            let Lines { straight, wrapped } = Lines::among(&site, &vec![true; site.area()]);
            assert_eq!(2 * straight.len() + wrapped.len(), 2 * site.edges);
            let (width, height) = (site.size().columns() as f64, site.size().rows() as f64);
            let to_edge = |(x, y): Point| x.min(width - x).min(y).min(height - y);
            assert!(wrapped.iter().all(|&[_, end]| to_edge(end).abs() < 1e-9), "{site:?}");
        }
    }
}
