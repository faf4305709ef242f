//! For each profile at the beginning of a row, the most edges that so many later squares can add.
//!
//! It ignores connectivity, the start, the walls and any symmetry, and so is a bound for every placement.

use std::sync::{Mutex, OnceLock};

use crate::{base::lock, board::Site};

/// A set of squares, with a bit for each position.
pub(super) type Squares = u128;

/// Stands for so many edges or more.
const MANY: u8 = u8::MAX;
/// The entries of one profile are padded to whole vectors.
const VECTOR: usize = 16;
/// So many entries take one unit of work.
const ENTRIES_PER_WORK: usize = 200;

/// The squares of a site in the order of their decisions: in rows that run along its shorter side.
pub(super) struct Order {
    /// By position.
    pub squares: Vec<usize>,
    pub around: Vec<Squares>,
    pub may_be_inside: Squares,
    width: usize,
    /// The length of the profile before each position, and after the last: no earlier square has a move to a later one.
    lengths: Vec<usize>,
}

impl Order {
    /// `None` if the site has too many squares for a set, or a profile has too many for an index.
    pub fn new(site: &Site) -> Option<Self> {
        let (size, area) = (site.size(), site.area());
        (area < Squares::BITS as usize).then_some(())?;
        let (mut squares, width) = (Vec::from_iter(0..area), area / size.side());
        if width < size.columns() {
            squares.sort_by_key(|&square| size.coordinates(square).1);
        }
        let mut order = Self { squares, around: Vec::new(), may_be_inside: 0, width, lengths: Vec::new() };
        let around = |&square: &usize| order.set(|other| site.neighbours(square).any(|near| near == other));
        let around: Vec<Squares> = order.squares.iter().map(around).collect();
        let length = |position: usize| {
            position - (0..position).find(|&earlier| around[earlier] >> position != 0).unwrap_or(position)
        };
        order.lengths = (0..=area).map(length).collect();
        (order.may_be_inside, order.around) = (order.set(|square| site.may_be_inside(square)), around);
        order.lengths.iter().all(|&length| length < 24).then_some(order)
    }

    /// The squares for which `is_member` is true.
    pub fn set(&self, is_member: impl Fn(usize) -> bool) -> Squares {
        self.squares.iter().rev().fold(0, |set, &square| set << 1 | Squares::from(is_member(square)))
    }

    pub fn begins_row(&self, position: usize) -> bool {
        position.is_multiple_of(self.width)
    }

    /// The entries of one profile: one for each number of squares that are left, from 0.
    fn stride(&self, position: usize) -> usize {
        (self.squares.len() - position + 1).next_multiple_of(VECTOR)
    }

    fn entries(&self, position: usize) -> usize {
        self.stride(position) << self.lengths[position]
    }

    /// The most that a table holds while it is made.
    pub fn bytes(&self) -> usize {
        let all = || (0..=self.squares.len()).map(|position| self.entries(position));
        all().step_by(self.width).sum::<usize>() + 2 * all().max().unwrap_or(0)
    }
}

/// By position, profile and number of squares. Only the positions that begin a row are kept.
pub(super) struct Table(Vec<Vec<u8>>);

impl Table {
    /// The most edges that `count` squares from `position` on can add to those before it that are `inside`.
    #[inline(always)]
    pub fn most_edges(&self, order: &Order, position: usize, inside: Squares, count: usize) -> usize {
        let (profile, stride) =
            ((inside >> (position - order.lengths[position])) as usize, order.stride(position));
        match self.0[position][profile * stride + count.min(stride - 1)] {
            MANY => usize::MAX / 2,
            edges => edges.into(),
        }
    }
}

/// What the profile searches of a site share.
pub(super) struct Profiles {
    pub order: Order,
    pub table: OnceLock<Table>,
    draft: Mutex<Option<Draft>>,
}

impl Profiles {
    pub fn new(order: Order) -> Self {
        Self { order, table: OnceLock::new(), draft: Mutex::default() }
    }

    pub fn is_begun(&self) -> bool {
        self.table.get().is_some() || lock(&self.draft).is_some()
    }

    /// The table, if it is whole after so much more work.
    pub fn advance(&self, work: u64) -> Option<&Table> {
        self.table.get().or_else(|| {
            let mut draft = lock(&self.draft);
            // Another thread may just have finished it.
            self.table.get().or_else(|| {
                let table =
                    draft.get_or_insert_with(|| Draft::new(&self.order)).advance(&self.order, work)?;
                Some(self.table.get_or_init(|| table))
            })
        })
    }
}

/// A table in the making, from the last position to the first.
struct Draft {
    table: Table,
    /// The earliest that is whole.
    position: usize,
}

impl Draft {
    fn new(order: &Order) -> Self {
        let position = order.squares.len();
        let mut table = Table(vec![Vec::new(); position + 1]);
        table.0[position] = vec![0; order.entries(position)];
        Self { table, position }
    }

    /// Works for about so long, and gives the table away once it is whole.
    fn advance(&mut self, order: &Order, work: u64) -> Option<Table> {
        let mut allowance =
            usize::try_from(work).unwrap_or(usize::MAX).saturating_mul(ENTRIES_PER_WORK).min(usize::MAX / 2);
        while let Some(position) = self.position.checked_sub(1) {
            let [entries, later] =
                self.table.0.get_disjoint_mut([position, position + 1]).expect("they differ");
            let before = entries.len();
            entries.reserve_exact(order.entries(position) - before);
            entries.resize(
                order.entries(position).min(before + allowance.next_multiple_of(order.stride(position))),
                0,
            );
            fill(order, position, before / order.stride(position), &mut entries[before..], later);
            allowance = allowance.saturating_sub(entries.len() - before);
            if entries.len() < order.entries(position) {
                return None;
            }
            if !order.begins_row(position + 1) {
                *later = Vec::new();
            }
            self.position = position;
        }
        Some(Table(std::mem::take(&mut self.table.0)))
    }
}

/// Works out the `entries` of a position, from `first_profile` on: its square is left out, or takes one of the count.
fn fill(order: &Order, position: usize, first_profile: usize, entries: &mut [u8], later: &[u8]) {
    let (length, later_stride) = (order.lengths[position], order.stride(position + 1));
    let (around, dropped) =
        ((order.around[position] >> (position - length)) as usize, length + 1 - order.lengths[position + 1]);
    let after = |profile: usize| &later[(profile >> dropped) * later_stride..][..later_stride];
    for (profile, entries) in (first_profile..).zip(entries.chunks_exact_mut(order.stride(position))) {
        let without = after(profile);
        let (within, beyond) = entries.split_at_mut(later_stride);
        within.copy_from_slice(without);
        beyond.fill(without[later_stride - 1]);
        if order.may_be_inside >> position & 1 == 1 {
            let (with, gain) = (after(profile | 1 << length), (profile & around).count_ones() as u8);
            for (entry, edges) in entries[1..].iter_mut().zip(with) {
                *entry = edges.saturating_add(gain).max(*entry);
            }
            // More squares than are left are no use.
            let enough = order.squares.len() - position;
            let most = entries[enough];
            entries[enough..].fill(most);
        }
    }
}
