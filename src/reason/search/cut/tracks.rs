//! Straight lines of moves, to branch on.
//!
//! Soundness needs only that each track is a path. Those of one family are disjoint, so that the
//! walls on them add up, and a quarter turn of a square board maps tracks onto tracks. No two tracks
//! have the same squares, which lets a proof keep one row for each.

use crate::board::Site;

/// Two directions, each with whole lines and with their halves.
pub(super) const FAMILIES: usize = 4;

/// The tracks of each family. Each track is sorted.
pub(super) fn tracks(site: &Site) -> [Vec<Vec<usize>>; FAMILIES] {
    let (size, leaps) = (site.size(), site.geometry.piece.leaps());
    // The longest leap has the most disjoint lines across a board.
    let &(short, long) = leaps.iter().max_by_key(|(_, long)| long).expect("a piece has a leap");
    let (across, down) = (lines(site, short, long as isize), lines(site, long, -(short as isize)));
    let side_of_middle = |place: usize, length: usize| (2 * place + 1).cmp(&length);
    [
        halves(&across, |square| side_of_middle(size.coordinates(square).1, size.columns())),
        halves(&down, |square| side_of_middle(size.coordinates(square).0, size.rows())),
        across,
        down,
    ]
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

fn halves<Side: PartialEq>(lines: &[Vec<usize>], side: impl Fn(usize) -> Side) -> Vec<Vec<usize>> {
    let pieces = lines.iter().flat_map(|line| {
        line.chunk_by(|&from, &to| side(from) == side(to))
            .filter(|piece| (2..line.len()).contains(&piece.len()))
    });
    pieces.map(<[usize]>::to_vec).collect()
}
