//! Parts cover the open work, and only a true result closes any of it.

use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use fastrand::Rng;
use returned_knight::{Answer, Objective, Query, Solver, Status};

use crate::{
    states::{SAMPLE, sample},
    support::{Row, Scratch, claim, on, optima, rezip, target, unzipped},
};

/// It never searches, so that all the work is the parts'.
fn idle(size: &str, state: &Path) -> Solver {
    on(size).minimize([Objective::Obstacles]).time_limit(Some(Duration::ZERO)).state(state).build().unwrap()
}

fn work(part: &Path) -> u64 {
    let outcome = Query::new().threads(1).time_limit(None).work(part).unwrap();
    assert_eq!((outcome.open_nodes, outcome.stopped_by, &outcome.warnings[..]), (0, None, &[][..]));
    outcome.nodes
}

/// Splits and has the parts `treated`, until no work is left. Every answer on the way must be true.
fn settle(
    size: &str,
    rows: &[Row],
    has_good_boards: bool,
    parts: usize,
    mut treat: impl FnMut(Vec<PathBuf>),
) {
    let (scratch, targets) = (Scratch::new(), Vec::from_iter(rows.iter().map(|row| row.target)));
    for _ in 0..200 {
        let hint = |solver: Solver, row: &Row| solver.with_hint(row.target, row.board.clone()).unwrap();
        let solver = rows.iter().filter(|_| has_good_boards).fold(idle(size, &scratch.path("run")), hint);
        let unsettled = Mutex::new(0);
        let check = |index: usize, answer: Answer| {
            let ((board, bound), optimum) = (claim(&answer), rows[index].board.obstacles());
            assert!(bound <= optimum && board.is_none_or(|board| board >= optimum), "{answer:?}");
            *unsettled.lock().unwrap() += usize::from(answer.status() != Status::Optimal);
            ControlFlow::Continue(())
        };
        solver.solve_many(&targets, check).unwrap();
        if unsettled.into_inner().unwrap() == 0 {
            return;
        }
        drop(solver);
        if has_good_boards {
            rezip(&scratch.path("run/state.json.gz"), |json| {
                let stall = |target: &mut serde_json::Value| {
                    target["local_search"] = serde_json::json!({"spent": 1 << 30, "spent_on_best": 0})
                };
                json["targets"].as_array_mut().unwrap().iter_mut().for_each(stall);
            });
        }
        let paths = idle(size, &scratch.path("run")).split(parts).unwrap();
        treat(paths);
    }
    panic!("the parts never settle {size}");
}

#[test]
fn from_good_boards_parts_prove_a_table_and_share_its_ranges() {
    let rows =
        Vec::from_iter(optima("16x16").into_iter().filter(|row| row.board.obstacles() >= 30).step_by(5));
    let (mut nodes, mut searches) = (0, BTreeSet::new());
    settle("16", &rows, true, 4, |paths| {
        for path in paths {
            searches.extend(
                unzipped(&path)["sites"][0][1]["searches"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|search| search["goal"].to_string()),
            );
            nodes += work(&path);
        }
    });
    assert!(
        nodes > 1000 && 4 * searches.len() < rows.len(),
        "{nodes} nodes, {} searches, {} rows",
        searches.len(),
        rows.len()
    );
}

#[test]
fn from_no_boards_parts_with_whole_targets_prove_a_table() {
    let (rows, mut targets) = (Vec::from_iter(optima("10x10").into_iter().step_by(7)), Vec::new());
    settle("10", &rows, false, 4, |paths| {
        let outcome = |path: &PathBuf| Query::new().threads(1).time_limit(None).work(path).unwrap();
        targets.push(Vec::from_iter(paths.iter().map(|path| outcome(path).targets)));
    });
    let is_quarter = |&count: &usize| count.abs_diff(rows.len() / 4) < 5;
    assert!(targets[0].len() == 4 && targets[0].iter().all(is_quarter) && targets.len() < 6, "{targets:?}");
}

#[test]
fn work_that_no_cut_search_suits_goes_out_whole() {
    let (scratch, solve) =
        (Scratch::new(), "rk solve 40 --degree 2 --minimize squares --time-limit 0s --state run");
    scratch.run(&format!("{solve}; rk split run --parts 9")).expect(0, "feasible");
    scratch
        .run("rk work run/parts/1-1.part --time-limit 0s")
        .expect(0, "stopped by the time limit with 0 of 1 targets settled");
    scratch.run("rk work run/parts/1-1.part").expect(0, "finished with 1 of 1 targets settled");
    let direct: Answer =
        scratch.run("rk solve 40 --degree 2 --minimize squares --format json").out.parse().unwrap();
    let merged: Answer = scratch.run(&format!("{solve} --format json")).out.parse().unwrap();
    assert_eq!((merged.status(), claim(&merged)), (Status::Optimal, claim(&direct)));
}

