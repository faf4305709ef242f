//! A site's cut searches, written down. States, parts and results all hold this; `docs/formats.md` defines it.
//!
//! A node is its decisions, and stands by itself: whoever closes it, on any machine, has shown that it holds no
//! placement within the goal but those that were filed. So a result can only ever replace the very nodes that it was given.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    goal::Goal,
    labels::Labelling,
    network::Network,
    node::{Anchor, Node, WarmStart},
    open::OpenNodes,
    search::{Manner, Search},
    shared::{Crowd, Shared},
    unfinished::Unfinished,
};
use crate::{
    base::{Result, lock, refuse},
    board::Walls,
    reason::reasoner::SiteKnowledge,
    value::Pair,
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedNode {
    /// A digit for each square.
    labels: String,
    /// Each track by its first and last square.
    hit: Vec<[usize; 2]>,
    anchor: Anchor,
    /// Its bound and its price, in walls.
    bound: f64,
    price: f64,
    share: f32,
}

/// The grain of a saved bound. A power of two is exact in JSON.
const PARTS_OF_A_WALL: f64 = 16.0;

impl SavedNode {
    pub fn of(network: &Network, node: &Node) -> Self {
        let ends = |&track: &usize| network.tracks[track].ends();
        let wall = f64::from(network.wall);
        Self {
            labels: (0..network.site.area())
                .map(|square| char::from(b'0' + node.labels(network, square)))
                .collect(),
            hit: node.hit.iter().map(ends).collect(),
            anchor: node.anchor,
            bound: (f64::from(node.least_cost) / wall * PARTS_OF_A_WALL).floor() / PARTS_OF_A_WALL,
            price: (f64::from(node.warm_start.price) / wall * 1e4).round() / 1e4,
            share: node.share,
        }
    }

    pub fn restore(&self, network: &Network) -> Result<Node> {
        let (area, wall) = (network.site.area(), f64::from(network.wall));
        let is_anchored =
            !matches!(self.anchor, Anchor::Seed(square) | Anchor::Start(square, _) if square >= area);
        let is_labelled =
            self.labels.len() == area && self.labels.bytes().all(|digit| (b'1'..=b'7').contains(&digit));
        if !is_anchored || !is_labelled || !(0.0..=area as f64).contains(&self.bound) {
            refuse!("a node does not fit the board");
        }
        let price =
            ((self.price * wall).round() as i16).clamp(*network.prices.start(), *network.prices.end());
        let mut node = Node {
            labelling: Labelling::new(&network.layout, self.labels.bytes().map(|digit| digit - b'0')),
            hit: Vec::new(),
            anchor: self.anchor,
            least_cost: (self.bound * wall) as i32,
            warm_start: Arc::new(WarmStart { price, messages: Vec::new() }),
            share: self.share,
        };
        for ends in &self.hit {
            let Some(&track) = network.tracks_by_ends.get(ends) else {
                refuse!("no track has the ends {ends:?}")
            };
            node.hit(network, track);
        }
        Ok(node)
    }
}

/// What a part was given of one search.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Given {
    pub goal: Goal,
    pub nodes: Vec<SavedNode>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSearch {
    pub pair: Pair,
    pub manner: Manner,
    pub goal: Goal,
    pub open: Vec<SavedNode>,
    pub done: u64,
    pub done_before_sample: Option<u64>,
    /// In a result: the nodes of which `open` is all that is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<Given>,
}

impl SavedSearch {
    /// With none of its nodes.
    pub fn outline(search: &Search) -> Self {
        let (pair, manner, goal) = (search.pair, search.manner, search.goal());
        Self { pair, manner, goal, open: Vec::new(), done: 0, done_before_sample: None, given: None }
    }

    pub fn of(search: &Search) -> Self {
        let (outline, open) = (Self::outline(search), lock(&search.open));
        Self {
            open: open.nodes.iter().map(|node| SavedNode::of(&search.shared.network, node)).collect(),
            done: open.done,
            done_before_sample: open.done_before_sample,
            ..outline
        }
    }

    fn nodes(&self, network: &Network, saved: &[SavedNode]) -> Result<Vec<Node>> {
        let (goal, site) = (self.goal, &network.site);
        if !goal.has_edges(self.pair.edges)
            || goal.most_edges > site.edges
            || goal.lower_bound.0 > site.area()
        {
            refuse!("a goal does not fit the board");
        }
        saved.iter().map(|node| node.restore(network)).collect()
    }

    pub fn restore(&self, shared: &Arc<Shared>) -> Result<Search> {
        let mut open = OpenNodes::new(self.nodes(&shared.network, &self.open)?);
        (open.done, open.done_before_sample) = (self.done, self.done_before_sample);
        Ok(Search::with(shared.clone(), self.pair, self.goal, self.manner, open))
    }

    /// Books this result with a search, if it came from that one.
    fn book(&self, given: &Given, search: &Search) -> Result<()> {
        if (self.pair, self.manner) != (search.pair, search.manner) || !given.goal.includes(search.goal()) {
            return Ok(());
        }
        let network = &search.shared.network;
        let (given, mut left) = (self.nodes(network, &given.nodes)?, self.nodes(network, &self.open)?);
        // The nodes were closed for the narrower goal alone.
        search.narrow_to(self.goal);
        let open = &mut *lock(&search.open);
        let before = open.nodes.len();
        open.nodes.retain(|node| !given.iter().any(|given| given.is_same(node)));
        if open.nodes.len() < before {
            open.nodes.append(&mut left);
            open.done = open.done.saturating_add(self.done);
        }
        Ok(())
    }
}

/// All that the cut searches of one site know and have left to do.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedCuts {
    /// Each as its start and its walls.
    pub(super) placements: Vec<(usize, Vec<usize>)>,
    pub(super) refuted: Vec<(Goal, Option<usize>)>,
    /// Each as its edges and the fields of a [`Crowd`].
    pub(super) crowds: Vec<(usize, [Walls; 3])>,
    pub(super) searches: Vec<SavedSearch>,
}

