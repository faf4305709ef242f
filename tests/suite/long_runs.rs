//! Runs that are stopped, or meet an odd system, lose nothing.

use std::{io::Write, process::Child};

use returned_knight::{Analysis, Cancel, Rules};

use crate::support::{Run, Scratch, wait_until};

/// An outside solver that never answers, and says when it has begun.
const STUCK: &str = "--solver ./stuck --time-limit none --threads 1";

fn with_stuck_solver() -> Scratch {
    let scratch = Scratch::new();
    scratch.script("stuck", &format!("sleep 600 & echo $! > {}; wait", scratch.path("pid").display()));
    scratch
}

fn signal(scratch: &Scratch, name: &str, child: &Child) {
    scratch.run(&format!("kill -{name} {}", child.id())).expect(0, "");
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for (ignored, heeded) in [("HUP", "TERM"), ("INT", "HUP"), ("TERM", "INT")] {
        let scratch = Scratch::new();
        let mut child =
            scratch.start(&format!("trap '' {ignored}; exec returned-knight solve --batch - > out"));
        let mut input = child.stdin.take().unwrap();
        for answers in 1..=3 {
            input.write_all(b"1\n").unwrap();
            wait_until(|| scratch.read("out").matches("impossible").count() == answers);
            signal(&scratch, ignored, &child);
        }
        signal(&scratch, heeded, &child);
        assert!(matches!(Run::of(child).code, Some(3 | 130)));
    }
}

#[test]
fn a_stopped_run_leaves_the_older_file_and_its_part_beside_it() {
    let scratch = with_stuck_solver();
    scratch.write("out", "older");
    scratch.write("list", "1\n22/3\n8\n");
    for (command, name, part) in [
        ("solve --batch list --board 4", "INT", "out.partial"),
        ("solve --batch list --board 4", "TERM", "out.partial-2"),
        ("spectrum --board 4", "TERM", "out.partial-3"),
        ("solve 22/3 --board 4..5", "HUP", "out.partial-4"),
        ("solve 22/3 --board 4", "INT", "out.partial-5"),
    ] {
        scratch.write("pid", "");
        let child = scratch.start(&format!("exec returned-knight {command} {STUCK} --format json -o out"));
        wait_until(|| scratch.read("pid").ends_with('\n'));
        signal(&scratch, name, &child);
        Run::of(child).expect(3, &format!("it is in \"{part}\""));
        assert_eq!(scratch.read("out"), "older");
        scratch.run(&format!("rk report {part}")).expect(0, "unknown");
    }
    // A single result is whole as it is, and takes a name that is free.
    scratch
        .run("rk solve 9999/4 --board 100 --minimize obstacles --format json --total-time 100ms -o new; cat new")
        .expect(0, "feasible");
    assert!(!scratch.run("ls -A").out.contains("unfinished"));
}

#[test]
fn an_exit_while_waiting_for_input_keeps_what_was_answered() {
    for (command, lines, answer) in
        [("solve --batch -", "1\n", "impossible\n\n"), ("eval", "N2/3/3\nN2/3/3\n", "8\n8\n")]
    {
        let scratch = Scratch::new();
        scratch.write("out", "older");
        let mut child = scratch.start(&format!("exec returned-knight {command} -o out"));
        let mut input = child.stdin.take().unwrap();
        input.write_all(lines.as_bytes()).unwrap();
        wait_until(|| scratch.run("cat .unfinished-*").out == answer);
        signal(&scratch, "TERM", &child);
        assert!(matches!(Run::of(child).code, Some(3 | 130)));
        assert_eq!(
            scratch.run("ls -A; cat out out.partial").out,
            format!("out\nout.partial\ntmp\nolder{answer}")
        );
    }
}

#[test]
fn an_outside_solver_does_not_outlive_a_kill() {
    let scratch = with_stuck_solver();
    for signals in ["kill -KILL $run", "kill -STOP $run; kill -INT $run; kill -TERM $run; kill -CONT $run"] {
        scratch.write("pid", "");
        let child = scratch.start(&format!("exec returned-knight solve 22/3 --board 4 {STUCK}"));
        wait_until(|| scratch.read("pid").ends_with('\n'));
        scratch.run(&format!("run={}; {signals}", child.id()));
        Run::of(child);
        wait_until(|| matches!(scratch.run("ps -o state= -p $(cat pid); ls -A tmp").out.trim(), "" | "Z"));
    }
}

#[test]
fn the_total_time_bounds_every_long_command() {
    let scratch = with_stuck_solver();
    scratch.write("list", "22/3\n8\n");
    let leapers = "--piece 0,1+1,1+1,2+1,3+2,3+1,4+3,4+2,5";
    for (line, words) in [
        (format!("solve --batch list --board 4 {STUCK}"), "out of --total-time: the remaining lines"),
        (format!("spectrum --board 4 {STUCK} --format json"), "stopped by the time limit"),
        (format!("atlas --range 2..9 --board 4 {STUCK} -o out"), "out of --total-time; run the same command"),
        (
            "atlas --spectrum --board 10 --torus --time-limit none -o torus".to_owned(),
            "before there was a result",
        ),
        (format!("analyze --board 100 --start a1 {leapers}"), "stopped by the time limit, before"),
        ("simulate --board 8 --start a1 --games 1e12".to_owned(), "stopped by the time limit, before"),
    ] {
        scratch.run(&format!("rk {line} --total-time 200ms")).expect(3, words);
    }
}

