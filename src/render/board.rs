//! The board and its keys.

use std::collections::BTreeSet;

use super::svg::{KNIGHT, Panel, rectangle, text};
use crate::{
    board::{Board, Rules, Site, file_name},
    value::Target,
};

/// The kinds differ in lightness, and unreachable squares also have a dot.
const REACHABLE: &str = "#a9cfee";
const UNREACHABLE: &str = "#fff";
const OBSTACLE: &str = "#24292f";
const SMALLEST_CELL: usize = 24;
const PALE: [f64; 3] = [255.0, 240.0, 200.0];
const HOT: [f64; 3] = [226.0, 100.0, 30.0];

pub(super) struct Drawing<'a> {
    board: &'a Board,
    site: Site,
    reached: Vec<bool>,
    palest_degree: usize,
    /// The side of a square.
    cell: f64,
}

fn swatch(x: f64, y: f64, side: f64, fill: &str) -> String {
    let square =
        rectangle(x, y, side, side, &format!("fill=\"{fill}\" stroke=\"#6e7781\" stroke-width=\"0.6\""));
    let dot = format!(
        "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{:.1}\" fill=\"#8c959f\"/>\n",
        x + side / 2.0,
        y + side / 2.0,
        (side / 18.0).max(1.2)
    );
    if fill == UNREACHABLE { square + &dot } else { square }
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, rules: &Rules) -> Self {
        let site = Site::of(board, rules);
        let reached = site.flags(&site.take_component(board.start_index(), &mut board.open().to_vec()));
        // A slider has many moves everywhere, so a scale from 0 would leave its squares alike.
        let degrees = (0..site.area()).filter(|&square| reached[square]).map(|square| site.degree(square));
        let palest_degree = degrees.min().filter(|_| rules.piece.slides()).unwrap_or(0);
        Self {
            board,
            site,
            reached,
            palest_degree,
            cell: (480 / board.size().side()).clamp(SMALLEST_CELL, 56) as f64,
        }
    }

    /// With the smallest squares that have room for their labels.
    pub fn small(self) -> Self {
        Self { cell: SMALLEST_CELL as f64, ..self }
    }

    /// Type grows with a wide board, so that it stays legible when the picture is scaled down.
    pub fn type_size(&self) -> f64 {
        (self.cell * self.board.size().columns() as f64 / 40.0).max(13.0)
    }

    fn degrees(&self) -> BTreeSet<usize> {
        (0..self.site.area())
            .filter(|&square| self.reached[square])
            .map(|square| self.site.degree(square))
            .collect()
    }

    fn heat(&self, degree: usize) -> String {
        let level = (degree - self.palest_degree) as f64
            / (self.site.max_degree() - self.palest_degree).max(1) as f64;
        let [red, green, blue] =
            std::array::from_fn(|channel| (PALE[channel] + (HOT[channel] - PALE[channel]) * level) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn plain(&self, moves: bool) -> Panel {
        self.grid(moves, None, |_| REACHABLE.to_owned())
    }

    pub fn heat_map(&self, moves: bool, ringed: Option<usize>) -> Panel {
        self.grid(moves, ringed, |square| self.heat(self.site.degree(square)))
    }

    fn grid(&self, moves: bool, ringed: Option<usize>, colour: impl Fn(usize) -> String) -> Panel {
        const EDGE: f64 = 26.0;
        const TOP: f64 = 4.0;
        let (size, cell) = (self.board.size(), self.cell);
        let (width, height) = (cell * size.columns() as f64, cell * size.rows() as f64);
        let corner = |square| {
            let (row, column) = size.coordinates(square);
            (EDGE + cell * column as f64, TOP + cell * row as f64)
        };
        let mut body = String::new();
        for (square, &open) in self.board.open().iter().enumerate() {
            let fill = if self.reached[square] {
                colour(square)
            } else {
                if open { UNREACHABLE } else { OBSTACLE }.to_owned()
            };
            body += &swatch(corner(square).0, corner(square).1, cell, &fill);
        }
        body += &rectangle(
            EDGE,
            TOP,
            width,
            height,
            &format!("fill=\"none\" stroke=\"{OBSTACLE}\" stroke-width=\"1.5\""),
        );
        (0..size.rows()).for_each(|row| {
            body += &text(EDGE - 6.0, TOP + cell * (row as f64 + 0.5) + 4.5, 13.0, "end", size.rows() - row)
        });
        (0..size.columns()).for_each(|column| {
            body += &text(
                EDGE + cell * (column as f64 + 0.5),
                TOP + height + 16.0,
                13.0,
                "middle",
                file_name(column),
            )
        });
        if moves {
            let centre =
                |square| format!("{:.0} {:.0}", corner(square).0 + cell / 2.0, corner(square).1 + cell / 2.0);
            let path: String = self
                .site
                .edge_list()
                .filter(|&(u, _)| self.reached[u])
                .map(|(u, v)| format!("M{}L{}", centre(u), centre(v)))
                .collect();
            // A pale casing keeps a line visible where it crosses an obstacle.
            for (stroke, thickness, opacity) in [("#fff", cell / 16.0, 0.6), ("#0a3069", cell / 40.0, 1.0)] {
                body += &format!(
                    "<path d=\"{path}\" fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{thickness:.2}\" stroke-opacity=\"{opacity}\" stroke-linecap=\"round\"/>\n"
                );
            }
        }
        for (x, y) in (0..size.area()).filter(|&square| moves && self.reached[square]).map(corner) {
            body += &format!(
                "<circle cx=\"{:.0}\" cy=\"{:.0}\" r=\"{:.1}\" fill=\"#0a3069\"/>\n",
                x + cell / 2.0,
                y + cell / 2.0,
                cell / 12.0
            );
        }
        if let Some((x, y)) = ringed.map(corner) {
            body += &format!(
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{:.1}\" fill=\"none\" stroke=\"#000\" stroke-width=\"{:.1}\"/>\n",
                x + cell / 2.0,
                y + cell / 2.0,
                cell * 0.34,
                cell / 12.0
            );
        }
        let (x, y) = corner(self.board.start_index());
        body += &format!(
            "<g transform=\"translate({x} {y}) scale({:.2})\"><circle cx=\"50\" cy=\"50\" r=\"47\" fill=\"#fff\" stroke=\"#000\" stroke-width=\"4\"/>\
             <g transform=\"translate(11 9) scale(0.8)\"><path d=\"{KNIGHT}\" fill=\"#000\"/><circle cx=\"38\" cy=\"34\" r=\"3.5\" fill=\"#fff\"/></g></g>\n",
            cell / 100.0
        );
        Panel { width: width + 2.0 * EDGE, height: TOP + height + 26.0, body }
    }

    /// Swatches with their labels, four to a line.
    fn legend(&self, items: &[(String, String)]) -> Panel {
        let size = self.type_size();
        let mut panel = Panel { width: 0.0, height: 0.3 * size, body: String::new() };
        for line in items.chunks(4) {
            let mut x = 0.0;
            for (fill, label) in line {
                panel.body += &swatch(x, panel.height, size, fill);
                panel.body += &text(x + 1.35 * size, panel.height + 0.85 * size, 0.92 * size, "start", label);
                let widest = items
                    .iter()
                    .map(|(_, label)| label)
                    .filter(|&other| items.len() > 4 || other == label)
                    .map(|label| label.chars().count())
                    .max();
                x += size * (2.2 + 0.54 * widest.unwrap_or(0) as f64);
            }
            (panel.width, panel.height) = (panel.width.max(x - 0.6 * size), panel.height + 1.6 * size);
        }
        panel
    }

    fn kinds(&self) -> Vec<(String, String)> {
        let has_unreachable =
            self.board.open().iter().zip(&self.reached).any(|(&open, &reached)| open && !reached);
        let kinds = [
            (REACHABLE, "reachable", true),
            (UNREACHABLE, "unreachable", has_unreachable),
            (OBSTACLE, "obstacle", self.board.obstacles() > 0),
        ];
        kinds
            .into_iter()
            .filter(|kind| kind.2)
            .map(|(fill, label, _)| (fill.to_owned(), label.to_owned()))
            .collect()
    }

    pub fn key(&self) -> Panel {
        self.legend(&self.kinds())
    }

    pub fn key_without_reachable(&self) -> Panel {
        self.legend(&self.kinds()[1..])
    }

    pub fn heat_key(&self) -> Panel {
        let total = 2 * self.site.reachable_edges(self.board.start_index());
        let label = |degree: usize| {
            format!(
                "{:.3}%, {}",
                100.0 * degree.max(1) as f64 / total.max(1) as f64,
                Target::reduced(total as u64, degree.max(1) as u64)
            )
        };
        self.legend(
            &self.degrees().into_iter().map(|degree| (self.heat(degree), label(degree))).collect::<Vec<_>>(),
        )
    }
}