impl SavedCuts {
    /// What has been met of the pairs that are `wanted`, and nothing else.
    pub(super) fn finds(shared: &Shared, is_wanted: impl Fn(Pair) -> bool) -> Self {
        let crowds =
            lock(&shared.crowds).clone().into_iter().enumerate().filter(|&(_, crowd)| crowd != Crowd::UNSEEN);
        Self {
            crowds: crowds
                .map(|(edges, crowd)| (edges, [crowd.fewest_walls, crowd.dense, crowd.countless]))
                .collect(),
            placements: (lock(&shared.archive).exhibits())
                .filter(|&(pair, ..)| is_wanted(pair))
                .map(|(_, start, rim)| (start, rim.to_vec()))
                .collect(),
            ..Self::default()
        }
    }

    /// `None` if no cut search has run on the site. A search for one number of edges is dropped for good
    /// unless a proof that one of its pairs needs so many walls `is_wanted`.
    pub fn of(knowledge: &SiteKnowledge, is_wanted: impl Fn(Pair, Walls) -> bool) -> Option<Self> {
        let (shared, unfinished) =
            (knowledge.existing_table::<Shared>()?, knowledge.table(Unfinished::default));
        let _pause = unfinished.pause();
        let searches = &mut *lock(&unfinished.searches);
        searches.retain(|search| {
            let (goal, Pair { degree, edges }) = (search.goal(), search.pair);
            let mut degrees =
                if search.manner.lists() { 1..=knowledge.site.max_degree() } else { degree..=degree };
            let is_useful =
                goal.is_wide() || degrees.any(|degree| is_wanted(Pair { degree, edges }, goal.lower_bound));
            // Nodes that are on loan during a pause were lost in a panic. Without them, the rest would prove too much.
            is_useful && !lock(&search.open).is_on_loan()
        });

        for idle in searches.iter().filter(|search| Arc::strong_count(search) == 1) {
            lock(&idle.open).nodes.iter_mut().for_each(Node::cool);
        }
        let refuted = lock(&shared.archive).refuted.clone();
        let searches = searches.iter().map(|search| SavedSearch::of(search)).collect();
        Some(Self { refuted, searches, ..Self::finds(&shared, |_| true) })
    }

