//! The board and its keys.

use std::collections::BTreeSet;

use super::{
    glyph::Glyph,
    moves::Lines,
    panel::{Anchor, BLACK, Colour, Figure, Panel, Point, Style, WHITE},
};
use crate::{
    board::{Board, Piece, Rules, Site, file_name},
    value::Target,
};

/// The kinds differ in lightness. Unreachable squares also have a dot, and added obstacles a cross.
const REACHABLE: Colour = Colour(0xa9_cfee);
const UNREACHABLE: Colour = WHITE;
const OBSTACLE: Colour = Colour(0x24_292f);
const ADDED: Colour = Colour(0xcf_3a2b);
const GRID: Colour = Colour(0x6e_7781);
const DOT: Colour = Colour(0x8c_959f);
const MOVE: Colour = Colour(0x0a_3069);
const WRAPPED_MOVE: Colour = Colour(0xb3_4700);
const SMALLEST_CELL: usize = 24;
const PALE: [f64; 3] = [255.0, 240.0, 200.0];
const HOT: [f64; 3] = [226.0, 100.0, 30.0];
/// The room for the ranks at the left and as much at the right, and that above the board.
const CORNER: Point = (26.0, 4.0);

pub(super) struct Drawing<'a> {
    board: &'a Board,
    /// The sorted obstacles that were there before a search. If there are any, the others are drawn as added.
    pub given: &'a [usize],
    pub has_moves: bool,
    pub has_coordinates: bool,
    site: Site,
    reached: Vec<bool>,
    palest_degree: usize,
    /// The side of a square.
    cell: f64,
}

fn swatch(panel: &mut Panel, (x, y): Point, side: f64, fill: Colour) {
    let at = |across: f64, down: f64| (x + across * side, y + down * side);
    panel.draw(Figure::Rectangle((x, y), (side, side)), Style::stroke(GRID, 0.6).filled(fill));
    match fill {
        UNREACHABLE => panel.draw(Figure::Circle(at(0.5, 0.5), (side / 18.0).max(1.2)), Style::fill(DOT)),
        ADDED => panel.draw(
            Figure::lines([[at(0.3, 0.5), at(0.7, 0.5)], [at(0.5, 0.3), at(0.5, 0.7)]]),
            Style::stroke(WHITE, side / 11.0),
        ),
        _ => {}
    }
}

