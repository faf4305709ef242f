//! What reaches an outside solver, what is kept of its runs, and what a run reports.

use crate::support::Scratch;

/// A SAT solver that says "unsatisfiable" and proves nothing.
const UNPROVEN: &str = "echo s UNSATISFIABLE; echo 'c conflicts: 7'; exit 20";
/// It has one pair, and even the formula without connectivity has no solution.
const IMPOSSIBLE: &str = "rk solve 9/4 --board 6 --max-obstacles 1";

#[test]
fn arguments_arrive_as_typed_and_files_are_kept() {
    let scratch = Scratch::new();
    scratch.script("cadical", &format!("printf '[%s]' \"$@\" >&2; {UNPROVEN}"));
    let options =
        "--solver ./cadical --seed 9 --solver-arg --unsat --solver-arg 'a b;$(c)' --keep-files kept";
    for number in ["0001", "0002"] {
        scratch
            .run(&format!("rk solve 4 --board 2x3 --piece wazir --max-obstacles 0 {options}"))
            .expect(1, "varisat");
        scratch
            .run(&format!("cat kept/{number}-*/stderr"))
            .expect(0, "[--seed=9][--unsat][a b;$(c)][formula.cnf][proof.drat]");
        scratch.run(&format!("cat kept/{number}-*/{{command.json,formula.cnf}}")).expect(0, "p cnf");
    }
    scratch.run("rk solve 8 --solver 'cadical --unsat'").expect(4, "--solver-arg");
    scratch.run("rk solve 8 --solver-arg x").expect(2, "--solver");
}

#[test]
fn a_proof_that_varisat_had_to_redo_is_labelled_so() {
    let scratch = Scratch::new();
    scratch.script("other", UNPROVEN);
    let record = scratch
        .run(&format!("{IMPOSSIBLE} --solver ./other --stats --format json"))
        .expect(1, "")
        .records()
        .remove(0);
    assert_eq!(record["method"], "SAT (varisat, as other gave no valid DRAT proof)");
    let counts = &record["stats"]["engines"]["SAT (other)"];
    assert_eq!(counts["conflicts"].as_u64(), counts["calls"].as_u64().map(|calls| 7 * calls / 2), "{record}");
    assert!(counts["variables"].as_u64() > Some(3 * 36) && record["stats"]["seconds"].as_f64() > Some(0.0));
}

#[test]
fn seed_and_threads_reach_the_ilp_solvers() {
    let scratch = Scratch::new();
    for (name, words) in
        [("highs", "--random_seed 9 --threads 3 x model.lp"), ("cbc", "randomCbcSeed 9 threads 3 x solve")]
    {
        scratch.script(name, "echo \"$@\"; exit 1");
        let solve = format!(
            "rk solve 8 --board 3 --solver ./{name} --seed 9 --threads 3 --solver-arg x --keep-files {name}-runs"
        );
        scratch.run(&solve).expect(4, "failed");
        scratch.run(&format!("cat {name}-runs/0001-*/stdout")).expect(0, words);
    }
}

#[test]
fn a_stopped_ilp_reports_its_bound() {
    let scratch = Scratch::new();
    let stopped =
        "echo 'Stopped on time (no integer solution - continuous used) - objective value 0' > solution.txt";
    scratch.script("cbc", &format!("echo 'Lower bound: 2.400'; echo 'Enumerated nodes: 5'; {stopped}"));
    let run = scratch
        .run("rk solve 19/4 --board 8 --minimize obstacles --solver ./cbc --format json")
        .expect(3, "unknown");
    assert_eq!(run.records()[0]["objectives"][0]["lower_bound"], 3);
}

#[test]
fn a_label_that_the_users_options_may_have_caused_proves_nothing() {
    let scratch = Scratch::new();
    scratch.script("cbc", "sleep 0.02; echo Infeasible > solution.txt");
    scratch.script("highs", "sleep 0.02; printf 'Model status\\nInfeasible\\n' > solution.txt");
    for (solver, limit) in [("cbc", "-SEC --solver-arg 0.01"), ("highs", "--time_limit=0.01")] {
        let solve = format!("rk solve 8 --board 3 --solver ./{solver}");
        scratch.run(&solve).expect(1, "floating-point");
        scratch.run(&format!("{solve} --solver-arg {limit} --time-limit 0.3")).expect(3, "unknown");
    }
    scratch.script("cbc", "echo 'Stopped on difficulties - objective value 0' > solution.txt");
    scratch.run("rk solve 8 --board 3 --solver ./cbc").expect(4, "no solution file with a known status");
}

#[test]
fn a_certificate_for_too_many_sizes_is_refused() {
    for option in ["--max-obstacles 5", "--torus"] {
        let solve = format!("rk solve 1000000000 --max-board 4000x4000 {option} --certificate proof");
        Scratch::new().run(&solve).expect(2, "every smaller size");
    }
}

#[test]
fn auto_stays_auto_with_an_outside_solver() {
    let scratch = Scratch::new();
    scratch.script("broken", "exit 1");
    scratch
        .run("rk solve 22/3 --board 8 --minimize obstacles --backend auto --solver ./broken")
        .expect(0, "optimal");
    scratch.run("rk solve 22/3 --board 8 --minimize obstacles --solver ./broken").expect(4, "failed");
    scratch.run("rk solve 22/3 --backend auto --solver ./missing").expect(4, "cannot run");
}

#[test]
fn stats_are_columns_only_when_asked_for() {
    let scratch = Scratch::new();
    let header =
        |options: &str| scratch.run(&format!("rk solve 22/3 --format csv {options} | head -n 1")).out;
    assert_eq!(header(""), "target,status,board,method,reason\n");
    assert_eq!(
        header("--stats"),
        "target,status,board,method,reason,seconds,calls,nodes,conflicts,variables,constraints\n"
    );
    scratch
        .run("rk solve 22/3 --board 4 --minimize obstacles --backend ilp --stats")
        .expect(0, "ILP (microlp): ");
    scratch.run("rk atlas --range 2..3 --board 4 --stats --max-obstacles 3 -o a.jsonl && rk report a.jsonl --format json").expect(0, "\"stats\":{\"seconds\"");
}

#[test]
fn the_linked_highs_is_there_only_with_its_feature() {
    let run = Scratch::new().run("rk solve 22/3 --board 4 --minimize obstacles --backend highs");
    if cfg!(feature = "highs") {
        run.expect(0, "floating-point ILP (HiGHS)")
    } else {
        run.expect(2, "cargo feature")
    };
}

#[test]
#[ignore = "needs cbc"]
fn a_call_that_crashes_under_our_tuning_is_made_without_it() {
    let solve = "rk solve 56/5 --board 5x5 --minimize obstacles --threads 1 --format json";
    let crashing = "--solver cbc --solver-arg maxNodes --solver-arg 10";
    let [ours, theirs] =
        ["", crashing].map(|flags| Scratch::new().run(&format!("{solve} {flags}")).expect(0, "").records());
    assert_eq!(ours[0]["objectives"], theirs[0]["objectives"]);
}
