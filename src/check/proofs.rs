//! The proofs that a certificate lists, and which cases each is for.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::case::Obligation;
use crate::{
    board::{Obstacles, Site, Size, Walls},
    model::Premises,
};

/// A CNF formula for one case, with these starts and cuts, that has a DRAT refutation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Formula {
    #[serde(flatten)]
    pub case: Obligation,
    pub starts: Vec<usize>,
    pub cuts: Vec<Vec<usize>>,
}

/// A range of cases that has a cutting-planes refutation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Lemma {
    pub size: Size,
    pub least_edges: usize,
    pub most_edges: usize,
    pub most_obstacles: Obstacles,
    /// Without it, the lemma holds for every degree.
    pub start: Option<Start>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Start {
    pub degree: usize,
    pub squares: Vec<usize>,
    /// Whether the statement has the rows for connectivity.
    pub connected: bool,
}

impl Lemma {
    /// Its statement speaks of placements that have an edge, so it never covers the value 0.
    pub fn covers(&self, case: Obligation) -> bool {
        self.size == case.size
            && (self.least_edges.max(1)..=self.most_edges).contains(&case.edges)
            && case.most_obstacles.is_some_and(|most| most <= self.most_obstacles)
            && self.start.as_ref().is_none_or(|start| start.degree == case.degree)
    }

    /// Only for a lemma that covers a case on `site`.
    pub fn premises(&self, site: &Site) -> Premises {
        Premises {
            edges: self.least_edges.max(1)..=self.most_edges.min(site.edges),
            most_walls: site.pins.walls(self.most_obstacles).min(Walls(site.area())),
            start: self.start.as_ref().map(|start| (start.degree, start.squares.clone())),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub(crate) enum Proof {
    Sat(Formula),
    CuttingPlanes(Lemma),
}

impl Proof {
    /// The names of the statement's file and of the refutation's, in a certificate of `format`.
    pub fn file_names(&self, format: u64) -> [String; 2] {
        let within = |most: Obstacles| format!("-obstacles-{}", most.0);
        let (stem, extensions) = match self {
            Self::Sat(Formula { case, .. }) => {
                let limit = case.most_obstacles.map(within).unwrap_or_default();
                let squares = case.most_squares.map(|most| format!("-squares-{most}")).unwrap_or_default();
                let rest = if format == 1 {
                    String::new()
                } else {
                    format!("-edges-{}{limit}{squares}", case.edges)
                };
                (format!("{}-degree-{}{rest}", case.size, case.degree), ["cnf", "drat"])
            }
            Self::CuttingPlanes(Lemma { size, least_edges, most_edges, most_obstacles, start }) => {
                let degree =
                    start.as_ref().map(|start| format!("-degree-{}", start.degree)).unwrap_or_default();
                (
                    format!("{size}{degree}-edges-{least_edges}-{most_edges}{}", within(*most_obstacles)),
                    ["opb", "pbp"],
                )
            }
        };
        extensions.map(|extension| format!("{stem}.{extension}"))
    }
}

/// Proofs, to be looked up by case.
#[derive(Debug, Default)]
pub(crate) struct Shelf {
    proofs: Vec<Proof>,
    formulas: HashMap<Obligation, usize>,
    lemmas: HashMap<Size, Vec<usize>>,
}

impl Shelf {
    pub fn add(&mut self, proof: Proof) {
        match &proof {
            Proof::Sat(formula) => _ = self.formulas.insert(formula.case, self.proofs.len()),
            Proof::CuttingPlanes(lemma) => self.lemmas.entry(lemma.size).or_default().push(self.proofs.len()),
        }
        self.proofs.push(proof);
    }

    pub fn proofs(&self) -> &[Proof] {
        &self.proofs
    }

    /// The place of the latest proof that covers `case`. It may have replaced the files of an earlier one.
    pub fn find(&self, case: Obligation) -> Option<usize> {
        let covers = |&&place: &&usize| matches!(&self.proofs[place], Proof::CuttingPlanes(lemma) if lemma.covers(case));
        let lemma = self.lemmas.get(&case.size).and_then(|places| places.iter().rfind(covers));
        lemma.max(self.formulas.get(&case)).copied()
    }
}
