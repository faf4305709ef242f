use std::{collections::BTreeSet, sync::Arc};

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    bounder::{Bounder, Verdict},
    goal::Goal,
    labels::{INSIDE, Labelling, Labels, OUTSIDE, WALL},
    messages::Messages,
    network::Network,
    node::{Anchor, Choice, Node, WarmStart},
    proof::Edge,
    relaxation::Relaxation,
    saved::{SavedCuts, SavedNode},
    search::{Manner, Search, visit},
    shared::Shared,
    unfinished::Unfinished,
};
use crate::{
    base::{Workers, limits, lock},
    board::{Placement, Site, Walls},
    reason::reasoner::{Progress, Sieve, SiteKnowledge, Slice},
    testing::{Planted, Setup, pairs},
    value::Pair,
};

fn labelling(site: &Site, inside: &[usize]) -> Vec<Labels> {
    let mut labels = vec![OUTSIDE; site.area()];
    site.rim(inside).into_iter().for_each(|square| labels[square] = WALL);
    inside.iter().for_each(|&square| labels[square] = INSIDE);
    labels
}

fn is_hit(track: &[usize], labelling: &[Labels]) -> bool {
    track.iter().any(|&square| labelling[square] == WALL)
}

#[test]
fn tracks_are_paths_and_disjoint_or_nested_in_each_family() {
    for Planted { setup, .. } in Planted::series(30).take(200) {
        let Network { site, tracks, .. } = Network::new(Arc::new(setup.site()));
        assert_eq!(BTreeSet::from_iter(tracks.iter().map(|track| track.ends())).len(), tracks.len());
        let mut used = BTreeSet::new();
        for track in &tracks {
            let squares = &track.squares;
            assert!(squares.is_sorted() && squares.len() > 1);
            assert_eq!(
                site.take_component(squares[0], &mut site.flags(squares)).len(),
                squares.len(),
                "{setup:?}"
            );
            assert!(squares.iter().all(|&square| used.insert((track.family, track.whole.is_some(), square))));
            let whole = track.whole.map_or(track, |whole| &tracks[whole]);
            assert!(
                whole.family == track.family && squares.iter().all(|square| whole.squares.contains(square))
            );
        }
    }
}

#[test]
fn ranks_count_edges_and_rims_as_the_site_does() {
    let thin =
        [(3, 128), (128, 3), (64, 64), (1, 70)].map(|(rows, columns)| Setup::plain(rows, columns, "1,2+0,1"));
    let mut random = Rng::with_seed(1);
    for setup in
        Planted::series(40).take(100).map(|planted| planted.setup).chain(thin).chain(Setup::small(100, 20))
    {
        let Network { site, layout, .. } = Network::new(Arc::new(setup.site()));
        let squares: Vec<usize> = (0..site.area()).filter(|_| random.u8(..4) == 0).collect();
        let set = Labelling::new(&layout, labelling(&site, &squares)).may_be_inside();
        assert_eq!(layout.edges_within(&set), site.edges_within(&squares), "{setup:?}");
        assert_eq!(layout.rim_size(&set), site.rim(&squares).len(), "{setup:?}");
    }
}

/// A node that has `labelling`, with other labels allowed on a `loose` part of the squares, and
/// with messages and a price from all over their ranges, the ends most of all.
fn random_node(network: &Network, labelling: &[Labels], loose: f32, random: &mut Rng) -> Node {
    let (lowest, highest) = network.prices.clone().into_inner();
    let (style, mut messages) = (random.usize(..4), vec![0; Messages::count(network)]);
    let mut between = |low: i16, high: i16| [low, high, random.i16(low..=high)][style.min(2)];
    let Messages { of_edges, cheapest_walls } = Messages::of(network, &mut messages);
    for slot in Edge::list(network).iter().flat_map(|edge| edge.slots) {
        of_edges[slot] = between(lowest, network.cap());
    }
    cheapest_walls.fill_with(|| between(0, network.cap()));
    let price = [lowest, highest, random.i16(lowest..=highest)][random.usize(..3)];
    let labels = labelling.iter().map(|label| label | if random.f32() < loose { random.u8(..8) } else { 0 });
    let mut node = Node {
        labelling: Labelling::new(&network.layout, labels),
        anchor: Anchor::Free,
        warm_start: Arc::new(WarmStart { price, messages }),
        ..Node::root(network)
    };
    for (index, track) in network.tracks.iter().enumerate() {
        if is_hit(&track.squares, labelling) && random.u8(..4) > 0 {
            node.hit(network, index);
        }
    }
    node
}

