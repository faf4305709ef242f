//! Short jobs under criterion, to compare a change with what was before.

use std::{
    hint::black_box,
    process::{Command, Stdio},
    time::Duration,
};

use criterion::{Criterion, Throughput};
use returned_knight::{Analysis, Board, Family, Objective, Query, Rules, Simulation, Size, Spectrum, Square};

fn run(arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_returned-knight"));
    assert!(command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
}

fn square(side: usize) -> Size {
    Size::new(side, side).unwrap()
}

fn empty(side: usize) -> Board {
    Board::new(square(side), Square::new(0, 0), &[]).unwrap()
}

fn contest(criterion: &mut Criterion) {
    let (family, mut group) = (Family::contest(), criterion.benchmark_group("contest"));
    group.throughput(Throughput::Elements(family.targets().len() as u64));
    for (name, objectives) in [
        ("construct and evaluate", &[][..]),
        ("least area", &[Objective::Area]),
        ("least side", &[Objective::Side]),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let solver = Query::new().minimize(objectives.to_vec()).build().unwrap();
                assert!(family.targets().iter().all(|&target| solver.solve(target).unwrap().is_settled()));
            });
        });
    }
}

fn processes(criterion: &mut Criterion) {
    criterion.bench_function("process/one solve", |bencher| bencher.iter(|| run(&["solve", "999/4"])));
    let inputs = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &inputs,
        (0..1_000_000)
            .map(|index| format!("{}/{}\n", index / 1000 + 1, index % 1000 + 1))
            .collect::<String>(),
    )
    .unwrap();
    criterion.bench_function("process/a million inputs", |bencher| {
        bencher.iter(|| run(&["solve", "--format=json", "--batch", inputs.path().to_str().unwrap()]))
    });
}

/// The same targets into a file, with and without an atlas's care.
fn files(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let [list, out] = ["list", "out"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let family = Family::range("2".parse().unwrap(), "1000".parse().unwrap(), &Rules::default()).unwrap();
    std::fs::write(&list, family.targets().iter().map(|target| format!("{target}\n")).collect::<String>())
        .unwrap();
    for (name, command) in [
        ("batch", &["solve", "--format=json", "--batch", &list][..]),
        ("atlas", &["atlas", "--range=2..1000"]),
    ] {
        criterion.bench_function(&format!("least area from 2 to 1000/{name}"), |bencher| {
            bencher.iter(|| {
                run(&[command, &["--minimize=area", "-o", &out]].concat());
                std::fs::remove_file(&out).unwrap();
            })
        });
    }
}

fn studies(criterion: &mut Criterion) {
    let (solver, rules) = (Query::new().board(square(30)).build().unwrap(), Rules::default());
    criterion.bench_function("spectrum/30x30", |bencher| bencher.iter(|| Spectrum::new(&solver).unwrap()));
    for side in [30, 50] {
        criterion.bench_function(&format!("analyze/{side}x{side}"), |bencher| {
            bencher.iter(|| Analysis::new(black_box(empty(side)), &rules, 20, None).unwrap())
        });
    }
    let play = || Simulation::new(empty(8), &rules, 100_000, 0, 1, |_| ()).unwrap();
    criterion
        .benchmark_group("simulate")
        .throughput(Throughput::Elements(play().moves))
        .bench_function("moves on one core", |bencher| bencher.iter(play));
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    contest(&mut criterion);
    processes(&mut criterion);
    files(&mut criterion);
    studies(&mut criterion);
}
