//! A board's move graph, for users.

use super::{geometry::Rules, grid::Board, site::Site, square::Square};
use crate::base::{Result, limits};

impl Board {
    /// Each pair of open squares that are one move apart, whether or not the start can reach them. Fails
    /// past 250,000 squares.
    ///
    /// ```
    /// use returned_knight::{Board, Rules};
    ///
    /// assert_eq!("N.. ... ..#".parse::<Board>()?.moves(&Rules::default())?.len(), 6);
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn moves(&self, rules: &Rules) -> Result<Vec<[Square; 2]>> {
        let size = self.size();
        size.check_area(limits::SEARCH_SQUARES, "a move graph")?;
        rules.check_size(size)?;
        let site = &Site::of(self, rules);
        let onward =
            |from: usize| site.neighbours(from).filter(move |&to| to > from).map(move |to| [from, to]);
        let pairs = (0..size.area()).filter(|&from| self.open()[from]).flat_map(onward);
        Ok(pairs.map(|pair| pair.map(|index| Square::at(size, index))).collect())
    }
}
