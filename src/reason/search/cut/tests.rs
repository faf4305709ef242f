use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    goal::Goal,
    lanes::LANES,
    network::Network,
    node::{Anchor, Choice, INSIDE, Labels, Node, OUTSIDE, WALL, WarmStart},
    relaxation::Relaxation,
    round::Batch,
    tracks::tracks,
};
use crate::{
    base::limits,
    board::{Placement, Site, Walls},
    testing::{Planted, Setup},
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
fn tracks_are_paths_and_disjoint_in_each_family() {
    for Planted { setup, .. } in Planted::series(30).take(200) {
        let site = setup.site();
        let all = tracks(&site).concat();
        assert_eq!(std::collections::BTreeSet::from_iter(&all).len(), all.len());
        for family in tracks(&site) {
            let squares = family.concat();
            assert_eq!(site.flags(&squares).iter().filter(|&&is_used| is_used).count(), squares.len());
            for track in family {
                assert!(track.is_sorted() && track.len() > 1);
                assert_eq!(
                    site.take_component(track[0], &mut site.flags(&track)).len(),
                    track.len(),
                    "{setup:?}"
                );
            }
        }
    }
}

/// A node that has `labelling`, with other labels allowed on a `loose` part of the squares, and
/// with messages and a price from all over their ranges, the ends most of all.
fn random_node(network: &Network, labelling: &[Labels], loose: f32, random: &mut Rng) -> Node {
    let (lowest, highest) = network.prices.clone().into_inner();
    let style = random.usize(..4);
    let mut between = |low: i16, high: i16| [low, high, random.i16(low..=high)][style.min(2)];
    let mut messages: Vec<[i16; 2]> =
        (0..network.messages()).map(|_| [between(0, network.cap()), between(0, network.cap())]).collect();
    messages[..network.edges.len()]
        .iter_mut()
        .for_each(|message| message[0] = between(lowest, network.cap()));
    let price = [lowest, highest, random.i16(lowest..=highest)][random.usize(..3)];
    Node {
        labels: labelling
            .iter()
            .map(|label| label | if random.f32() < loose { random.u8(..8) } else { 0 })
            .collect(),
        hit: network.tracks.iter().map(|track| is_hit(track, labelling) && random.u8(..4) > 0).collect(),
        anchor: Anchor::Free,
        least_cost: 0,
        warm_start: Arc::new(WarmStart { price, messages }),
    }
}

/// The bounds of each sweep on sixteen nodes.
#[inline(always)]
fn sweep_often(simd: impl Simd, network: &Network, nodes: &[Node], edges: usize) -> Vec<[i32; LANES]> {
    let (mut relaxation, mut bounds) = (Relaxation::new(simd, network), Vec::new());
    for (lane, node) in nodes.iter().enumerate() {
        relaxation.load(lane, node);
        relaxation.load_warm_start(lane, &node.warm_start);
    }
    let is_empty = relaxation.propagate(edges, edges);
    assert!(fearless_simd::SimdMask::all_false(is_empty));
    for _ in 0..20 {
        relaxation.loosen_tracks();
        bounds.extend([relaxation.sweep::<true>(), relaxation.sweep::<false>()]);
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
    let planted = Planted::series(30).take(120).map(|planted| (planted.setup, planted.placement.inside));
    for (setup, inside) in planted.chain(halves) {
        let network = Network::new(Arc::new(setup.site()));
        let (site, edges) = (&network.site, network.site.edges_within(&inside));
        let labels = labelling(site, &inside);
        let nodes: Vec<Node> = (0..LANES)
            .map(|lane| random_node(&network, &labels, [0.0, 0.2, 1.0][lane % 3], &mut random))
            .collect();
        let bounds = dispatch!(Level::new(), simd => sweep_often(simd, &network, &nodes, edges));
        assert_eq!(bounds, dispatch!(Level::baseline(), simd => sweep_often(simd, &network, &nodes, edges)));
        for (lane, node) in nodes.iter().enumerate() {
            let walls = site.rim(&inside).len() as i32;
            let cost = walls * i32::from(network.wall) + edges as i32 * i32::from(node.warm_start.price);
            let best = bounds.iter().map(|bounds| bounds[lane]).max().unwrap();
            assert!(best <= cost, "{best} > {cost} on {setup:?}");
            met += usize::from(best == cost);
        }
    }
    assert!(met > 200, "only {met} bounds were exact");
}

/// Follows the images of a board down from `roots`, by real rounds, until one is a leaf.
#[inline(always)]
fn carry(simd: impl Simd, network: &Network, planted: &Planted, mut nodes: Vec<Node>) {
    let (site, edges) = (&network.site, planted.pair.edges);
    let Placement { start, inside } = &planted.placement;
    let mut images: Vec<(usize, Vec<Labels>)> =
        site.symmetries().map(|turn| (turn.apply(*start), labelling(site, &turn.image(inside)))).collect();
    let admits = |node: &Node, (start, image): &(usize, Vec<Labels>)| {
        !matches!(node.anchor, Anchor::Start(other, _) if other != *start)
            && node.labels.iter().zip(image).all(|(labels, label)| labels & label != 0)
            && network.tracks.iter().zip(&node.hit).all(|(track, &must)| !must || is_hit(track, image))
    };
    let goal = Goal { least_edges: edges, most_edges: edges, lower_bound: Walls(planted.walls.0 + 1) };
    loop {
        let next = nodes.into_iter().find(|node| images.iter().any(|image| admits(node, image)));
        let node = next.unwrap_or_else(|| panic!("a node on the way to {planted:?} was pruned"));
        images.retain(|image| admits(&node, image));
        nodes = vec![node];
        let (mut batch, mut last_set) = (Batch::new(simd, network), Vec::new());
        batch.fill(&mut nodes);
        batch.round(goal, &mut nodes, |is_inside| last_set = is_inside);
        nodes.extend(batch.take(0));
        if nodes.is_empty() && images[0].1.iter().map(|&label| label == INSIDE).eq(last_set) {
            return;
        }
    }
}

#[test]
fn no_node_on_the_way_to_a_planted_board_is_pruned() {
    for planted in Planted::series(13).take(80).chain(Planted::series(30).take(12)) {
        let network = Network::new(Arc::new(planted.setup.site()));
        for roots in [vec![Node::root(&network)], Node::roots_by_start(&network, planted.pair)] {
            dispatch!(Level::new(), simd => carry(simd, &network, &planted, roots));
        }
    }
}

/// The gap of a node after many rounds, with no branching.
#[inline(always)]
fn final_gap(simd: impl Simd, network: &Network, goal: Goal, node: Node) -> i32 {
    let (mut batch, mut gap) = (Batch::new(simd, network), 0);
    batch.fill(&mut vec![node]);
    for _ in 0..50 {
        gap = batch.bound(goal, |_, _| {})[0].unwrap().gap;
    }
    gap
}

#[test]
fn the_nodes_of_the_example_in_the_docs_are_pruned_as_it_says() {
    let network = Network::new(Arc::new(Setup::plain(12, 12, "1,2").site()));
    let line = |first: usize| Vec::from_iter((first..).step_by(14).take(6));
    let split = |node: Node, first| {
        let track = network.tracks_on(&line(first)).next().unwrap();
        <[Node; 3]>::try_from(node.children(&network, Choice::Track(track))).ok().unwrap()
    };
    let [hit, inside, outside] = split(Node::root(&network), 3 * 12 + 1);
    let [_, _, parted] = split(inside.clone(), 1);
    let goal = Goal::refuting(&(185..=185), Walls(23));
    let is_pruned = |node| dispatch!(Level::new(), simd => final_gap(simd, &network, goal, node)) < 0;
    assert_eq!([outside, parted, inside, hit].map(is_pruned), [true, true, false, false]);
    assert_eq!(tracks(&network.site)[2].len(), 30);
}

#[test]
fn a_site_that_16_bits_cannot_count_is_refused() {
    let suits = |setup: Setup| Network::suits(&setup.site());
    assert!(suits(Setup::plain(64, 64, "1,2")) && suits(Setup::plain(3, 128, "1,2")));
    assert!(!suits(Setup::plain(64, 65, "1,2")) && !suits(Setup::plain(3, 129, "1,2")));
    assert!(!suits(Setup { torus: true, ..Setup::plain(64, 64, "1,2+1,3") }));
}
