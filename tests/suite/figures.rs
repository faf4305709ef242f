//! Pictures, plots and tables for print.

use std::collections::BTreeSet;

use crate::support::Scratch;

const ADDED: &str = "fill=\"#cf3a2b\"";

#[test]
fn added_obstacles_are_told_from_given_ones() {
    let scratch = Scratch::new();
    scratch.write("maze", "......\n..##..\n......\n.N...#\n.....#\n");
    let solve = |options: &str| {
        scratch.run(&format!("rk solve 22/3 --map maze --minimize obstacles {options}")).expect(0, "")
    };
    let added = solve("--format json").records()[0]["added"].as_u64().unwrap() as usize;
    let bare = solve("--format svg --no-caption").out;
    assert_eq!((bare.matches(ADDED).count(), bare.matches("fill=\"#24292f\"").count()), (added, 4));
    assert!(!bare.contains("<text") && !bare.contains("22/3"));
    solve("--format svg").expect(0, &format!("= 22/3, with {added} added")).expect(0, "given obstacle");
    assert_eq!(solve("--all --limit 1 --format svg --no-caption").out.matches(ADDED).count(), added);
    assert!(!scratch.run("rk eval maze --format svg").out.contains(ADDED));
}

#[test]
fn each_piece_has_a_picture_of_its_own() {
    let scratch = Scratch::new();
    let pieces = "knight king queen rook bishop nightrider camel zebra giraffe wazir ferz amazon 2,5 1,2+0,1";
    let draw = |piece| {
        scratch
            .run(&format!("rk eval --board 1 --start a1 --piece {piece} --format svg --no-caption"))
            .expect(0, "<svg")
            .out
    };
    assert_eq!(BTreeSet::from_iter(pieces.split(' ').map(draw)).len(), 14);
}

#[test]
fn a_plot_shows_the_bulk_and_the_mean() {
    let scratch = Scratch::new();
    let plot =
        |options: &str| scratch.run(&format!("rk analyze --board 8 --start a1 --format svg {options}"));
    plot("").expect(0, "mean 168").expect(0, "4.8% of the walks take more than 580 moves");
    plot("--log-scale").expect(0, ">0.001<").expect(0, "0.1% of the walks");
    plot("--up-to 30").expect(0, "more than 30 moves").expect(0, "P(T = n)");
    for options in ["--up-to 0", "--log-scale", "--log-scale --up-to 1", "--format tikz"] {
        for board in ["--board 1 --start a1", "--board 2x3 --start a1"] {
            let format = if options.contains("tikz") { "" } else { "--format svg" };
            let out = scratch.run(&format!("rk analyze {board} {options} {format}")).expect(0, "").out;
            assert!(!out.contains("NaN") && !out.contains("inf"), "{board} {options}");
        }
    }
}

#[test]
fn a_histogram_holds_every_game_and_follows_the_exact_distribution() {
    let scratch = Scratch::new();
    let played = &scratch.run("rk simulate --board 4 --start a1 --games 100000 --format json").records()[0];
    let histogram: Vec<(u64, u64)> = serde_json::from_value(played["histogram"].clone()).unwrap();
    let totals = histogram
        .iter()
        .fold((0, 0), |(games, moves), (length, count)| (games + count, moves + length * count));
    assert_eq!(totals, (100_000, played["moves"].as_u64().unwrap()));
    // 1/4 and 5/48 of the games.
    assert!(matches!(histogram[..2], [(2, 24_500..25_500), (4, 10_000..10_800)]));
    scratch
        .run("rk simulate --board 4 --start a1 --games 100000 --format csv")
        .expect(0, &format!("n,games,share\n2,{},0.2", histogram[0].1));
    scratch.run("rk simulate --board 4 --start a1 --games 100 --format svg").expect(0, "Bars: 100 games");
    // Some of these games are too long for the array of lengths.
    let long = &scratch
        .run("rk simulate --board 1x400 --start a1 --piece wazir --games 3000 --format json")
        .records()[0];
    let histogram: Vec<(u64, u64)> = serde_json::from_value(long["histogram"].clone()).unwrap();
    assert!(histogram.is_sorted() && histogram[histogram.len() - 1].0 > 20_000);
    assert_eq!(histogram.iter().map(|(length, count)| length * count).sum::<u64>(), long["moves"]);
}

#[test]
fn a_table_for_latex_has_a_row_for_each_answer_and_a_bound_where_it_is_open() {
    let scratch = Scratch::new();
    let table = scratch
        .run("rk solve --batch - --board 5 --degree 3 --minimize obstacles --format latex <<< $'22/3\n1'")
        .expect(0, "")
        .out;
    assert!(
        table.contains(
            "\\toprule\ntarget & status & obstacles & size & $d$ & $E$ \\\\\n\\midrule\n22/3 & optimal & "
        ),
        "{table}"
    );
    assert!(
        table.ends_with(
            " & $5\\times5$ & 3 & 11 \\\\\n1 & infeasible &  &  &  &  \\\\\n\\bottomrule\n\\end{tabular}\n"
        ),
        "{table}"
    );
    let long = scratch
        .run("rk report $PROJECT/data/contest-30x30.csv --format latex")
        .expect(0, "\\begin{longtable}")
        .expect(0, "obstacles & at least");
    assert_eq!(long.out.matches("\\\\\n").count(), 3476);
}

#[test]
#[ignore = "needs pdflatex"]
fn pdflatex_compiles_every_table_and_picture_within_the_line() {
    let scratch = Scratch::new();
    let commands = [
        "solve 22/3 --board 6 --blocked a1 --minimize obstacles --format tikz --moves",
        "solve 8 --board 4 --all --limit 9 --format tikz",
        "eval --board 30 --start a1 --torus --piece zebra --format tikz --moves --no-caption",
        "analyze --board 5 --start a1 --to b3 --format tikz --log-scale",
        "simulate --board 4 --start a1 --games 999 --format tikz",
        "solve --batch - --board 5 --minimize obstacles --count --format latex <<< $'8\n1'",
        "solve --batch /dev/null --format latex",
        "report $PROJECT/data/fewest-obstacles-7x7.csv --format latex",
        "report $PROJECT/data/fewest-obstacles-{?x?,1?x1?}.csv --summary --format latex",
        "spectrum --board 4..6 --summary --format latex",
        "spectrum --board 3 --format latex",
        "eval --board 4 --start a1 --format latex",
        "analyze --board 8 --start a1 --to h8 --format latex",
        "report $PROJECT/data/least-area.csv --summary --format latex",
        "solve 22/3 --board 5 --blocked a1 --minimize obstacles --count --details --stats --format latex",
        "simulate --board 4 --start a1 --games 999 --format latex",
    ];
    let body: String = commands
        .iter()
        .map(|command| {
            format!("\\noindent\n{}\n", scratch.run(&format!("rk {command}")).expect(0, "\\begin").out)
        })
        .collect();
    scratch.write("paper.tex", format!("\\documentclass{{article}}\\usepackage{{tikz,booktabs,longtable,array,graphicx}}\\begin{{document}}\n{body}\\end{{document}}\n"));
    let log = scratch.run("pdflatex -halt-on-error paper.tex").expect(0, "Output written on paper.pdf").out;
    assert!(!log.contains("Overfull"), "{log}");
}
