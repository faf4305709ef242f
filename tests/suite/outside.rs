//! Outside solvers: real ones on every export format, and mocks that misbehave.

use crate::support::{Run, Scratch, wait_until};

/// A query, and its fewest obstacles if it is possible.
const KNOWN: [(&str, Option<usize>); 5] = [
    ("22/3 --board 3x4", Some(1)),
    ("4 --board 3x4 --start a1 --blocked d1", Some(3)),
    ("10 --board 4x4", Some(1)),
    ("14 --board 3x3", None),
    ("1 --board 3x3", None),
];

#[test]
fn a_misbehaving_solver_never_gives_a_false_answer() {
    let cases = [
        ("sat", "kill -SEGV $$", "signal"),
        ("sat", "echo hello", "no status line"),
        ("sat", "echo c timeout; exit 0", "timed out"),
        ("sat", "echo s SATISFIABLE; echo v one two; exit 10", "garbage"),
        ("sat", "echo s SATISFIABLE; echo v 1 2 3 0; exit 10", "does not satisfy"),
        (
            "sat",
            "echo s UNSATISFIABLE; echo 0 > \"$2\"; exit 20",
            "called a satisfiable formula unsatisfiable",
        ),
        ("cbc", "exit 0", "no solution file"),
        ("cbc", "echo Infeasible > solution.txt; exit 1", "failed"),
        ("cbc", "printf 'Optimal - objective value 0\\n0 inside_0_0 0.5 0\\n' > solution.txt", "fractional"),
        (
            "highs",
            "printf 'Model status\\nOptimal\\ninside_0_0 1\\nstart_0_0 1\\n' > solution.txt",
            "breaks the model",
        ),
    ];
    for (name, body, words) in cases {
        let scratch = Scratch::new();
        scratch.script(name, body);
        assert_eq!(
            scratch.run(&format!("rk solve 22/3 --board 4 --solver ./{name}")).expect(4, words).out,
            ""
        );
        assert_eq!(scratch.run("ls -A tmp").out, "");
    }
    let scratch = Scratch::new();
    scratch.run("rk solve 22/3 --board 4 --solver 'no such; touch hacked'").expect(4, "cannot run");
    assert!(!scratch.path("hacked").exists());
    scratch.script("cbc", "printf 'Stopped on time (no integer solution - continuous used) - objective value 0\\n' > solution.txt");
    scratch.run("rk solve 22/3 --board 4 --solver ./cbc").expect(3, "unknown");
}

#[test]
fn a_solver_and_its_children_are_killed_at_the_limit_and_on_ctrl_c() {
    for limit in ["1s", "none"] {
        let scratch = Scratch::new();
        scratch.script("slow", &format!("sleep 600 & echo $! > {}; wait", scratch.path("pid").display()));
        let child = scratch.start(&format!(
            "exec returned-knight solve 22/3 --board 4 --solver ./slow --time-limit {limit}"
        ));
        wait_until(|| scratch.read("pid").ends_with('\n'));
        if limit == "none" {
            scratch.run(&format!("kill -INT {}", child.id()));
        }
        Run::of(child).expect(3, "stopped by");
        wait_until(|| matches!(scratch.run("ps -o state= -p $(cat pid)").out.trim(), "" | "Z"));
        assert_eq!(scratch.run("ls -A tmp").out, "");
    }
}

#[test]
fn the_small_exported_models_are_current() {
    let scratch = Scratch::new();
    scratch.run("bash \"$PROJECT/models/examples/make\" . && for file in 22-3-*; do cmp $file \"$PROJECT/models/examples/$file\" || exit 1; done").expect(0, "");
    scratch.run("echo 's UNSATISFIABLE' | rk export 8 --board 3 --decode -").expect(2, "no solution");
    scratch.run("echo 'v 1 10 0' | rk export 8 --board 3 --decode -").expect(2, "the solution is wrong");
}

#[test]
#[ignore = "needs cadical, cbc and highs"]
fn real_solvers_serve_as_back_ends() {
    let scratch = Scratch::new();
    for (solver, label) in [
        ("cadical", "SAT (cadical, checked)"),
        ("cbc", "floating-point ILP (cbc)"),
        ("highs", "floating-point ILP (highs)"),
    ] {
        for (query, fewest) in &KNOWN[..4] {
            let run = scratch
                .run(&format!("rk solve {query} --minimize obstacles --solver {solver} --format json -v"))
                .expect(i32::from(fewest.is_none()), label);
            assert_eq!(
                run.records()[0]["objectives"][0]["lower_bound"].as_u64(),
                fewest.map(|count| count as u64),
                "{solver} {query}"
            );
            assert!(!run.err.contains("confirming with varisat"));
        }
        scratch
            .run(&format!(
                "rk solve 101/4 --board 10 --minimize obstacles --solver {solver} --time-limit 1s; true"
            ))
            .expect(0, "stopped by the time limit");
    }
}

#[test]
#[ignore = "needs cadical, cbc, glpsol, highs, scip and rc2.py"]
fn real_solvers_read_every_format() {
    // The format, a command that leaves its solution in `out`, and what it says if there is none.
    let runners = [
        ("wcnf", "rc2.py -vv model.wcnf > out", "UNSATISFIABLE"),
        ("opb", "scip -c 'read model.opb optimize write solution out quit'", "infeasible"),
        ("lp", "cbc model.lp solve solution out", "nfeasible"),
        ("mps", "cbc model.mps solve solution out", "nfeasible"),
        ("lp", "glpsol --lp model.lp -o out", "EMPTY"),
        ("mps", "glpsol --freemps model.mps -o out", "EMPTY"),
        ("lp", "highs --solution_file out model.lp", "Infeasible"),
        ("mps", "highs --solution_file out model.mps", "Infeasible"),
    ];
    for (query, fewest) in KNOWN {
        for (format, command, none) in runners {
            let scratch = Scratch::new();
            let run = scratch.run(&format!(
                "rk export {query} --minimize obstacles --format {format} -o model.{format} && {command}"
            ));
            match fewest {
                Some(fewest) => drop(
                    scratch
                        .run(&format!("rk export {query} --decode out"))
                        .expect(0, &format!("obstacles: {fewest}\n")),
                ),
                None => assert!(scratch.read("out").contains(none), "{query}, {command}: {run:?}"),
            }
        }
        let scratch = Scratch::new();
        let bound = fewest.map_or(String::new(), |fewest| format!("--max-obstacles {}", fewest - 1));
        scratch.run(&format!("rk export {query} {bound} | cadical")).expect(20, "s UNSATISFIABLE");
        if let Some(fewest) = fewest {
            scratch
                .run(&format!(
                    "rk export {query} --max-obstacles {fewest} | cadical | rk export {query} --decode -"
                ))
                .expect(0, &format!("obstacles: {fewest}\n"));
        }
    }
}

#[test]
#[ignore = "needs minizinc"]
fn the_minizinc_model_gives_known_answers() {
    let (scratch, command) =
        (Scratch::new(), "minizinc --solver gecode \"$PROJECT/models/returned-knight.mzn\"");
    let board = scratch
        .run(&format!("{command} \"$PROJECT/models/example.dzn\" | tee out"))
        .expect(0, "==========")
        .out;
    let fewest = scratch.run("rk solve 22/3 --board 4 --minimize obstacles").out.matches('#').count();
    assert_eq!(board.matches('#').count(), fewest);
    scratch.run("rk check 22/3 out --board 4").expect(0, "accepted");
    scratch.run(&format!("{command} -D 'rows=3; columns=3; p=14; q=1'")).expect(0, "UNSATISFIABLE");
}
