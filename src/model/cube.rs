//! Parts of a case, for solvers that cannot take it whole.
//!
//! A cube's *group* is the site's symmetries that fix its anchors. The group maps the cube's
//! placements onto one another, and keeps their walls. So the cube may be replaced by any cubes
//! that hold an image of each of its placements, and both ways of splitting below give such cubes.

use serde::{Deserialize, Serialize};

use super::statement::Statement;
use crate::{
    board::{Site, Symmetry, Walls},
    value::Pair,
};

/// The orbits that one split goes through.
const CHAIN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Label {
    Inside,
    /// Neither inside nor an obstacle.
    Outside,
}

/// That a square has a label, or has not.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Assumption {
    pub square: usize,
    pub label: Label,
    pub holds: bool,
}

/// The placements that have this start, if one is given, and meet these assumptions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cube {
    start: Option<usize>,
    pub assumptions: Vec<Assumption>,
}

impl Cube {
    /// Every placement, up to symmetry.
    pub fn whole(site: &Site, pair: Pair) -> Self {
        let mut starts = site.starts(pair.degree, pair.edges);
        // This also spares a torus the listing of all its shifts.
        Self { start: starts.next().filter(|_| starts.next().is_none()), assumptions: Vec::new() }
    }

    /// Whether the site has each square that it names.
    pub fn fits(&self, site: &Site) -> bool {
        self.assumptions.iter().map(|said| said.square).chain(self.start).all(|square| square < site.area())
    }

    fn squares_with(&self, label: Label) -> impl Iterator<Item = usize> {
        self.assumptions.iter().filter(move |said| said.holds && said.label == label).map(|said| said.square)
    }

    /// The anchors are the start and the squares that are said to have a label.
    fn group(&self, site: &Site) -> Vec<Symmetry> {
        let labelled = self.assumptions.iter().filter(|said| said.holds).map(|said| said.square);
        let anchors: Vec<usize> = self.start.into_iter().chain(labelled).collect();
        site.symmetries()
            .filter(|symmetry| anchors.iter().all(|&anchor| symmetry.apply(anchor) == anchor))
            .collect()
    }

    /// Flags the squares that cannot have `label`: no inside square is or touches an outside one.
    fn excluded(&self, site: &Site, label: Label) -> Vec<bool> {
        let mut squares: Vec<usize> = match label {
            Label::Inside => self.squares_with(Label::Outside).collect(),
            Label::Outside => self.squares_with(Label::Inside).chain(self.start).collect(),
        };
        squares.extend(site.rim(&squares));
        squares.extend(
            self.assumptions.iter().filter(|said| said.label == label && !said.holds).map(|said| said.square),
        );
        squares.extend(&site.pins.blocked);
        site.flags(&squares)
    }

    /// One square of each orbit, among those that can be the start.
    fn starts(&self, site: &Site, pair: Pair) -> Vec<usize> {
        if self.assumptions.is_empty() && self.start.is_none() {
            return site.starts(pair.degree, pair.edges).collect();
        }
        self.start.map(|start| vec![start]).unwrap_or_else(|| {
            let (group, excluded) = (self.group(site), self.excluded(site, Label::Inside));
            (0..site.area())
                .filter(|&square| !excluded[square] && site.can_start(square, pair.degree, pair.edges))
                .filter(|&square| group.iter().all(|symmetry| symmetry.apply(square) >= square))
                .collect()
        })
    }

    /// What a model of this cube is to say, besides the assumptions.
    pub fn statement<'a>(&self, site: &'a Site, pair: Pair, most_walls: Option<Walls>) -> Statement<'a> {
        Statement { site, pairs: vec![pair], starts: self.starts(site, pair), most_walls, most_squares: None }
    }

    /// A cube for each orbit of starts; `None` if there is no choice.
    pub fn split_by_start(&self, site: &Site, pair: Pair) -> Option<Vec<Self>> {
        let starts = self.starts(site, pair);
        (starts.len() > 1)
            .then(|| starts.into_iter().map(|start| Self { start: Some(start), ..self.clone() }).collect())
    }

    /// Splits by the first of some orbits in which a square has `label`. A symmetry moves that
    /// square to the orbit's first, and keeps every orbit. The last cube is for placements with
    /// no such square. `None` if no square is undecided.
    pub fn split_by_label(&self, site: &Site, label: Label) -> Option<Vec<Self>> {
        let (group, mut is_decided) = (self.group(site), self.excluded(site, label));
        self.squares_with(label).for_each(|square| is_decided[square] = true);
        let (mut cubes, mut rest) = (Vec::new(), self.clone());
        // A central square has the most moves, so its label says the most about others.
        for square in site.size().centre_first() {
            if is_decided[square] || cubes.len() == CHAIN {
                continue;
            }
            let mut cube = rest.clone();
            cube.assumptions.push(Assumption { square, label, holds: true });
            cubes.push(cube);
            for square in group.iter().map(|symmetry| symmetry.apply(square)) {
                if !std::mem::replace(&mut is_decided[square], true) {
                    rest.assumptions.push(Assumption { square, label, holds: false });
                }
            }
        }
        (!cubes.is_empty()).then(|| cubes.into_iter().chain([rest]).collect())
    }
}
