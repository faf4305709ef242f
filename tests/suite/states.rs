//! A state keeps the work of a run, whatever ends it, and is never taken for more than it is.

use std::{cell::Cell, io::Read, path::Path, time::Duration};

use fastrand::Rng;
use flate2::read::GzDecoder;
use returned_knight::{Answer, Cancel, Event, Objective, Query, Status};

use crate::support::{Run, Scratch, claim, on, optima, project, rezip, target, unzipped};

fn fewest(size: &str, state: &Path) -> Query {
    on(size).minimize([Objective::Obstacles]).time_limit(None).stats(true).threads(1).state(state)
}

fn cut_nodes(answer: &Answer) -> u64 {
    serde_json::to_value(answer).unwrap()["stats"]["engines"]["cut search"]["nodes"].as_u64().unwrap_or(0)
}

#[test]
fn short_runs_add_up_to_an_unbroken_one() {
    let (scratch, asked) = (Scratch::new(), target("1001/4"));
    let unbroken = fewest("20", &scratch.path("whole")).build().unwrap().solve(asked).unwrap();
    assert_eq!(claim(&unbroken), (Some(32), 32));
    // By the unbroken run's own time, so that the number of runs does not depend on the machine.
    let time = serde_json::to_value(&unbroken).unwrap()["stats"]["seconds"].as_f64().unwrap();
    let (mut nodes, mut claims) = (0, vec![(Some(usize::MAX), 0)]);
    while claims.last() != Some(&(Some(32), 32)) {
        let query = fewest("20", &scratch.path("pieces")).threads(1 + claims.len() % 2);
        let answer = query
            .time_limit(Some(Duration::from_secs_f64(time / 8.0)))
            .build()
            .unwrap()
            .solve(asked)
            .unwrap();
        let ((board, bound), &(last_board, last_bound)) = (claim(&answer), claims.last().unwrap());
        assert!(
            board <= last_board && (last_bound.min(32)..=32).contains(&bound) && claims.len() < 300,
            "{claims:?}"
        );
        claims.push((board, bound));
        nodes += cut_nodes(&answer);
    }
    assert!(claims.len() > 2 && nodes < 3 * cut_nodes(&unbroken), "{nodes} nodes: {claims:?}");
}

/// Runs `query` until its state has a bookmark of the `search`, and returns where that is in the JSON.
fn pause(scratch: &Scratch, query: &str, search: &str) -> String {
    let place = |_| {
        scratch.run(&format!("rk solve {query} --state run --threads 1 --time-limit 1s; true")).expect(0, "");
        let json = unzipped(&scratch.path("run/state.json.gz"));
        (0..8)
            .map(|case| format!("/targets/0/paused/{case}/bookmarks/{search}"))
            .find(|place| json.pointer(place).is_some())
    };
    (0..60).find_map(place).expect("the search leaves a bookmark")
}

#[test]
fn other_searches_go_on_from_their_bookmarks() {
    let (scratch, query) = (Scratch::new(), "85/4 --board 10 --minimize squares");
    let (place, state) = (pause(&scratch, query, "growth search 1"), scratch.path("run/state.json.gz"));
    let run = |time| scratch.run(&format!("rk solve {query} --state run --time-limit {time} --format json"));
    let bound = |run: Run| claim(&run.expect(0, "").out.parse().unwrap()).1;
    let (saved, before) = (unzipped(&state).pointer(&place).cloned(), bound(run("0s")));
    assert_eq!(unzipped(&state).pointer(&place).cloned(), saved);
    rezip(&state, |json| json.pointer_mut(&place).unwrap()[1] = serde_json::json!([99, [true], false]));
    run("60s").expect(2, "a bookmark for 85/4 does not fit");
    // It now says that nothing is left, which a search from the beginning would take minutes to find.
    rezip(&state, |json| {
        let case = json.pointer_mut(place.split("/bookmarks").next().unwrap()).unwrap();
        case["bookmarks"]["growth search 1"] = serde_json::json!([null, [0, [], false]]);
    });
    assert!((0..20).any(|_| bound(run("0.2s")) > before));
}

