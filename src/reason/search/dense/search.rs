//! Looks for a connected set in the plane with exactly so many squares and edges.
//!
//! The most edges are bounded for every smaller number of squares. Taking any one square away leaves no
//! more than that, so each square needs a high degree. The set is grown from its furthest square in
//! one direction, where half of the moves are shut, and always at the square that is shortest of choices.

use serde::{Deserialize, Serialize};

use crate::{board::Placement, reason::search::frontier::Descent};

/// A row in the high byte and a column in the low one. A jump is then one wrapping addition.
pub(super) type Place = u16;

/// A set and its neighbours must stay within this many rows and columns of the first square.
pub(super) const RADIUS: usize = 127;
pub(super) const FIRST: Place = 128 * 257;
/// A node takes one unit of work for so many moves of its squares.
const MOVES_PER_WORK: usize = 10;

/// Squares after the first, each with whether it is in the set.
pub(super) type Decisions = Vec<(Place, bool)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Goal {
    pub squares: usize,
    pub edges: usize,
    /// If given, some square must have it.
    pub degree: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Square {
    is_decided: bool,
    /// Its neighbours in the set.
    contacts: u8,
    /// While a node is judged: 1 if the set touches it, and 1 for each neighbour that lacks degree.
    help: u8,
}

pub(super) struct Search<'a> {
    jumps: Vec<Place>,
    /// The most edges among each number of squares below the goal's.
    most_edges: &'a [usize],
    goal: Goal,
    least_degree: usize,
    plane: Vec<Square>,
    inside: Vec<Place>,
    edges: usize,
    decisions: Decisions,
    touched: Vec<Place>,
}

/// What follows from judging a node.
pub(super) enum Step {
    Hopeless,
    Found,
    Decide(Place),
}

/// Whether a square comes before the first. The order is along a knight's move, which prunes best.
pub(super) fn is_behind(place: Place) -> bool {
    let [row, column] = place.to_be_bytes().map(|at| i32::from(at) - 128);
    (2 * row + column, column) < (0, 0)
}

/// The sum of the `count` highest numbers, where `tally` says how often each number occurs.
fn highest(tally: &[u16], mut count: usize) -> usize {
    let take = |(number, &times): (usize, &u16)| {
        let taken = count.min(times.into());
        count -= taken;
        number * taken
    };
    tally.iter().enumerate().rev().map(take).sum()
}

impl<'a> Search<'a> {
    pub fn new(jumps: &[(isize, isize)], most_edges: &'a [usize], goal: Goal) -> Self {
        let unseen = |place| Square { is_decided: is_behind(place), ..Square::default() };
        let mut search = Self {
            jumps: jumps.iter().map(|&(down, right)| (down * 256 + right) as Place).collect(),
            most_edges,
            goal,
            least_degree: goal.edges.saturating_sub(most_edges[goal.squares - 1]),
            plane: (0..=Place::MAX).map(unseen).collect(),
            inside: Vec::new(),
            edges: 0,
            decisions: Vec::new(),
            touched: Vec::new(),
        };
        search.decide(FIRST, true);
        search.decisions.clear();
        search
    }

    fn at(&self, place: Place) -> Square {
        self.plane[usize::from(place)]
    }

    fn around(&self, place: Place) -> impl Iterator<Item = Place> {
        self.jumps.iter().map(move |&jump| place.wrapping_add(jump))
    }

    fn lacking(&self, place: Place) -> usize {
        self.least_degree.saturating_sub(self.at(place).contacts.into())
    }

    fn touch_around(&mut self, place: Place, change: i8) {
        for &jump in &self.jumps {
            let contacts = &mut self.plane[usize::from(place.wrapping_add(jump))].contacts;
            *contacts = contacts.wrapping_add_signed(change);
        }
    }

    pub fn decide(&mut self, place: Place, is_inside: bool) {
        self.decisions.push((place, is_inside));
        self.plane[usize::from(place)].is_decided = true;
        if is_inside {
            self.inside.push(place);
            self.edges += usize::from(self.at(place).contacts);
            self.touch_around(place, 1);
        }
    }

