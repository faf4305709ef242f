//! The options that choose a family of targets.

use std::path::PathBuf;

use returned_knight::{Error, Family, Query, Result, Spectrum, Target, TargetList};

use super::{interrupt, options::ScopeOptions, streams::Source};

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
    /// The family of each query. A size on which the piece has no move has no spectrum, and so none.
    pub fn families(&self, scope: &ScopeOptions) -> Result<Vec<Option<Family>>> {
        let queries = scope.queries()?;
        if !self.spectrum {
            return Ok(vec![Some(self.listed(scope)?); queries.len()]);
        }
        let family = |values: Vec<Target>| {
            (!values.is_empty() || !scope.is_range()).then(|| Family::new(values)).transpose()
        };
        queries.into_iter().map(|query| family(spectrum(query)?)).collect()
    }

    fn listed(&self, scope: &ScopeOptions) -> Result<Family> {
        if let Some((least, most)) = self.range {
            return Family::range(least, most, &scope.rules.rules());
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

/// The family must be the same on every run, whatever the time limit and the engine.
fn spectrum(query: Query) -> Result<Vec<Target>> {
    let spectrum = Spectrum::new(&query.time_limit(None).cancel_with(interrupt::cancel().clone()).build()?)?;
    if !spectrum.is_complete() {
        return Err(Error::Input("interrupted before the spectrum was known".to_owned()));
    }
    Ok(spectrum.values())
}
