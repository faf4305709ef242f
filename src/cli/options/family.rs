//! The options that choose a family of targets.

use std::{path::PathBuf, time::Duration};

use returned_knight::{Cancel, Error, Family, Query, Result, Shard, Summary, Target, TargetList};

use super::boards::ScopeOptions;
use crate::cli::{
    interrupt,
    output::{Source, terminal, warn},
};

/// A limit that is meant for quick tries at each target should still find a small spectrum.
const LEAST_LISTING_TIME: Duration = Duration::from_secs(2);

/// What a spectrum may take to list.
pub struct Allowance<'a> {
    pub shard: Shard,
    pub time_limit: Option<Duration>,
    pub cancel: Cancel,
    pub confined: &'a dyn Fn(Query) -> Query,
}

#[derive(clap::Args)]
#[group(id = "family", multiple = false)]
pub struct FamilyOptions {
    /// The contest's 3,475 fractions
    #[arg(long)]
    contest: bool,
    /// Every value that the board can give
    #[arg(long)]
    spectrum: bool,
    /// Every value 2E/d from A to B
    #[arg(long, value_name = "A..B", value_parser = range)]
    range: Option<(Target, Target)>,
    /// The targets in a file; - is standard input
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
}

fn range(text: &str) -> Result<(Target, Target)> {
    let (least, most) = text
        .split_once("..")
        .ok_or_else(|| Error::Input("write a range as A..B, such as 2..100".to_owned()))?;
    Ok((least.parse()?, most.parse()?))
}

impl FamilyOptions {
    /// The family of each query, and whether a spectrum had to be taken with its gaps. A size on which the
    /// piece has no move has no spectrum, and so none.
    pub fn families(
        &self,
        scope: &ScopeOptions,
        allowance: &Allowance,
    ) -> Result<(Vec<Option<Family>>, bool)> {
        let queries = scope.queries()?;
        if !self.spectrum {
            return Ok((vec![Some(self.listed(scope)?); queries.len()], false));
        }
        let (mut has_gaps, mut total) = (false, 0);
        let family = |query| {
            let summary = spectrum(query, allowance)?;
            has_gaps |= !summary.is_complete();
            total += summary.values();
            Family::check_total(total, allowance.shard)?;
            Family::spectrum(&summary)
        };
        let families = queries.into_iter().map(family).collect::<Result<Vec<_>>>()?;
        if families.iter().all(Option::is_none) {
            return Err(Error::Input(
                "the family has no targets: no board here has a positive value".to_owned(),
            ));
        }
        Ok((families, has_gaps))
    }

    fn listed(&self, scope: &ScopeOptions) -> Result<Family> {
        if let Some((least, most)) = self.range {
            return Family::range(least, most, &scope.rules()?);
        }
        if let Some(path) = &self.targets {
            let (source, mut fault) = (Source::new(Some(path)), None);
            let targets = interrupt::waiting(|| source.open().map(TargetList::new))?
                .map_while(|(_, target)| target.map_err(|error| fault = Some(error)).ok());
            let family = interrupt::waiting(|| Family::new(targets));
            return fault.map_or(family, Err).map_err(|error| error.at(source.name()));
        }
        Ok(Family::contest())
    }
}

/// The family must be the same whatever the engine, so it is our own that lists it.
fn spectrum(query: Query, Allowance { time_limit, cancel, confined, .. }: &Allowance) -> Result<Summary> {
    let limited =
        time_limit.map_or_else(|| cancel.clone(), |limit| cancel.within(limit.max(LEAST_LISTING_TIME)));
    let solver = confined(query).time_limit(None).cancel_with(limited).build()?;
    let bar = terminal::progress_bar(0).with_prefix("listing the spectrum ");
    let summary = Summary::observed(&solver, terminal::follow(&bar))?;
    drop(bar);
    if let Some(cause) = cancel.cause().filter(|_| !summary.is_complete()) {
        return Err(cause.into());
    }
    if !summary.is_complete() {
        warn(format_args!(
            "the spectrum of {} was not settled within the limits, so the family is every value that fits, gaps included",
            summary.size()
        ));
    }
    Ok(summary)
}