#[test]
fn lost_repeated_late_and_unfinished_parts_change_no_optimum() {
    let (mut random, mut late, mut counts) = (Rng::with_seed(4), Vec::new(), [0; 5]);
    let hard =
        Vec::from_iter(optima("10x10").into_iter().filter(|row| row.board.obstacles() >= 19).step_by(31));
    let (table, singles) = hard.split_at(hard.len() / 2);
    for rows in singles.chunks(1).chain([table]) {
        settle("10", rows, false, 5, |paths| {
            for path in paths {
                let (result, fate) = (path.with_extension("result"), random.usize(..counts.len()));
                counts[fate] += 1;
                match fate {
                    0 => {}
                    1 => drop(Query::new().time_limit(Some(Duration::from_micros(300))).work(&path).unwrap()),
                    // Its result turns up in later rounds, and in those of other targets.
                    2 => {
                        work(&path);
                        late.push(std::fs::read(&result).unwrap());
                        std::fs::remove_file(result).unwrap();
                    }
                    3 => random
                        .choice(&late)
                        .into_iter()
                        .for_each(|bytes| std::fs::write(&result, bytes).unwrap()),
                    _ => {
                        work(&path);
                        std::fs::copy(&result, path.with_extension("copy.result")).unwrap();
                    }
                }
            }
        });
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn only_the_true_result_of_the_last_part_ends_the_proof() {
    let spoil = |spoil: &dyn Fn(&Path), words: &str| {
        let scratch = sample();
        work(&scratch.path("run/parts/1-3.part"));
        spoil(&scratch.path("run/parts/1-3.result"));
        scratch.run(&format!("rk solve {SAMPLE} --time-limit 0s")).expect(0, words);
        let refuted = unzipped(&scratch.path("run/state.json.gz"))["sites"][0][1]["refuted"].to_string();
        refuted.contains("\"lower_bound\":32")
    };
    let changed = |place: &'static str, value: serde_json::Value| {
        move |path: &Path| rezip(path, |json| *json.pointer_mut(place).unwrap() = value.clone())
    };
    let cut_short =
        |path: &Path| std::fs::File::options().write(true).open(path).unwrap().set_len(200).unwrap();
    let copy = |name: &'static str| {
        move |path: &Path| std::fs::copy(path.with_file_name(name), path).map(drop).unwrap()
    };
    assert!(spoil(&|_| {}, ""));
    assert!(!spoil(&|path| std::fs::remove_file(path).unwrap(), ""));
    assert!(!spoil(&cut_short, "warning: run/parts/1-3.result: this is damaged"));
    assert!(!spoil(&copy("1-2.result"), ""));
    assert!(!spoil(&copy("1-3.part"), "this is a part, not a result"));
    assert!(!spoil(
        &changed("/query", serde_json::json!({"board": "20x20", "piece": "camel"})),
        "for another query"
    ));
    assert!(!spoil(&changed("/node_format", 0.into()), "from another release"));
    assert!(!spoil(&changed("/sites/0/1/searches/0/pair/degree", 7.into()), ""));
    assert!(!spoil(&changed("/sites/0/1/searches/0/goal/lower_bound", 31.into()), ""));
}

#[test]
fn a_better_board_reaches_the_parts_that_start_after_it() {
    let scratch = Scratch::new();
    let solver = idle("16", &scratch.path("run"));
    solver.solve(target("661/4")).unwrap();
    let paths = solver.split(8).unwrap();
    let aim = |path: &Path| {
        unzipped(path)["sites"][0][1]["searches"][0]["goal"]["lower_bound"].as_u64().unwrap() as usize
    };
    let first = aim(&paths[0]);
    assert!(first > 22 && paths.iter().all(|path| aim(path) == first));
    let finder =
        paths.iter().position(|path| work(path) > 0 && path.with_extension("news").exists()).unwrap();
    let (found, next) = (aim(&paths[finder].with_extension("result")), &paths[finder + 1]);
    let stopped = Query::new().time_limit(Some(Duration::ZERO)).work(next).unwrap();
    assert!(found < first && stopped.nodes == 0 && aim(&stopped.result) == found);
}

#[test]
fn a_part_needs_no_other_file_and_is_carried_on() {
    let scratch = sample();
    scratch
        .run("mv run/parts/1-3.part 'a b'; mv run away; rk work 'a b' --time-limit 0s")
        .expect(0, "a b.result: stopped by the time limit with");
    let nodes = work(&scratch.path("a b"));
    assert!(nodes > 0 && work(&scratch.path("a b")) == nodes);
    scratch
        .run("mv away run; mv 'a b.result' run/parts; rk split run --parts 9")
        .expect(0, "run has no work left to split");
    scratch.run(&format!("rk solve {SAMPLE} --time-limit 0s")).expect(0, "optimal");
}

#[test]
fn a_running_part_and_other_files_are_left_alone() {
    let scratch = sample();
    let held = std::fs::File::open(scratch.path("run/parts/1-2.part")).unwrap();
    held.lock().unwrap();
    let listed = scratch
        .run("touch run/parts/{film,1-x}.part; rk split run --parts 2 > list; LC_ALL=C ls run/parts")
        .out;
    assert_eq!(listed, "1-2.result\n1-x.part\n2-1.part\n2-2.part\nfilm.part\n");
}

#[test]
fn what_cannot_be_split_or_worked_on_says_why() {
    let scratch = sample();
    scratch.run("rk split nowhere --parts 2").expect(2, "nowhere holds no state");
    scratch.run("rk split run --parts 0").expect(2, "1 to 100000 parts");
    scratch.run("rk work nothing").expect(2, "cannot read nothing");
    scratch.run("rk work run/state.json.gz").expect(2, "this is a state, not a part");
    scratch.run("head -c 300 run/parts/1-3.part > torn; rk work torn").expect(2, "torn: this is damaged");
    scratch
        .run("rk solve 8 --board 4 --backend sat --state sat; rk split sat --parts 2")
        .expect(2, "back end sat");
}
