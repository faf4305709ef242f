//! The pieces as outlines in a box of 100×100, so that no chess font is needed.

use super::panel::{Point, Segment};
use crate::board::Piece;

const KNIGHT: &str = "M27 86V80C27 76 30 74 33 73C34 62 43 57 48 47C43 50 38 50 34 52C31 54 29 58 25 58C20 57 16 53 16 48C21 41 27 32 33 26L36 13L44 21C66 19 78 40 73 73C76 74 79 76 79 80V86Z";
const STRIPES: &str =
    "M53 20L58 22L48 37ZM66 27L70 32L52 44ZM74 41L75 47L51 52ZM76 54V60L45 60ZM75 66V71L39 69Z";
const KING: &str = "M46 8H54V15H61V22H54V30C60 33 60 40 57 46C63 37 82 34 85 48C87 58 77 63 73 70V73C76 74 79 76 79 80V86H21V80C21 76 24 74 27 73V70C23 63 13 58 15 48C18 34 37 37 43 46C40 40 40 33 46 30V22H39V15H46Z";
const KING_LOOPS: &str =
    "M45 63C42 50 26 42 23 50C22 56 30 60 33 65ZM55 63C58 50 74 42 77 50C78 56 70 60 67 65Z";
const QUEEN: &str = "M27 73L14 32L32 54L31 22L43 52L50 17L57 52L69 22L68 54L86 32L73 73C76 74 79 76 79 80V86H21V80C21 76 24 74 27 73Z";
const QUEEN_PEARLS: [Point; 5] = [(14.0, 31.0), (31.0, 21.0), (50.0, 16.0), (69.0, 21.0), (86.0, 31.0)];
const ROOK: &str = "M25 16H36V24H44V16H56V24H64V16H75V34L67 40V66L73 72V76H79V86H21V76H27V72L33 66V40L25 34Z";
const BISHOP: &str = "M50 19C64 30 72 42 66 56C64 60 62 61 61 63L65 72C72 73 79 76 79 80V86H21V80C21 76 28 73 35 72L39 63C38 61 36 60 34 56C28 42 36 30 50 19Z";
const BISHOP_CROSS: &str = "M48 35H52V42H59V46H52V54H48V46H41V42H48Z";
const CAMEL: &str = "M9 28C10 23 17 21 22 20L25 15L28 21C31 25 30 34 32 41C34 45 38 45 41 42C45 34 49 25 57 25C66 25 69 35 74 40C82 43 85 50 84 60L82 86H76L75 66L72 63L70 86H64L63 62C58 64 54 63 51 62L50 86H45L43 64L41 86H35V59C26 56 21 48 20 33H11Z";
const GIRAFFE: &str = "M20 20L30 13V5H33L35 12L41 9L39 17L55 49C62 52 70 54 76 58L79 88H73L70 71L67 88H61V69L55 68L54 88H48L46 68L43 88H37L39 58L32 24L22 26Z";
const GIRAFFE_SPOTS: [Point; 4] = [(41.0, 37.0), (46.0, 50.0), (54.0, 59.0), (67.0, 61.0)];

/// A dark shape, and light details on top of it.
pub(super) struct Glyph {
    pub dark: Vec<Segment>,
    pub light: Vec<Segment>,
}

/// Reads SVG's path data, with the absolute commands M, L, H, V, C and Z.
fn outline(data: &str) -> Vec<Segment> {
    let (commands, mut at) = (data.matches(char::is_alphabetic), (0.0, 0.0));
    let segment = |(command, numbers): (&str, &str)| {
        let numbers: Vec<f64> =
            numbers.split_whitespace().map(|number| number.parse().expect("it is a number")).collect();
        at = match (command, &numbers[..]) {
            ("H", &[x]) => (x, at.1),
            ("V", &[y]) => (at.0, y),
            (_, &[.., x, y]) => (x, y),
            _ => return Segment::Close,
        };
        match command {
            "M" => Segment::Move(at),
            "C" => Segment::Curve([(numbers[0], numbers[1]), (numbers[2], numbers[3]), at]),
            _ => Segment::Line(at),
        }
    };
    commands.zip(data.split(char::is_alphabetic).skip(1)).map(segment).collect()
}

fn discs(centres: &[Point], radius: f64) -> Vec<Segment> {
    let unit =
        outline("M1 0C1 0.55 0.55 1 0 1C-0.55 1 -1 0.55 -1 0C-1 -0.55 -0.55 -1 0 -1C0.55 -1 1 -0.55 1 0Z");
    let disc = |&(left, top): &Point| {
        unit.iter().map(move |segment| segment.map(|(x, y)| (left + radius * x, top + radius * y)))
    };
    centres.iter().flat_map(disc).collect()
}

impl Glyph {
    /// The wazir, the ferz and the nightrider are the rook, the bishop and the knight upside down, as in problemists' diagrams.
    pub fn of(piece: &Piece) -> Self {
        let eye = |at| discs(&[at], 3.5);
        let (dark, light) = match piece.noun() {
            "knight" | "nightrider" => (outline(KNIGHT), eye((38.0, 34.0))),
            "zebra" => (outline(KNIGHT), [outline(STRIPES), eye((38.0, 34.0))].concat()),
            "king" => (outline(KING), outline(KING_LOOPS)),
            "queen" => ([outline(QUEEN), discs(&QUEEN_PEARLS, 5.0)].concat(), Vec::new()),
            "rook" | "wazir" => (outline(ROOK), Vec::new()),
            "bishop" | "ferz" => {
                ([outline(BISHOP), discs(&[(50.0, 15.0)], 6.0)].concat(), outline(BISHOP_CROSS))
            }
            "camel" => (outline(CAMEL), Vec::new()),
            "giraffe" => (outline(GIRAFFE), discs(&GIRAFFE_SPOTS, 2.8)),
            _ => return Self::of_moves(piece),
        };
        let is_inverted = ["wazir", "ferz", "nightrider"].contains(&piece.noun());
        Self { dark, light }.map(|(x, y)| if is_inverted { (100.0 - x, 100.0 - y) } else { (x, y) })
    }

    /// A piece with no picture of its own is a ring, with a dot on each square that it moves to. A ray has two.
    fn of_moves(piece: &Piece) -> Self {
        let steps = |&(down, right): &(isize, isize)| {
            let count = if piece.repeats(down.unsigned_abs(), right.unsigned_abs()) { 2 } else { 1 };
            (1..=count).map(move |times| ((times * right) as f64, (times * down) as f64))
        };
        let places: Vec<Point> = piece.jumps().iter().flat_map(steps).collect();
        let side = 44.0 / places.iter().map(|(x, y)| x.hypot(*y)).fold(1.0, f64::max);
        let (centre, radius) = ([(50.0, 50.0)], (0.44 * side).clamp(3.0, 8.0));
        let dots = Vec::from_iter(places.into_iter().map(|(x, y)| (50.0 + side * x, 50.0 + side * y)));
        Self {
            dark: [discs(&dots, radius), discs(&centre, radius)].concat(),
            light: discs(&centre, 0.55 * radius),
        }
    }

    pub fn map(self, place: impl Fn(Point) -> Point) -> Self {
        let moved =
            |segments: Vec<Segment>| segments.into_iter().map(|segment| segment.map(&place)).collect();
        Self { dark: moved(self.dark), light: moved(self.light) }
    }
}