#[test]
fn a_stopped_analysis_keeps_the_distribution_so_far() {
    let (cancel, rules) = (Cancel::default(), Rules::default());
    let board = || "N3/4/4/4".parse().unwrap();
    let stop_at_six = |moves| {
        if moves == 6 {
            cancel.cancel()
        }
    };
    let stopped = Analysis::cancellable(board(), &rules, 50, None, stop_at_six, &cancel).unwrap();
    let whole = Analysis::new(board(), &rules, 6, None).unwrap();
    assert_eq!((stopped.distribution, stopped.variance), (whole.distribution, whole.variance));
}

#[test]
fn a_log_gets_progress() {
    let scratch = with_stuck_solver();
    let child =
        scratch.start(&format!("exec returned-knight atlas --range 2..3 --board 4 {STUCK} -o out 2> log"));
    wait_until(|| scratch.read("log").contains(" of 12, "));
    assert!(scratch.read("log").starts_with("solving targets "));
    signal(&scratch, "TERM", &child);
    Run::of(child).expect(3, "");
}

#[test]
fn a_spectrum_that_takes_too_long_to_list_is_taken_with_its_gaps() {
    let scratch = Scratch::new();
    let torus =
        "rk atlas --spectrum --board 10x10 --torus --time-limit 0s --shard 1/50 -o torus; head -n 1 torus";
    let first = scratch.run(torus).expect(0, "every value that fits, gaps included");
    assert_eq!(scratch.run(torus).out, first.out);

    // A run that does settle the spectrum carries such a file on.
    scratch.run("rk spectrum --board 6 --format csv | tail -n +2 | cut -d, -f1 > fitting").expect(0, "");
    let fitting = scratch.read("fitting").lines().count();
    assert!(fitting > 376);
    scratch.run("rk atlas --targets fitting --board 6 -o all && head -n 9 all > wide").expect(0, "");
    scratch.run("rk atlas --spectrum --board 6 -o wide").expect(0, &format!("{fitting} of {fitting}"));
    scratch.run("rk atlas --spectrum --board 6 -o exact").expect(0, "376 of 376");
}

#[test]
fn an_atlas_goes_down_a_pipe_and_says_why_a_write_failed() {
    let (scratch, atlas) = (Scratch::new(), "rk atlas --range 2..3 --minimize area");
    for output in ["-", "/dev/stdout"] {
        scratch.run(&format!("{atlas} -o {output} | rk report")).expect(0, "12 targets, 12 settled");
    }
    scratch.run(&format!("mkfifo pipe; {atlas} -o pipe & rk report pipe; rm pipe")).expect(0, "12 targets");
    assert_eq!(scratch.run("ls -A").out, "tmp\n");
    scratch.run("set -o pipefail; rk atlas --contest -o - | head -c 1").expect(0, "{");
    scratch.run(&format!("{atlas} -o /dev/full")).expect(2, "No space left");
    for _ in 0..5 {
        scratch
            .run("rm -f out; trap '' XFSZ; ulimit -f 3; rk atlas --contest --threads 8 -o out")
            .expect(2, "File too large");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn work_goes_on_without_locks_and_is_synced_in_groups() {
    let scratch = Scratch::new();
    let shim = r#"#include <errno.h>
        #include <unistd.h>
        int flock(int file, int how) { errno = ENOSYS; return -1; }
        int fdatasync(int file) { return write(2, "synced\n", 7) < 0; }"#;
    scratch.write("shim.c", shim);
    scratch.run("cc -shared -fPIC shim.c -o shim.so").expect(0, "");
    let run = |line: &str| {
        scratch.run(&format!("LD_PRELOAD=./shim.so rk {line}")).expect(0, "warning: cannot lock")
    };
    let atlas = run("atlas --contest -o out").expect(0, "3475 of 3475");
    assert!((1..1000).contains(&atlas.err.matches("synced").count()));
    run("solve 22/3 --minimize area --certificate single");
    run("spectrum --board 4 --certificate table");
    scratch.run("rk verify single && rk verify table").expect(0, "accepted");
}

#[test]
fn many_threads_fit_under_a_cap_on_memory() {
    let scratch = Scratch::new();
    for line in [
        "simulate --board 500x500 --start a1 --games 16",
        "simulate --board 500x500 --start a1 --games 1e9 --total-time 300ms || [ $? = 3 ]",
        "atlas --contest -o out",
        "solve 88/5 --board 8 --minimize obstacles",
    ] {
        let line = line.replacen(' ', " --threads 1024 ", 1);
        scratch.run(&format!("ulimit -v 4000000; rk {line}")).expect(0, "");
    }
}