#[test]
fn a_bookmark_waits_until_the_bounds_have_raised_the_limit_on_squares() {
    let (scratch, solve) = (Scratch::new(), "rk solve 41/4 --board 7 --minimize squares --state run");
    scratch.run(&format!("{solve} --time-limit 0s")).expect(0, "feasible");
    // It does not fit, and so shows when it is taken up.
    let paused = serde_json::json!([{
        "size": "7x7", "pair": {"degree": 8, "edges": 41}, "spent": 0, "most_squares": 20,
        "bookmarks": {"growth search 1": [null, "nowhere"]},
    }]);
    rezip(&scratch.path("run/state.json.gz"), |json| json["targets"][0]["paused"] = paused);
    scratch.run(solve).expect(2, "a bookmark for 41/4 does not fit");
}

#[test]
fn a_back_end_keeps_its_cubes() {
    let scratch = Scratch::new();
    let place = pause(&scratch, "131/4 --board 10 --minimize obstacles --backend sat", "SAT (varisat) 1");
    assert!(
        !unzipped(&scratch.path("run/state.json.gz")).pointer(&place).unwrap()[0]
            .as_array()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn the_densest_shapes_serve_later_runs() {
    let scratch = Scratch::new();
    let known = |query: &str| {
        scratch.run(&format!("rk solve {query} --degree 2 --minimize squares --state run")).expect(0, "");
        unzipped(&scratch.path("run/state.json.gz"))["plane"]["most_edges"].as_array().unwrap().len()
    };
    let first = known("40");
    assert!(first > 15 && known("12") == first);
}

#[test]
fn facts_serve_later_targets_in_later_runs() {
    let scratch = Scratch::new();
    let solve = |text| fewest("12", &scratch.path("state")).build().unwrap().solve(target(text)).unwrap();
    // Both need 185 edges, with starts of degree 8 and 7.
    let [first, again, other] = ["185/4", "185/4", "370/7"].map(solve);
    assert!([&first, &again, &other].iter().all(|answer| claim(answer) == (Some(24), 24)));
    assert!(cut_nodes(&first) > 100 && cut_nodes(&again) == 0 && cut_nodes(&other) == 0);
    assert_eq!(again.board(), first.board());
}

#[test]
fn a_long_proof_says_how_far_it_is() {
    let (cancel, estimate) = (Cancel::default(), Cell::new(None));
    let solver = on("30").minimize([Objective::Obstacles]).time_limit(None).cancel_with(cancel.clone());
    let observer = |event: Event| {
        if let Event::Estimate(news) = event {
            estimate.set(Some(news));
            cancel.cancel();
        }
    };
    let answer = solver.build().unwrap().solve_observed(target("3079/4"), &observer).unwrap();
    let estimate = estimate.get().unwrap();
    assert!((estimate.start_degree, estimate.edges) == (8, 3079) && estimate.obstacles > claim(&answer).1);
    assert!(
        estimate.share_closed > 0.0
            && estimate.share_closed < 1.0
            && estimate.to_string().contains("% closed")
    );
}

#[test]
fn an_observer_may_save() {
    let (scratch, saves) = (Scratch::new(), Cell::new(0));
    let solver = fewest("12", &scratch.path("state")).build().unwrap();
    let save = |_: Event| solver.save().map(|()| saves.set(saves.get() + 1)).unwrap();
    assert!(solver.solve_observed(target("185/4"), &save).unwrap().is_settled() && saves.get() > 10);
}

const QUERY: &str = "185/4 --board 12 --minimize obstacles --state run";

#[test]
fn a_state_is_for_one_query_and_one_run_at_a_time() {
    let scratch = Scratch::new();
    scratch.run(&format!("rk solve {QUERY}")).expect(0, "optimal");
    let before = std::fs::read(scratch.path("run/state.json.gz")).unwrap();
    for other in
        ["--torus", "--piece camel", "--start a1", "--blocked a1", "--degree 8", "--max-obstacles 30"]
    {
        scratch
            .run(&format!("rk solve {QUERY} {other}"))
            .expect(2, "run/state.json.gz: this is for another query");
    }
    scratch.run("rk solve 185/4 --board 13 --minimize obstacles --state run").expect(2, "another query");
    scratch.run("rk atlas --range 2..3 --board 12 -o out --state run").expect(2, "another query");
    scratch
        .run(&format!("rk solve {QUERY} --backend sat"))
        .expect(2, "for the back end auto, and not for sat");
    scratch.run("rk solve 8 --board 3..5 --state sizes").expect(2, "not for a range of sizes");
    scratch
        .run("printf 'target,board\\n8,3\\n' | rk solve --batch - --state rows")
        .expect(2, "cannot go with --state");
    scratch.run("touch file; rk solve 8 --state file").expect(2, "cannot make the folder file");
    let held = fewest("12", &scratch.path("run")).build().unwrap();
    scratch.run(&format!("rk solve {QUERY}")).expect(2, "another run is using the state run");
    drop(held);
    assert_eq!(std::fs::read(scratch.path("run/state.json.gz")).unwrap(), before);
}

pub const SAMPLE: &str = "1001/4 --board 20 --minimize obstacles --state run";

/// A copy of the sample, which has open nodes and the results of two of its three parts.
pub fn sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("cp -r \"$PROJECT/tests/state-1\" run").expect(0, "");
    scratch
}

#[test]
fn the_sample_of_format_1_is_carried_on() {
    let scratch = sample();
    let open = |folder: &Path| {
        unzipped(&folder.join("state.json.gz"))["sites"][0][1]["searches"][0]["open"]
            .as_array()
            .unwrap()
            .len()
    };
    let first =
        scratch.run(&format!("rk solve {SAMPLE} --time-limit 0s")).expect(0, "obstacles 32 (at least");
    assert!(
        !first.err.contains("warning") && open(&scratch.path("run")) * 2 < open(&project("tests/state-1"))
    );
    let last = scratch
        .run(&format!("rk work run/parts/1-3.part 2> log && rk solve {SAMPLE} --stats"))
        .expect(0, "optimal");
    assert!(!last.err.contains("nodes"), "{last:?}");
}

#[test]
fn any_damage_is_refused_with_the_file_named() {
    let (scratch, mut random) = (sample(), Rng::with_seed(1));
    let path = scratch.path("run/state.json.gz");
    let (whole, json) = (std::fs::read(&path).unwrap(), unzipped(&path));
    let refusal = || fewest("20", &scratch.path("run")).build().unwrap_err().to_string();
    for _ in 0..100 {
        // The first ten bytes hold a date and the like, which say nothing.
        let (mut bytes, place) = (whole.clone(), random.usize(10..whole.len()));
        match random.u8(..3) {
            0 => bytes.truncate(place - 10),
            1 => bytes[place] = !bytes[place],
            _ => bytes[place..].fill(1),
        }
        std::fs::write(&path, &bytes).unwrap();
        // Where the text repeats, a changed byte can point to another copy of the same.
        let mut text = String::new();
        if GzDecoder::new(&bytes[..]).read_to_string(&mut text).is_ok()
            && text.parse::<serde_json::Value>().ok().as_ref() == Some(&json)
        {
            continue;
        }
        assert!(refusal().starts_with(&format!("{}: this is damaged", path.display())));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
    let search = "/sites/0/1/searches/0";
    for (place, value, words) in [
        ("/format".to_owned(), serde_json::json!(2), "upgrade to read it"),
        ("/kind".to_owned(), "part".into(), "this is a part, not a state"),
        ("/sites/0/0".to_owned(), "9x9".into(), "does not allow 9x9"),
        ("/targets/0/target".to_owned(), "8".into(), "not 8"),
        ("/sites/0/1/placements".to_owned(), serde_json::json!([[400, []]]), "does not fit"),
        (format!("{search}/open"), serde_json::Value::Null, "damaged"),
        (format!("{search}/goal/most_edges"), 9999.into(), "does not fit"),
        (format!("{search}/open/0/labels"), "77".into(), "does not fit"),
        (format!("{search}/open/0/anchor"), serde_json::json!({"seed": 400}), "does not fit"),
        (format!("{search}/open/0/hit"), serde_json::json!([[0, 1]]), "no track"),
    ] {
        std::fs::write(&path, &whole).unwrap();
        rezip(&path, |json| *json.pointer_mut(&place).unwrap() = value);
        assert!(
            refusal().starts_with(&path.display().to_string()) && refusal().contains(words),
            "{place}: {}",
            refusal()
        );
    }
}

#[test]
fn nodes_of_another_release_are_dropped_and_the_rest_is_kept() {
    let scratch = sample();
    let known = scratch
        .run(&format!("cp -r run copy; rk solve {SAMPLE} --time-limit 0s; rm -r run; mv copy run"))
        .err;
    rezip(&scratch.path("run/state.json.gz"), |json| {
        json["node_format"] = 0.into();
        json["sites"][0][1]["searches"] = "of another shape".into();
    });
    let run =
        scratch.run(&format!("rk solve {SAMPLE} --time-limit 0s")).expect(0, "its boards and facts are kept");
    assert!(run.err.ends_with(&known) && !known.contains("at least 0"), "{run:?}");
    scratch
        .run(&format!("rk solve {SAMPLE}"))
        .expect(0, "optimal on 20x20, with d = 8 and E = 1001; obstacles 32");
}

#[test]
fn a_full_disk_is_an_error_and_leaves_the_state_as_it_was() {
    let scratch = sample();
    scratch
        .run(&format!("trap '' XFSZ; ulimit -f 0; rk solve {SAMPLE}"))
        .expect(2, "cannot write run/state.json.gz");
    scratch.run("rm run/state.lock; diff -r run \"$PROJECT/tests/state-1\"").expect(0, "");
    scratch.run(&format!("rk solve {SAMPLE}")).expect(0, "optimal");
}

/// Each run is short, so that the kills also hit the reading, the merging and the saving.
#[test]
fn a_hundred_kills_lose_no_board_and_change_no_optimum() {
    let (scratch, mut random, mut kills) = (Scratch::new(), Rng::with_seed(7), 0);
    let hard = optima("20x20")
        .into_iter()
        .filter(|row| row.board.obstacles() >= 40)
        .map(|row| (row.target, row.board.obstacles()));
    for (target, optimum) in hard.step_by(97).cycle() {
        let solve = format!("solve {target} --board 20 --minimize obstacles --state run --format json");
        scratch.run("rm -rf run").expect(0, "");
        for _ in 0..12 {
            let part = std::fs::read_dir(scratch.path("run/parts"))
                .into_iter()
                .flatten()
                .map(|entry| entry.unwrap().path());
            let part = random.choice(Vec::from_iter(
                part.filter(|path| path.extension().is_some_and(|ending| ending == "part")),
            ));
            let command = match (random.u8(..4), part) {
                (0, _) if scratch.path("run/state.json.gz").exists() => "split run --parts 2".to_owned(),
                (1, Some(part)) => format!("work '{}' --time-limit 20ms", part.display()),
                _ => format!("{solve} --time-limit 30ms --threads {}", random.u8(1..=2)),
            };
            let mut child = scratch.start(&format!("exec returned-knight {command}"));
            std::thread::sleep(Duration::from_micros(random.u64(..60_000)));
            child.kill().unwrap();
            let run = Run::of(child);
            assert!(matches!(run.code, None | Some(0)) && !run.err.contains("warning"), "{command}: {run:?}");
            kills += usize::from(run.code.is_none());
        }
        // The published board is the planted one: a lost node could only show as a bound above it.
        let answer: Answer = scratch.run(&format!("rk {solve}")).expect(0, "").out.parse().unwrap();
        assert_eq!(
            (answer.status(), claim(&answer)),
            (Status::Optimal, (Some(optimum), optimum)),
            "{target}"
        );
        if kills >= 100 {
            return;
        }
    }
}
