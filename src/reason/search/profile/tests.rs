use fastrand::Rng;

use super::table::{Order, Profiles, Squares};
use crate::testing::{Setup, members};

fn whole(order: Order, work: u64) -> Profiles {
    let profiles = Profiles::new(order);
    while profiles.advance(work).is_none() {}
    profiles
}

#[test]
fn the_table_has_the_most_edges_of_any_set() {
    for setup in Setup::small(60, 15) {
        let (site, around) = (setup.site(), setup.adjacency());
        let mut most = vec![0; site.area() + 1];
        for set in
            (0..1_u32 << site.area()).filter(|&set| members(set).all(|square| site.may_be_inside(square)))
        {
            let edges =
                members(set).map(|square| (around[square] & set).count_ones() as usize).sum::<usize>() / 2;
            most[set.count_ones() as usize..].iter_mut().for_each(|most| *most = edges.max(*most));
        }
        let Profiles { order, table, .. } = &whole(Order::new(&site).unwrap(), 3);
        let found = (0..=site.area()).map(|count| table.get().unwrap().most_edges(order, 0, 0, count));
        assert_eq!(Vec::from_iter(found), most, "{setup:?}");
    }
}

#[test]
fn no_row_of_a_planted_set_is_pruned() {
    let (mut random, mut tight) = (Rng::with_seed(0), 0);
    for (rows, columns, piece) in
        [(8, 8, "1,2"), (5, 25, "1,2"), (11, 11, "0,1+1,1"), (20, 4, "2,3"), (3, 42, "0,1+1,1+1,2")]
    {
        let site = Setup::plain(rows, columns, piece).site();
        let Profiles { order, table, .. } = &whole(Order::new(&site).unwrap(), 10_000);
        for _ in 0..20 {
            // Each prefix of a greedy order is dense.
            let mut squares = vec![random.usize(..site.area())];
            while let Some(next) = site
                .rim(&squares)
                .into_iter()
                .max_by_key(|&next| 2 * site.degree_in(next, &site.flags(&squares)) + random.usize(..2))
            {
                squares.push(next);
                let (inside, edges) =
                    (order.set(|square| squares.contains(&square)), site.edges_within(&squares));
                for position in (0..=site.area()).filter(|&position| order.begins_row(position)) {
                    let before: Squares = inside & ((1 << position) - 1);
                    let earlier = Vec::from_iter(
                        order.squares[..position].iter().copied().filter(|square| squares.contains(square)),
                    );
                    let most = site.edges_within(&earlier)
                        + table.get().unwrap().most_edges(
                            order,
                            position,
                            before,
                            squares.len() - earlier.len(),
                        );
                    assert!(most >= edges, "{squares:?} on {rows}x{columns}");
                    tight += usize::from(most == edges && position == 0);
                }
            }
        }
    }
    assert!(tight > 500, "{tight}");
}
