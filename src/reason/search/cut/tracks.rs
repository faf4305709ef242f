//! Straight lines of moves, to branch on.
//!
//! Soundness needs only that each track is a path, and that two tracks of one *family* are disjoint or one is part of
//! the other. A family is one direction. Every symmetry of a plain board maps the knight's tracks onto tracks. No two
//! tracks have the same ends, which lets a proof keep one row for each, and a saved node name them.

use std::cmp::Reverse;

use super::layout::{Layout, Place, Step};
use crate::board::Site;

/// The most directions that have tracks.
pub(super) const FAMILIES: usize = 4;

pub(super) struct Track {
    /// Sorted.
    pub squares: Vec<usize>,
    /// Of the squares, in the order of their ranks.
    pub places: Vec<Place>,
    pub slots: Vec<u32>,
    pub family: usize,
    /// For half of a line, the track of the whole.
    pub whole: Option<usize>,
}

impl Track {
    /// The first square and the last. No two tracks have the same.
    pub fn ends(&self) -> [usize; 2] {
        [self.squares[0], self.squares[self.squares.len() - 1]]
    }
}

/// Each whole line of each family, followed by its halves.
pub(super) fn tracks(site: &Site, layout: &Layout) -> Vec<Track> {
    let (size, mut tracks) = (site.size(), Vec::new());
    for (family, (down, right)) in directions(site).into_iter().enumerate() {
        let track = |squares: &[usize], whole| {
            let mut places: Vec<Place> = squares.iter().map(|&square| layout.places[square]).collect();
            places.sort_unstable();
            let slots = places.iter().map(|place| (place.rank * layout.pitch + place.lane) as u32).collect();
            Track { squares: squares.to_vec(), places, slots, family, whole }
        };
        let side_of_middle = |square| {
            let (row, column) = size.coordinates(square);
            let (place, length) =
                if down > right.unsigned_abs() { (row, size.rows()) } else { (column, size.columns()) };
            (2 * place + 1).cmp(&length)
        };
        for line in lines(site, down, right) {
            let whole = Some(tracks.len());
            tracks.push(track(&line, None));
            let halves = line.chunk_by(|&from, &to| side_of_middle(from) == side_of_middle(to));
            tracks.extend(
                halves.filter(|half| (2..line.len()).contains(&half.len())).map(|half| track(half, whole)),
            );
        }
    }
    tracks
}

/// The step of each family; any, for one with no track.
pub(super) fn steps(tracks: &[Track], layout: &Layout) -> [Step; FAMILIES] {
    let mut steps = [Step { ranks: 0, lanes: 0 }; FAMILIES];
    for Track { squares, family, .. } in tracks {
        steps[*family] = Step::between([squares[0], squares[1]].map(|square| layout.places[square]));
    }
    steps
}

/// As rows down and columns to the right. The longest leap comes first: it has the most disjoint lines across a board.
fn directions(site: &Site) -> Vec<(usize, isize)> {
    let (mut leaps, mut directions) = (site.geometry.piece.leaps().to_vec(), Vec::new());
    leaps.sort_by_key(|&(short, long)| Reverse((long, short)));
    for (short, long) in leaps {
        for (down, right, sign) in [(short, long, 1), (long, short, -1), (short, long, -1), (long, short, 1)]
        {
            let direction = (down, right as isize * if down == 0 { 1 } else { sign });
            if directions.len() < FAMILIES && !directions.contains(&direction) {
                directions.push(direction);
            }
        }
    }
    directions
}

/// The longest runs of one move. They end at a blocked square and, even on a torus, at the sides.
fn lines(site: &Site, down: usize, right: isize) -> Vec<Vec<usize>> {
    let (size, mut is_used) = (site.size(), vec![false; site.area()]);
    let next = |&square: &usize| {
        let (row, column) = size.coordinates(square);
        let wanted = (row + down, column.wrapping_add_signed(right));
        site.neighbours(square).find(|&near| size.coordinates(near) == wanted)
    };
    let line_from = |first| {
        let line = std::iter::successors(Some(first), next);
        line.take_while(|&square| !std::mem::replace(&mut is_used[square], true)).collect::<Vec<_>>()
    };
    (0..site.area()).map(line_from).filter(|line| line.len() > 1).collect()
}