/// The bound of each sweep.
#[inline(always)]
fn sweep_often(simd: impl Simd, network: &Network, node: &Node) -> Vec<i32> {
    let (mut relaxation, mut before, mut bounds) =
        (Relaxation::new(simd, network), node.warm_start.messages.clone(), Vec::new());
    relaxation.load(node);
    for _ in 0..12 {
        let price = node.warm_start.price;
        bounds.extend([relaxation.sweep::<true>(price), relaxation.sweep::<false>(price)]);
        Messages::of(network, &mut relaxation.messages).loosen_tracks(simd);
        let before = Messages::of(network, &mut before);
        Messages::of(network, &mut relaxation.messages).extrapolate(simd, network, before);
    }
    bounds
}

#[test]
fn no_sweep_passes_the_cost_of_a_planted_board_on_any_processor() {
    let (mut random, mut met) = (Rng::with_seed(5), 0);
    // The most moves that a piece may have, on a small site and on one with nearly the most edges.
    let piece = "1,2+1,3+2,3+1,4+2,4+3,4+1,5+2,5";
    let crowded = [(12, 12, true), (12, 12, false), (31, 33, true)]
        .map(|(rows, columns, torus)| Setup { torus, ..Setup::plain(rows, columns, piece) });
    assert!(
        crowded
            .iter()
            .map(Setup::site)
            .all(|site| site.max_degree() == 8 * limits::LEAPERS && Network::suits(&site))
    );
    let halves = crowded.iter().flat_map(|setup| {
        [2 * setup.columns, setup.area() / 2, setup.area()]
            .map(|count| (setup.clone(), Vec::from_iter(0..count)))
    });
    let planted = Planted::series(30)
        .take(100)
        .chain(Planted::series(50).take(20))
        .map(|planted| (planted.setup, planted.placement.inside));
    for (setup, inside) in planted.chain(halves) {
        let network = Network::new(Arc::new(setup.site()));
        let (site, edges) = (&network.site, network.site.edges_within(&inside));
        let labels = labelling(site, &inside);
        for loose in [0.0, 0.0, 0.2, 1.0].repeat(4) {
            let node = random_node(&network, &labels, loose, &mut random);
            let bounds = dispatch!(Level::new(), simd => sweep_often(simd, &network, &node));
            assert_eq!(bounds, dispatch!(Level::baseline(), simd => sweep_often(simd, &network, &node)));
            let walls = site.rim(&inside).len() as i32;
            let cost = walls * i32::from(network.wall) + edges as i32 * i32::from(node.warm_start.price);
            let best = bounds.into_iter().max().unwrap();
            assert!(best <= cost, "{best} > {cost} on {setup:?}");
            met += usize::from(best == cost);
        }
    }
    assert!(met > 200, "only {met} bounds were exact");
}

