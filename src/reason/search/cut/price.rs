//! Steers the price of an edge. Any price in `Network::prices` gives a true bound, so floating point
//! is safe here, as long as the result is clamped.
//!
//! If the cheapest labelling has too many edges, they should cost more, and if too few, less. The
//! step is Polyak's: what would close the gap to a refutation if the bound were linear in the price.

use super::{goal::Goal, network::Network};

/// A step aims this many walls past a refutation, and at no more than that many above the bound.
const MARGIN: f32 = 0.1;
const MOST_GAP: f32 = 5.0;
/// An excess of less than this part of the site's edges is mostly noise, and makes no long step.
const NOISE: f32 = 0.25;
/// Steps are multiplied by a pace, which falls when the excess changes sign and otherwise rises.
const FIRST_PACE: f32 = 2.4;
const MOST_PACE: f32 = 6.0;
const SLOW_DOWN: f32 = 0.45;
const SPEED_UP: f32 = 1.4;

#[derive(Clone, Copy)]
pub(super) struct Price {
    /// Finer than the integer that sweeps use, so that small steps add up.
    value: f32,
    pace: f32,
    last_excess: f32,
}

impl Price {
    pub fn new(value: i16) -> Self {
        Self { value: value.into(), pace: FIRST_PACE, last_excess: 0.0 }
    }

    /// The next price, after one that gave `bound` and a cheapest labelling with about `edges`.
    #[inline(always)]
    pub fn step(&mut self, network: &Network, goal: Goal, bound: i32, edges: usize) -> i16 {
        let (wall, edges) = (f32::from(network.wall), edges as f32);
        let (over_most, over_least) = (edges - goal.most_edges as f32, edges - goal.least_edges as f32);
        let excess = match self.value {
            value if value > 0.0 => over_most,
            value if value < 0.0 => over_least,
            _ => over_most.max(0.0) + over_least.min(0.0),
        };
        let has_overshot = excess * self.last_excess < 0.0;
        self.pace = (self.pace * if has_overshot { SLOW_DOWN } else { SPEED_UP }).min(MOST_PACE);
        self.last_excess = excess;
        let gap =
            ((goal.most_cost(network) - bound) as f32 + MARGIN * wall).clamp(MARGIN * wall, MOST_GAP * wall);
        let noise = NOISE * network.site.edges as f32;
        let moved = |excess: f32| self.value + self.pace * gap * excess / (excess * excess + noise * noise);
        // A positive price answers to the most edges, and a negative one to the least.
        let (lowest, highest) = (*network.prices.start(), highest_price(network, goal));
        self.value =
            (moved(over_most).max(0.0) + moved(over_least).min(0.0)).clamp(lowest.into(), highest.into());
        (self.value + 0.5_f32.copysign(self.value)) as i16
    }
}

/// At one price, a wall on a square with the most moves just pays for itself. Above that the sweeps can get
/// stuck, and nothing is gained if scattered walls cannot lose enough edges even there, or such squares abound.
#[inline(always)]
fn highest_price(network: &Network, goal: Goal) -> i16 {
    let (site, walls, highest) = (&network.site, goal.lower_bound.0.saturating_sub(1), *network.prices.end());
    let degree = site.max_degree().max(1);
    let is_capped = goal.most_edges + degree * walls < site.edges
        || site.top_degrees(degree * walls) == degree * degree * walls;
    if is_capped { highest.min(network.wall / degree as i16) } else { highest }
}
