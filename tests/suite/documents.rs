//! Runs the `console` examples of the README and the docs.
//!
//! A line that starts with `$ ` is a command, and the lines below it are its output, standard
//! error included, where `…` stands for any text. A page's examples share one folder. Blocks
//! marked `console outside` need other programs.

use crate::support::{Scratch, project};

fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern == text,
        Some((head, tail)) => text
            .strip_prefix(head)
            .is_some_and(|rest| rest.char_indices().any(|(skip, _)| matches(tail, &rest[skip..]))),
    }
}

fn run_examples(kind: &str) {
    let docs = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in docs
        .chain(["README.md", "models/README.md"].map(project))
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        let (page, scratch) = (std::fs::read_to_string(&path).unwrap(), Scratch::new());
        for block in page
            .split("```")
            .filter_map(|block| block.strip_prefix(kind))
            .filter(|block| block.starts_with('\n'))
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let printed = scratch.run(&format!("exec 2>&1; {command}")).out;
                assert!(
                    matches(&format!("{}\n", expected.trim_end()), &format!("{}\n", printed.trim_end())),
                    "{}: {command}\nprinted:\n{printed}",
                    path.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn examples_print_what_the_docs_say() {
    run_examples("console");
}

#[test]
#[ignore = "needs cadical, cbc, parallel, rate and veripb"]
fn examples_with_outside_programs_print_what_the_docs_say() {
    run_examples("console outside");
}

#[test]
fn the_pictures_are_current() {
    let wall =
        "grep '^185/4,optimal,24,' \"$PROJECT/data/fewest-obstacles-12x12.csv\" | cut -d, -f5 | rk eval";
    for (name, command) in [
        ("board", "rk solve 22/3 --board 8x8 --minimize obstacles --threads 1 --moves"),
        ("wall", wall),
        ("maze", "echo '6/2**2/6/1N3*/5*' | rk solve 22/3 --map - --minimize obstacles --threads 1"),
        ("games", "rk simulate --board 4x4 --start a1 --games 2000"),
    ] {
        Scratch::new()
            .run(&format!("{command} --format svg | cmp - \"$PROJECT/docs/{name}.svg\""))
            .expect(0, "");
    }
}