/// Follows the images of a board down from `roots`, as the search does, until one is a leaf.
#[inline(always)]
fn carry(simd: impl Simd, network: &Network, planted: &Planted, mut nodes: Vec<Node>) {
    let (site, edges) = (&network.site, planted.pair.edges);
    let Placement { start, inside } = &planted.placement;
    let mut images: Vec<(usize, Vec<Labels>)> =
        site.symmetries().map(|turn| (turn.apply(*start), labelling(site, &turn.image(inside)))).collect();
    let admits = |node: &Node, (start, image): &(usize, Vec<Labels>)| {
        !matches!(node.anchor, Anchor::Start(other, _) if other != *start)
            && image.iter().enumerate().all(|(square, label)| node.labels(network, square) & label != 0)
            && node.hit.iter().all(|&track| is_hit(&network.tracks[track].squares, image))
    };
    let goal = Goal { least_edges: edges, most_edges: edges, lower_bound: Walls(planted.walls.0 + 1) };
    let (mut bounder, mut leaf, mut random) = (Bounder::new(simd, network), None, Rng::with_seed(2));
    while leaf.is_none() {
        // The last that will do, since a symmetric child only answers for a board that has no image in a later one.
        let next = nodes.drain(..).rfind(|node| images.iter().any(|image| admits(node, image)));
        let node = next.unwrap_or_else(|| panic!("a node on the way to {planted:?} was pruned"));
        assert!(
            node.anchor != Anchor::Symmetric || images.iter().all(|image| admits(&node, image)),
            "{planted:?}"
        );
        // Half of the time, it goes on as another run would.
        let saved = serde_json::to_string(&SavedNode::of(network, &node)).unwrap();
        let restored = serde_json::from_str::<SavedNode>(&saved).unwrap().restore(network).unwrap();
        assert!(restored.is_same(&node) && restored.least_cost <= node.least_cost);
        let node = if random.bool() { restored } else { node };
        images.retain(|image| admits(&node, image));
        visit(&mut bounder, node, goal, &mut nodes, |set, is_leaf| leaf = is_leaf.then(|| set.to_vec()));
    }
    assert_eq!(leaf, Some(Labelling::new(&network.layout, images.remove(0).1).may_be_inside()));
}

#[test]
fn no_node_on_the_way_to_a_planted_board_is_pruned() {
    for planted in Planted::series(13).take(80).chain(Planted::series(30).take(20)) {
        let network = Network::new(Arc::new(planted.setup.site()));
        let by_start = Node::roots_by_start(&network, planted.pair);
        for roots in [vec![Node::root(&network)], by_start, Node::roots_by_seed(&network)] {
            dispatch!(Level::new(), simd => carry(simd, &network, &planted, roots));
        }
    }
}

#[test]
fn after_a_wide_search_the_archive_has_the_optimum_of_every_pair_within_it() {
    let (mut random, mut exceptions) = (Rng::with_seed(3), 0);
    let fixed = [Setup::plain(4, 5, "1,2"), Setup::plain(4, 5, "0,1"), Setup::plain(3, 6, "0,1+1,1")];
    for setup in Setup::small(100, 18).chain(fixed) {
        let (site, fewest) = (Arc::new(setup.site()), setup.fewest_walls());
        for manner in [Manner::Refuting, Manner::Listing, Manner::Growing, Manner::ByStart].repeat(3) {
            let Some(&(pair, Walls(walls))) = random.choice(&fewest).filter(|(pair, _)| pair.edges > 0)
            else {
                continue;
            };
            let shared = Arc::new(Shared::new(site.clone(), Arc::default()));
            let goal = Goal::refuting(&(1..=site.edges), Walls(walls + random.usize(..2)));
            let search = Search::new(shared.clone(), pair, goal, manner);
            let slice = Slice { work: 500, workers: Workers::alone() };
            while search.resume(slice, Sieve::default(), random.bool()).0 != Progress::Exhausted {}
            let (archive, goal) = (&mut *lock(&shared.archive), search.goal());
            archive.refute(goal, (manner == Manner::ByStart).then_some(pair.degree));
            for other in pairs(&site) {
                let least = fewest.iter().find(|&&(known, _)| known == other).map(|&(_, walls)| walls);
                let bound = archive.lower_bound(other);
                assert!(least.is_none_or(|least| bound <= least), "{other:?} by {manner:?} on {setup:?}");
                if let Some(placement) = archive.placement(&site, other) {
                    setup.assert_valid(&placement, other, archive.fewest_walls(other));
                }
                if manner.lists() && goal.has_edges(other.edges) && other.degree > 0 {
                    assert_eq!(bound, least.map_or(goal.lower_bound, |least| least.min(goal.lower_bound)));
                    exceptions += usize::from(bound < goal.lower_bound);
                }
            }
        }
    }
    assert!(exceptions > 50, "{exceptions}");
}

