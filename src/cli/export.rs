//! `export`.

use std::path::PathBuf;

use returned_knight::{Model, ModelFormat, Result};

use super::{
    advice::Advise,
    exit,
    options::{self, MinimizeOption, ScopeOptions},
    streams::{OutputOption, Source, tell},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight export 22/3 --board 4x4 --format cnf -o model.cnf
  cadical model.cnf | returned-knight export 22/3 --board 4x4 --decode -
  returned-knight export 22/3 --board 4x4 --minimize obstacles --format lp")]
pub struct Arguments {
    /// 22/3, 22 3, 7.5 or 8
    #[arg(required = true)]
    target: Vec<String>,
    /// cnf, wcnf, opb, lp or mps
    #[arg(long, default_value = "cnf")]
    format: ModelFormat,
    #[command(flatten)]
    minimize: MinimizeOption,
    /// Allow no more obstacles than this
    #[arg(long, value_name = "N")]
    max_obstacles: Option<usize>,
    /// Instead, read a solver's output for this model and print its checked board
    #[arg(long, value_name = "FILE")]
    decode: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    scope: ScopeOptions,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let target = options::target(&self.target)?;
        let model =
            Model::new(self.scope.query()?.minimize(self.minimize.minimize), target, self.max_obstacles)
                .advise(if self.scope.board.is_none() { ": add --board" } else { "" })?;
        let mut output = self.output.open()?;
        if let Some(path) = &self.decode {
            let found = Source::new(Some(path)).parse(|text| model.decode(text))?;
            output.line(found.board())?;
            tell(format_args!(
                "checked: the value is {}; obstacles: {}",
                found.return_time(),
                found.board().obstacles()
            ));
        } else {
            model.write(self.format, &mut output.writer).advise(" with --max-obstacles")?;
        }
        output.finish().map(|()| exit::SUCCESS)
    }
}