/// The piece on its disc. `within` places a point of its square, whose sides run from 0 to 1 and are `cell` long.
pub(super) fn draw_piece(panel: &mut Panel, piece: &Piece, cell: f64, within: impl Fn(Point) -> Point) {
    panel.draw(
        Figure::Circle(within((0.5, 0.5)), 0.47 * cell),
        Style::stroke(BLACK, 0.04 * cell).filled(WHITE),
    );
    let glyph = Glyph::of(piece).map(|(x, y)| within((0.12 + 0.0076 * x, 0.11 + 0.0076 * y)));
    panel.draw(Figure::Path(glyph.dark), Style::fill(BLACK));
    panel.draw(Figure::Path(glyph.light), Style::fill(WHITE));
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, rules: &Rules) -> Self {
        let site = Site::of(board, rules);
        let reached = site.flags(&site.take_component(board.start_index(), &mut board.open().to_vec()));
        // A slider has many moves everywhere, so a scale from 0 would leave its squares alike.
        let degrees = (0..site.area()).filter(|&square| reached[square]).map(|square| site.degree(square));
        let palest_degree = degrees.min().filter(|_| rules.piece.slides()).unwrap_or(0);
        let cell = (480 / board.size().side()).clamp(SMALLEST_CELL, 56) as f64;
        Self {
            board,
            given: &[],
            has_moves: false,
            has_coordinates: true,
            site,
            reached,
            palest_degree,
            cell,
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

    fn heat(&self, degree: usize) -> Colour {
        let level = (degree - self.palest_degree) as f64
            / (self.site.max_degree() - self.palest_degree).max(1) as f64;
        Colour(
            PALE.into_iter()
                .zip(HOT)
                .fold(0, |colour, (pale, hot)| colour << 8 | (pale + (hot - pale) * level) as u32),
        )
    }

    fn kind(&self, square: usize) -> Colour {
        match self.board.open()[square] {
            true if self.reached[square] => REACHABLE,
            true => UNREACHABLE,
            false if self.given.is_empty() || self.given.binary_search(&square).is_ok() => OBSTACLE,
            false => ADDED,
        }
    }

    pub fn plain(&self) -> Panel {
        self.grid(None, |_| REACHABLE)
    }

    pub fn heat_map(&self, ringed: Option<usize>) -> Panel {
        self.grid(ringed, |square| self.heat(self.site.degree(square)))
    }

    /// The place of a point that is given in squares.
    fn at(&self, (x, y): Point) -> Point {
        (if self.has_coordinates { CORNER.0 } else { CORNER.1 } + self.cell * x, CORNER.1 + self.cell * y)
    }

    /// The place of a point within a square, whose side is 1.
    fn within(&self, square: usize, (x, y): Point) -> Point {
        let (row, column) = self.board.size().coordinates(square);
        self.at((column as f64 + x, row as f64 + y))
    }

    fn grid(&self, ringed: Option<usize>, colour: impl Fn(usize) -> Colour) -> Panel {
        let (size, cell, start) = (self.board.size(), self.cell, self.board.start_index());
        let ((left, top), (right, bottom)) = (self.at((0.0, 0.0)), self.within(size.area() - 1, (1.0, 1.0)));
        let mut panel = Panel::new(right + left, bottom + left);
        for square in 0..size.area() {
            let fill = if self.reached[square] { colour(square) } else { self.kind(square) };
            swatch(&mut panel, self.within(square, (0.0, 0.0)), cell, fill);
        }
        let level = [[(left, top), (right, top)], [(left, bottom), (right, bottom)]];
        let upright = [[(left, top), (left, bottom)], [(right, top), (right, bottom)]];
        for (sides, is_joined) in [level, upright].into_iter().zip(self.site.geometry.shape.wraps()) {
            let joined = Style { is_dashed: true, ..Style::stroke(WRAPPED_MOVE, 2.0) };
            panel.draw(Figure::lines(sides), if is_joined { joined } else { Style::stroke(OBSTACLE, 1.5) });
        }
        if self.has_coordinates {
            for (row, y) in (0..size.rows()).map(|row| (row, top + cell * (row as f64 + 0.5))) {
                panel.write((left - 6.0, y + 4.5), 13.0, Anchor::End, size.rows() - row);
            }
            for (column, x) in (0..size.columns()).map(|column| (column, left + cell * (column as f64 + 0.5)))
            {
                panel.write((x, bottom + 16.0), 13.0, Anchor::Middle, file_name(column));
            }
        }
        if self.has_moves {
            self.draw_moves(&mut panel);
        }
        if let Some(square) = ringed {
            panel.draw(
                Figure::Circle(self.within(square, (0.5, 0.5)), 0.34 * cell),
                Style::stroke(BLACK, cell / 12.0),
            );
        }
        draw_piece(&mut panel, &self.site.geometry.piece, cell, |place| self.within(start, place));
        panel
    }

    fn draw_moves(&self, panel: &mut Panel) {
        let Lines { straight, wrapped } = Lines::among(&self.site, &self.reached);
        let figure =
            |lines: &[[Point; 2]]| Figure::lines(lines.iter().map(|ends| ends.map(|end| self.at(end))));
        // A pale casing keeps a line visible where it crosses an obstacle.
        panel.draw(
            figure(&[&straight[..], &wrapped].concat()),
            Style { is_translucent: true, ..Style::stroke(WHITE, self.cell / 16.0) },
        );
        panel.draw(figure(&wrapped), Style::stroke(WRAPPED_MOVE, self.cell / 40.0));
        panel.draw(figure(&straight), Style::stroke(MOVE, self.cell / 40.0));
        for square in (0..self.site.area()).filter(|&square| self.reached[square]) {
            panel.draw(Figure::Circle(self.within(square, (0.5, 0.5)), self.cell / 12.0), Style::fill(MOVE));
        }
    }

    /// Swatches with their labels, four to a line.
    fn legend(&self, items: &[(Colour, String)]) -> Panel {
        let size = self.type_size();
        let mut panel = Panel::new(0.0, 0.3 * size);
        for line in items.chunks(4) {
            let (mut x, y) = (0.0, panel.height);
            for (fill, label) in line {
                swatch(&mut panel, (x, y), size, *fill);
                panel.write((x + 1.35 * size, y + 0.85 * size), 0.92 * size, Anchor::Start, label);
                let rivals =
                    items.iter().map(|(_, label)| label).filter(|&other| items.len() > 4 || other == label);
                x +=
                    size * (2.2 + 0.54 * rivals.map(|label| label.chars().count()).max().unwrap_or(0) as f64);
            }
            (panel.width, panel.height) = (panel.width.max(x - 0.6 * size), y + 1.6 * size);
        }
        panel
    }

    fn kinds(&self) -> Vec<(Colour, String)> {
        let present = BTreeSet::from_iter((0..self.site.area()).map(|square| self.kind(square)));
        let obstacle = if self.given.is_empty() { "obstacle" } else { "given obstacle" };
        let kinds =
            [(REACHABLE, "reachable"), (UNREACHABLE, "unreachable"), (OBSTACLE, obstacle), (ADDED, "added")];
        kinds
            .into_iter()
            .filter(|(fill, _)| present.contains(fill))
            .chain(
                (self.has_moves && !self.site.geometry.shape.is_flat())
                    .then_some((WRAPPED_MOVE, "move across a dashed edge")),
            )
            .map(|(fill, label)| (fill, label.to_owned()))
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
        let item = |degree: usize| {
            let share = 100.0 * degree.max(1) as f64 / total.max(1) as f64;
            (
                self.heat(degree),
                format!("{share:.3}%, {}", Target::reduced(total as u64, degree.max(1) as u64)),
            )
        };
        let degrees = (0..self.site.area())
            .filter(|&square| self.reached[square])
            .map(|square| self.site.degree(square));
        self.legend(&Vec::from_iter(BTreeSet::from_iter(degrees).into_iter().map(item)))
    }
}