/// The verdict on a node after many rounds, with no branching.
#[inline(always)]
fn final_verdict(simd: impl Simd, network: &Network, goal: Goal, mut node: Node) -> Verdict {
    let (mut bounder, mut verdict) = (Bounder::new(simd, network), Verdict::Open);
    for _ in 0..50 {
        verdict = bounder.bound(&mut node, goal);
    }
    verdict
}

#[test]
fn the_nodes_of_the_example_in_the_docs_are_pruned_as_it_says() {
    let network = Network::new(Arc::new(Setup::plain(12, 12, "1,2").site()));
    let line = |first: usize| Vec::from_iter((first..).step_by(14).take(6));
    let split = |node: Node, first| {
        let track = network.track_on(&line(first)).unwrap();
        <[Node; 3]>::try_from(node.children(&network, Choice::Track(track))).ok().unwrap()
    };
    let [hit, inside, outside] = split(Node::root(&network), 3 * 12 + 1);
    let [_, _, parted] = split(inside.clone(), 1);
    let goal = Goal::refuting(&(185..=185), Walls(23));
    let verdict = |node| dispatch!(Level::new(), simd => final_verdict(simd, &network, goal, node));
    let expected = [Verdict::Refuted, Verdict::Refuted, Verdict::Open, Verdict::Open];
    assert_eq!([outside, parted, inside, hit].map(verdict), expected);
    assert_eq!(network.tracks.iter().filter(|track| track.family == 0 && track.whole.is_none()).count(), 30);
}

#[test]
fn a_site_that_is_too_large_is_refused() {
    let suits = |setup: Setup| Network::suits(&setup.site());
    assert!(suits(Setup::plain(64, 64, "1,2")) && suits(Setup::plain(3, 128, "1,2")));
    assert!(!suits(Setup::plain(64, 65, "1,2")) && !suits(Setup::plain(3, 129, "1,2")));
    assert!(!suits(Setup { torus: true, ..Setup::plain(64, 64, "1,2+1,3") }));
}

/// A search that would take some thousand nodes, among the site's unfinished ones.
fn unfinished_search(knowledge: &SiteKnowledge) -> Arc<Search> {
    let (pair, goal) = (Pair { degree: 8, edges: 1001 }, Goal::refuting(&(1001..=1001), Walls(31)));
    let search = Arc::new(Search::new(Shared::of(knowledge).unwrap(), pair, goal, Manner::Listing));
    lock(&knowledge.table(Unfinished::default).searches).push(search.clone());
    search
}

#[test]
fn fanning_out_uses_its_whole_slice_however_few_nodes_are_open() {
    let search = unfinished_search(&SiteKnowledge::new(Setup::plain(20, 20, "1,2").site()));
    let slice = Slice { work: 100_000, workers: Workers::alone() };
    assert_eq!(search.prepare_sample(slice), 0);
    lock(&search.open).done = 1 << 20;
    assert!((100..1000).contains(&search.prepare_sample(slice)));
}

#[test]
fn a_search_whose_nodes_never_came_back_is_not_saved() {
    let knowledge = SiteKnowledge::new(Setup::plain(20, 20, "1,2").site());
    let (search, saved) =
        (unfinished_search(&knowledge), || SavedCuts::of(&knowledge, |_, _| true).unwrap().searches.len());
    assert_eq!(saved(), 1);
    lock(&search.open).lend(false);
    assert_eq!(saved(), 0);
}
