//! A stop in any stage gives a true, unfinished answer.

use std::{cell::Cell, time::Duration};

use returned_knight::{Backend, Cancel, Event, Objective, Status, StopCause};

use crate::support::{Run, Scratch, on, target, wait_until};

#[test]
fn a_stop_at_every_event_keeps_the_bounds_true() {
    for (size, backend, fraction) in [
        ("8", Backend::Auto, "88/5"),
        ("6", Backend::Auto, "9/4"),
        ("5", Backend::Sat, "22/3"),
        ("4", Backend::Ilp, "4"),
        ("4x5", Backend::Exhaustive, "22/3"),
    ] {
        let query = on(size).minimize([Objective::Obstacles]).backend(backend).threads(1).time_limit(None);
        let truth = query.clone().build().unwrap().solve(target(fraction)).unwrap();
        let least = truth.board().map_or(usize::MAX, |board| board.obstacles());
        for last_event in 0.. {
            let (cancel, events) = (Cancel::default(), Cell::new(0));
            let observer = |_: Event| {
                if events.replace(events.get() + 1) == last_event {
                    cancel.cancel();
                }
            };
            let answer = query
                .clone()
                .cancel_with(cancel.clone())
                .build()
                .unwrap()
                .solve_observed(target(fraction), &observer)
                .unwrap();
            if answer.is_settled() {
                assert!(last_event > 0);
                assert_eq!(answer.objectives(), truth.objectives());
                break;
            }
            assert_eq!(answer.reason(), Some("stopped by an interrupt"));
            assert!(answer.objectives()[0].lower_bound <= least, "{answer:?}");
        }
    }
}

/// One thread repeats exactly, and the stop comes as the stage begins. So this needs no hard query.
#[test]
fn each_stage_of_a_proof_can_be_stopped() {
    for stage in ["arithmetic", "construction", "two-colour search", "local search", "cut search"] {
        let cancel = Cancel::default();
        let query = on("12").minimize([Objective::Obstacles]).threads(1).cancel_with(cancel.clone());
        let observer = |event: Event| {
            if matches!(event, Event::Stage(_, text) if text.starts_with(stage)) {
                cancel.cancel();
            }
        };
        let answer = query.build().unwrap().solve_observed(target("88/5"), &observer).unwrap();
        assert_eq!(
            (answer.status(), answer.stopped_by()),
            (Status::Feasible, Some(StopCause::Cancelled)),
            "{stage}"
        );
    }
}

#[test]
fn limits_stop_every_back_end_without_a_claim() {
    for (size, backend, fraction) in [
        ("100", Backend::Auto, "9999/4"),
        ("30", Backend::Sat, "999/4"),
        ("9", Backend::Sat, "101/4"),
        ("20", Backend::Ilp, "999/4"),
        ("6x8", Backend::Exhaustive, "23/4"),
    ] {
        for limit in [0, 150] {
            let solver = on(size)
                .minimize([Objective::Obstacles])
                .backend(backend)
                .time_limit(Some(Duration::from_millis(limit)))
                .build()
                .unwrap();
            assert_eq!(
                solver.solve(target(fraction)).unwrap().reason(),
                Some("stopped by the time limit"),
                "{backend}"
            );
        }
    }
    Scratch::new()
        .run("rk solve 999/4 --board 30 --backend sat --memory-limit 64M")
        .expect(3, "stopped by the memory limit");
}

#[test]
fn ctrl_c_prints_the_best_board() {
    let scratch = Scratch::new();
    let child = scratch.start("exec returned-knight solve 9999/4 --board 100 --minimize obstacles --time-limit 1m --format json -v 2> log");
    wait_until(|| scratch.read("log").contains("local search"));
    scratch.run(&format!("kill -INT {}", child.id()));
    let record = Run::of(child).expect(0, "stopped by an interrupt").records().remove(0);
    assert!(record["status"] == "feasible" && record["board"].is_array());
}

#[test]
fn ctrl_c_ends_a_batch_that_waits_for_input() {
    let scratch = Scratch::new();
    let mut child = scratch.start("exec returned-knight solve --batch - --format json > out");
    let mut input = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut input, b"8\n").unwrap();
    wait_until(|| scratch.read("out").contains("feasible"));
    scratch.run(&format!("kill -INT {}", child.id()));
    assert!(matches!(Run::of(child).code, Some(3 | 130)));
}