    /// Files the placements, each of which is evaluated anew, and the crowds.
    pub(super) fn restore_finds(&self, shared: &Shared) -> Result<()> {
        let site = &shared.network.site;
        for &(start, ref walls) in &self.placements {
            let fits = |&wall: &usize| wall < site.area() && wall != start && site.may_be_wall(wall);
            if start >= site.area() || !site.may_start(start) || !walls.iter().all(fits) {
                refuse!("a placement does not fit the board");
            }
            let inside = site.placement_behind(start, walls.iter().copied()).inside;
            if !site.is_symmetric(&inside) {
                refuse!("a placement lacks the symmetry");
            }
            let degree = site.degree_in(start, &site.flags(&inside));
            lock(&shared.archive).file(
                site.edges_within(&inside),
                site.rim(&inside),
                [(start, degree)].into_iter(),
            );
        }
        for &(edges, [fewest_walls, dense, countless]) in &self.crowds {
            lock(&shared.crowds)
                .get_mut(edges)
                .into_iter()
                .for_each(|crowd| crowd.add(Crowd { fewest_walls, dense, countless }));
        }
        Ok(())
    }

    /// What a part with whole targets gets: a copy of each search that is for one of their `pairs` alone, with the placements that
    /// it may have met. It gets no refuted goal, and so whatever it refutes rests on its own placements.
    pub fn share_of(&self, knowledge: &SiteKnowledge, pairs: &BTreeSet<Pair>) -> Result<Self> {
        let is_own = |search: &&SavedSearch| !search.goal.is_wide() && pairs.contains(&search.pair);
        let searches = Vec::from_iter(self.searches.iter().filter(is_own).cloned());
        let finds = Self::finds(&*Shared::of(knowledge)?, |pair| {
            searches.iter().any(|own| own.goal.has_edges(pair.edges))
        });
        Ok(Self { searches, ..finds })
    }

    /// Takes in a state, a part with whole targets, or any result. A search that was `given` some nodes speaks
    /// for those alone. Any other is whole, and replaces one with the same goal that is not further on.
    pub fn absorb(&self, knowledge: &SiteKnowledge) -> Result<()> {
        let (shared, unfinished) = (Shared::of(knowledge)?, knowledge.table(Unfinished::default));
        // First, so that no node is closed whose placements are not on file.
        self.restore_finds(&shared)?;
        self.refuted.iter().for_each(|&(goal, degree)| lock(&shared.archive).refute(goal, degree));
        let searches = &mut *lock(&unfinished.searches);
        for saved in &self.searches {
            if let Some(given) = &saved.given {
                searches.iter().try_for_each(|search| saved.book(given, search))?;
                continue;
            }
            let is_twin = |own: &Arc<Search>| {
                (own.pair, own.manner, own.goal()) == (saved.pair, saved.manner, saved.goal)
            };
            searches.retain(|own| !is_twin(own) || own.nodes() > saved.done);
            if !searches.iter().any(is_twin) {
                searches.push(Arc::new(saved.restore(&shared)?));
            }
        }
        Ok(())
    }

    /// Files the goals of the searches whose last nodes results have closed.
    pub fn conclude(knowledge: &SiteKnowledge) {
        let unfinished = knowledge.table(Unfinished::default);
        let searches = lock(&unfinished.searches).clone();
        searches
            .iter()
            .filter(|search| lock(&search.open).is_over())
            .for_each(|search| unfinished.conclude(search));
    }
}
