//! `check`.

use std::path::{Path, PathBuf};

use returned_knight::{Error, Evaluation, Result, Solver, Target, Verdict, evaluate};

use super::{
    advice::Advise,
    answers::TableFormat,
    columns::{DetailsOption, cell, header, row},
    exit,
    options::{EffortOptions, NotationOption, ScopeOptions},
    streams::{Source, print_verdict, tell, write_failed},
};

#[derive(clap::Args)]
#[command(
    override_usage = "returned-knight check [OPTIONS] <TARGET> [FILE]
       returned-knight check [OPTIONS] --testlib <INPUT> <OUTPUT> <ANSWER> [REPORT]",
    after_help = "Examples:
  returned-knight check 22/3 answer.txt
  echo '{ }' | returned-knight check 93/47
  returned-knight check --testlib input.txt output.txt answer.txt"
)]
pub struct Arguments {
    /// The target, then the answer's file; - or no file is standard input
    #[arg(value_name = "TARGET [FILE]", required_unless_present = "testlib")]
    words: Vec<String>,
    /// Act as a testlib checker: exit 0 ok, 1 wrong answer, 2 wrong format, 3 fail
    #[arg(long, num_args = 3..=4, value_name = "FILE", conflicts_with = "words")]
    testlib: Vec<PathBuf>,
    /// How to print the verdict
    #[arg(long, default_value = "text", conflicts_with = "testlib")]
    format: TableFormat,
    #[command(flatten)]
    details: DetailsOption,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    effort: EffortOptions,
}

/// testlib tells an answer that cannot be read from one that is wrong.
struct Ruling {
    verdict: Verdict,
    is_readable: bool,
    /// Of the board, if the details are wanted.
    found: Option<Evaluation>,
}

impl Ruling {
    fn unreadable(target: Target, why: String) -> Self {
        Self { verdict: Verdict::rejected(target, why), is_readable: false, found: None }
    }
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        if !self.testlib.is_empty() {
            return Ok(self.run_as_testlib());
        }
        let is_number = |word: &String| word.chars().all(|mark| mark.is_ascii_digit() || mark == '/');
        let (words, file) = match self.words.split_last() {
            Some((last, words)) if !words.is_empty() && !is_number(last) => (words, Some(Path::new(last))),
            _ => (&self.words[..], None),
        };
        let (target, solver) = (words.join(" ").parse()?, self.effort.solver(self.scope.query()?)?);
        let Ruling { verdict, found, .. } = self.judge(&solver, target, file)?;
        let (word, why) = (verdict.word(), &verdict.reason);
        let lines = match self.format {
            TableFormat::Text => vec![format!("{word}: {why}")],
            TableFormat::Json => {
                vec![serde_json::to_string(&verdict).map_err(|error| write_failed(error.into()))?]
            }
            TableFormat::Csv => {
                let mut cells = vec![
                    cell("target", Some(target)),
                    cell("verdict", Some(word)),
                    cell("reason", Some(why)),
                ];
                self.details.add(&mut cells, Some(target), found.as_ref());
                vec![header(&cells)?, row(&cells)?]
            }
        };
        let code = if verdict.accepted { exit::SUCCESS } else { exit::NO };
        lines.iter().try_fold(code, |code, line| print_verdict(line, code))
    }

    fn judge(&self, solver: &Solver, target: Target, file: Option<&Path>) -> Result<Ruling> {
        // `solve` prints nothing for an impossible target, but a contestant must say something.
        let is_silent = |text: &str| self.testlib.is_empty() && text.trim().is_empty();
        let board = match Source::new(file).parse(|text| {
            if is_silent(text) { Ok(None) } else { self.notation.parse(text, None).map(|read| read.board) }
        }) {
            Ok(board) => board,
            Err(Error::Input(why) | Error::Limit(why)) => return Ok(Ruling::unreadable(target, why)),
            Err(error) => return Err(error),
        };
        Ok(Ruling {
            found: board
                .as_ref()
                .filter(|_| self.details.details)
                .map(|board| evaluate(board.clone(), &self.scope.rules.rules())),
            verdict: solver.verdict(target, board).advise("; raise --time-limit")?,
            is_readable: true,
        })
    }

    fn run_as_testlib(&self) -> u8 {
        let judged = || {
            let (target, solver) = (
                Source::new(Some(&self.testlib[0])).parse(str::parse)?,
                self.effort.solver(self.scope.query()?)?,
            );
            let jury = self.judge(&solver, target, Some(&self.testlib[2]))?.verdict;
            if !jury.accepted {
                return Err(Error::Input(format!("the jury's answer is wrong: {}", jury.reason)));
            }
            // A contestant who wrote no file has made a mistake; the jury has not.
            self.judge(&solver, target, Some(&self.testlib[1])).or_else(|error| {
                if self.testlib[1].exists() {
                    Err(error)
                } else {
                    Ok(Ruling::unreadable(target, error.to_string()))
                }
            })
        };
        let (code, label, message) = match judged() {
            Ok(Ruling { verdict, .. }) if verdict.accepted => (0, "ok", verdict.reason),
            Ok(Ruling { verdict, is_readable: true, .. }) => (1, "wrong answer", verdict.reason),
            Ok(Ruling { verdict, .. }) => (2, "wrong output format", verdict.reason),
            Err(error) => (3, "FAIL", error.to_string()),
        };
        tell(format_args!("{label} {message}"));
        if let Some(path) = self.testlib.get(3)
            && let Err(error) = std::fs::write(path, message)
        {
            tell(format_args!("FAIL cannot write {}: {error}", path.display()));
            return 3;
        }
        code
    }
}