    fn undo(&mut self) {
        let (place, is_inside) = self.decisions.pop().expect("there is a decision");
        self.plane[usize::from(place)].is_decided = false;
        if is_inside {
            self.inside.pop();
            self.edges -= usize::from(self.at(place).contacts);
            self.touch_around(place, -1);
        }
    }

    pub fn step(&mut self) -> Step {
        let room = self.goal.squares - self.inside.len();
        if self.edges + room > self.goal.edges {
            return Step::Hopeless;
        }
        let (mut lacking, mut neediest) = (0, None);
        for &place in self.inside.iter().filter(|&&place| self.lacking(place) > 0) {
            let (lack, free) =
                (self.lacking(place), self.around(place).filter(|&near| !self.at(near).is_decided).count());
            if lack > free.min(room) {
                return Step::Hopeless;
            }
            lacking += lack;
            let rank = (free - lack, usize::MAX - lack, place);
            neediest = Some(neediest.map_or(rank, |other| rank.min(other)));
        }
        if room == 0 {
            let is_had =
                |degree| self.inside.iter().any(|&place| usize::from(self.at(place).contacts) == degree);
            let is_found = self.edges == self.goal.edges && self.goal.degree.is_none_or(is_had);
            return if is_found { Step::Found } else { Step::Hopeless };
        }
        self.mark_touched();
        let worth = |place: &Place| (self.at(*place).help, self.at(*place).contacts);
        let choice = match neediest {
            Some((.., place)) => {
                self.around(place).filter(|&near| !self.at(near).is_decided).max_by_key(worth)
            }
            None => self.touched.iter().copied().max_by_key(worth),
        };
        let (mut helps, mut contacts) = ([0; 65], [0; 65]);
        for place in self.touched.drain(..) {
            let square = &mut self.plane[usize::from(place)];
            helps[usize::from(std::mem::take(&mut square.help)) - 1] += 1;
            contacts[usize::from(square.contacts)] += 1;
        }
        // The squares still to come must make up every degree, and bring the edges: their contacts,
        // and those among themselves.
        let moves = self.jumps.len();
        let can_finish = highest(&helps[..=moves], room) >= lacking
            && self.edges + highest(&contacts[..=moves], room) + self.most_edges[room] >= self.goal.edges;
        choice.filter(|_| can_finish).map_or(Step::Hopeless, Step::Decide)
    }

    fn mark_touched(&mut self) {
        for &place in &self.inside {
            let help = u8::from(self.lacking(place) > 0);
            for near in self.jumps.iter().map(|&jump| place.wrapping_add(jump)) {
                let square = &mut self.plane[usize::from(near)];
                if !square.is_decided {
                    self.touched.extend((square.help == 0).then_some(near));
                    square.help = square.help.max(1) + help;
                }
            }
        }
    }

    /// Works on the nodes of `stack`, and leaves there those that it has no `work` for. A set that
    /// it finds comes as places.
    pub fn descend(&mut self, stack: &mut Vec<Decisions>, work: u64) -> Descent {
        let (mut spent, mut found) = (0, None);
        while spent < work
            && found.is_none()
            && let Some(node) = stack.pop()
        {
            node.iter().for_each(|&(place, is_inside)| self.decide(place, is_inside));
            found = self.visit(&mut spent, work, stack);
            node.iter().for_each(|_| self.undo());
        }
        (spent, found)
    }

    fn visit(&mut self, spent: &mut u64, work: u64, stack: &mut Vec<Decisions>) -> Option<Placement> {
        if *spent >= work {
            stack.push(self.decisions.clone());
            return None;
        }
        *spent += 1 + (self.inside.len() * self.jumps.len() / MOVES_PER_WORK) as u64;
        match self.step() {
            Step::Hopeless => None,
            Step::Found => Some(Placement {
                start: FIRST.into(),
                inside: self.inside.iter().map(|&place| place.into()).collect(),
            }),
            Step::Decide(place) => [true, false].into_iter().find_map(|is_inside| {
                self.decide(place, is_inside);
                let found = self.visit(spent, work, stack);
                self.undo();
                found
            }),
        }
    }
}
