//! How HiGHS and CBC are asked, and how they answer.

use std::str::FromStr;

pub(super) const MODEL: &str = "model.lp";
pub(super) const SOLUTION: &str = "solution.txt";
pub(super) const OPTIONS: &str = "options.txt";

/// Options of HiGHS that are set to a number, and to false. On cubes, its strong branching,
/// restarts, heuristics and most of its cuts cost more than they save.
pub(super) const HIGHS_COUNTS: [(&str, i32); 3] =
    [("mip_heuristic_effort", 0), ("mip_pool_soft_limit", 1), ("mip_pscost_minreliable", 0)];
pub(super) const HIGHS_SWITCHES: [&str; 6] = [
    "mip_allow_cut_separation_at_nodes",
    "mip_allow_restart",
    "mip_heuristic_run_feasibility_jump",
    "mip_heuristic_run_rens",
    "mip_heuristic_run_rins",
    "mip_heuristic_run_root_reduced_cost",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Highs,
    Cbc,
}

/// What one run is told. `None` leaves the solver its own default.
pub(super) struct Settings {
    pub seconds: f64,
    pub nodes: u64,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    /// Whether to leave out our tuning.
    pub is_plain: bool,
}

/// What a solution file says of itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    Infeasible,
    OutOfTime,
    /// It met another limit, such as that on nodes.
    CutShort,
}

impl Dialect {
    pub fn of(name: &str) -> Option<Self> {
        [("highs", Self::Highs), ("cbc", Self::Cbc)]
            .into_iter()
            .find(|(word, _)| name.to_lowercase().contains(word))
            .map(|(_, dialect)| dialect)
    }

    /// Our arguments before the user's, and after. CBC obeys its own in order, so the user's win.
    /// HiGHS refuses an option that is given twice, so ours give way to those that `is_taken`.
    pub(super) fn arguments(
        self,
        settings: &Settings,
        is_taken: impl Fn(&str) -> bool,
    ) -> (Vec<String>, Vec<&'static str>) {
        let (seconds, seed) =
            (Some(format!("{:.2}", settings.seconds)), settings.seed.map(|seed| seed.to_string()));
        let threads = settings.threads.map(|threads| threads.to_string());
        let tuned = |value: &str| (!settings.is_plain).then(|| value.to_owned());
        let (first, options, last) = match self {
            Self::Highs => (
                None,
                vec![
                    ("--options_file", Some(OPTIONS.to_owned())),
                    ("--solution_file", Some(SOLUTION.to_owned())),
                    ("--time_limit", seconds),
                    ("--random_seed", seed),
                    ("--threads", threads.filter(|_| !settings.is_plain)),
                ],
                vec![MODEL],
            ),
            Self::Cbc => (
                Some(MODEL.to_owned()),
                vec![
                    ("timeMode", Some("elapsed".to_owned())),
                    ("seconds", seconds),
                    ("maxNodes", Some(settings.nodes.to_string())),
                    // As with HiGHS, these cost more than they save.
                    ("cuts", tuned("off")),
                    ("heuristics", tuned("off")),
                    ("preprocess", tuned("off")),
                    ("strong", tuned("0")),
                    ("randomCbcSeed", seed),
                    // To CBC, 1 means a worker besides the main thread.
                    ("threads", threads.filter(|_| settings.threads > Some(1))),
                ],
                vec!["solve", "solution", SOLUTION],
            ),
        };
        let ours = options.into_iter().filter(|(name, _)| !is_taken(name));
        let words = ours.filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten();
        (first.into_iter().chain(words).collect(), last)
    }

    /// Whether `word` names its limit on time. CBC takes abbreviations, in any case.
    pub(super) fn is_time_limit(self, word: &str) -> bool {
        let name = word.trim_start_matches('-').to_lowercase();
        if self == Self::Highs {
            name == "time_limit"
        } else {
            name.len() >= 3 && "seconds".starts_with(&name)
        }
    }

    /// The status, and whether a whole solution is listed.
    pub(super) fn status(self, solution: &str) -> Option<(Status, bool)> {
        let mut lines = solution.lines().map(str::trim);
        let (words, has_solution) = match self {
            Self::Highs => (
                lines.next().filter(|&line| line == "Model status").and_then(|_| lines.next())?,
                lines.any(|line| line == "Feasible"),
            ),
            Self::Cbc => lines.next().map(|line| {
                (line.split(" - ").next().unwrap_or(line), !line.contains("no integer solution"))
            })?,
        };
        Some(match words {
            "Optimal" => (Status::Optimal, true),
            "Infeasible" | "Integer infeasible" => (Status::Infeasible, false),
            "Optimal (within gap tolerance)" | "Solution limit reached" => (Status::CutShort, has_solution),
            _ if words == "Time limit reached" || words.starts_with("Stopped on time") => {
                (Status::OutOfTime, has_solution)
            }
            // "Stopped on difficulties" is a numerical failure, after which no bound holds.
            _ if words.starts_with("Stopped on iterations") => (Status::CutShort, has_solution),
            _ => return None,
        })
    }

    /// From the report at the end of its log.
    pub(super) fn nodes(self, log: &str) -> Option<u64> {
        last_figure(log, if self == Self::Highs { "Nodes" } else { "Enumerated nodes:" })
    }

    /// From the same report. Before its first node, CBC may print an unfinished LP's value.
    pub(super) fn bound(self, log: &str) -> Option<f64> {
        match self {
            Self::Highs => last_figure(log, "Dual bound"),
            Self::Cbc => last_figure(log, "Lower bound:").filter(|_| self.nodes(log) > Some(0)),
        }
    }
}

/// The text of HiGHS's file of options.
pub(super) fn highs_options(settings: &Settings) -> String {
    let mut lines = vec![format!("mip_max_nodes = {}\n", settings.nodes)];
    lines.extend(settings.threads.map(|threads| format!("threads = {threads}\n")));
    if !settings.is_plain {
        lines.extend(HIGHS_COUNTS.map(|(name, count)| format!("{name} = {count}\n")));
        lines.extend(HIGHS_SWITCHES.map(|name| format!("{name} = false\n")));
    }
    lines.concat()
}

fn last_figure<T: FromStr>(log: &str, label: &str) -> Option<T> {
    log.lines().rev().find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok())
}
