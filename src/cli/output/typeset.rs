//! Tables for people: in aligned columns, or for LaTeX.

use std::collections::BTreeSet;

use super::columns::Cells;

/// A table with more lines may not fit on a page.
const MOST_LINES_ON_A_PAGE: usize = 36;
/// A column with a longer cell is set as a paragraph.
const LONGEST_CELL: usize = 24;
/// The narrowest paragraph, as a share of the line.
const LEAST_PARAGRAPH: f64 = 0.25;

/// In characters, about: the line of a plain article, and the gap between two columns.
const LINE: f64 = 67.0;
const GAP: usize = 3;

/// A name and its cells.
type Column<'a> = (&'a str, Vec<&'a str>);

/// Those that have anything in them.
fn columns(rows: &[Cells]) -> Vec<Column<'_>> {
    let names = rows.first().into_iter().flatten().map(|(name, _)| &**name).enumerate();
    let all = names.map(|(place, name)| (name, Vec::from_iter(rows.iter().map(|row| row[place].1.as_str()))));
    all.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())).collect()
}

fn is_numeric(cells: &[&str]) -> bool {
    cells.iter().all(|cell| cell.chars().all(|mark| mark.is_ascii_digit() || "./x".contains(mark)))
}

/// Every row must have the same names.
pub fn aligned(rows: &[Cells]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (name, cells) in columns(rows) {
        let name = name.replace('_', " ");
        let texts = || [name.as_str()].into_iter().chain(cells.iter().copied());
        let width = texts().map(|text| text.chars().count()).max().unwrap_or(0);
        for (line, text) in lines.iter_mut().zip(texts()) {
            let padding = " ".repeat(width - text.chars().count());
            line.extend(if is_numeric(&cells) { [&padding, text, "  "] } else { [text, &padding, "  "] });
        }
    }
    lines.iter().filter(|_| !rows.is_empty()).map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn heading(name: &str) -> String {
    match name {
        "start_degree" => "$d$".to_owned(),
        "edges" => "$E$".to_owned(),
        "n" => "$n$".to_owned(),
        "probability" => "$P(T=n)$".to_owned(),
        _ if name.ends_with("_lower_bound") => "at least".to_owned(),
        _ => escaped(&name.replace('_', " ")),
    }
}

/// Text stays text, and what pdfLaTeX has no glyph for is a question mark.
fn escaped(text: &str) -> String {
    if let Some((rows, columns)) = text.split_once('x').filter(|_| is_numeric(&[text])) {
        return format!("${rows}\\times{columns}$");
    }
    let escape = |mark: char| match mark {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{mark}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' | '^' => format!("\\{mark}{{}}"),
        '<' | '>' | '|' => format!("${mark}$"),
        // After the end of a row, these would be read as its arguments.
        '[' | '*' => format!("{{{mark}}}"),
        '\u{a0}' => "~".to_owned(),
        '–' => "--".to_owned(),
        '≈' => "$\\approx$".to_owned(),
        '…' => "\\dots{}".to_owned(),
        ' '..='}' => mark.to_string(),
        _ => "?".to_owned(),
    };
    text.chars().map(escape).collect()
}

/// A booktabs table, and the packages that it needs beside that one.
fn tabular(rows: &[Cells]) -> (String, [Option<&'static str>; 3]) {
    let columns = columns(rows);
    let is_paragraph =
        |cells: &[&str]| cells.iter().any(|cell| cell.len() > LONGEST_CELL && cell.contains(' '));
    let paragraphs = columns.iter().filter(|(_, cells)| is_paragraph(cells)).count();
    let longest =
        |(name, cells): &Column| cells.iter().map(|cell| cell.len()).fold(heading(name).len(), usize::max);
    let taken: usize =
        columns.iter().map(|column| GAP + if is_paragraph(&column.1) { 0 } else { longest(column) }).sum();
    let width = ((1.0 - taken as f64 / LINE) / paragraphs.max(1) as f64).max(LEAST_PARAGRAPH);
    let alignment = |(_, cells): &Column| match () {
        () if is_paragraph(cells) => format!(">{{\\raggedright\\arraybackslash}}p{{{width:.2}\\linewidth}}"),
        () if is_numeric(cells) => "r".to_owned(),
        () => "l".to_owned(),
    };
    let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let row = |index: usize| line(columns.iter().map(|(_, cells)| escaped(cells[index])).collect());
    let lines = |row: &Cells| {
        row.iter().map(|(_, cell)| cell.len().div_ceil((width * LINE) as usize)).fold(1, usize::max)
    };
    let is_long = rows.iter().map(|row| if paragraphs > 0 { lines(row) } else { 1 }).sum::<usize>()
        > MOST_LINES_ON_A_PAGE;
    let is_wide = taken as f64 / LINE + paragraphs as f64 * width > 1.001;
    let (environment, repeat) = if is_long { ("longtable", "\\endhead\n") } else { ("tabular", "") };
    let (before, after) = match (is_wide, is_long) {
        (false, _) => ("", ""),
        // What runs over pages cannot be scaled.
        (true, true) => ("{\\scriptsize\\setlength{\\tabcolsep}{3pt}\n", "}"),
        (true, false) => ("\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n", "}"),
    };
    let table = format!(
        "{before}\\begin{{{environment}}}{{@{{}}{}@{{}}}}\n\\toprule\n{}\\midrule\n{repeat}{}\\bottomrule\n\\end{{{environment}}}{after}\n",
        if columns.is_empty() { "l".to_owned() } else { columns.iter().map(alignment).collect() },
        line(columns.iter().map(|(name, _)| heading(name)).collect()),
        (0..rows.len()).map(row).collect::<String>()
    );
    (
        table,
        [
            is_long.then_some("longtable"),
            (paragraphs > 0).then_some("array"),
            (is_wide && !is_long).then_some("graphicx"),
        ],
    )
}

/// Booktabs tables, one below the other. Every row of one must have the same names.
pub fn latex(tables: &[&[Cells]]) -> String {
    let (tables, needs): (Vec<String>, Vec<_>) = tables.iter().map(|rows| tabular(rows)).unzip();
    let packages = BTreeSet::from_iter(needs.into_iter().flatten().flatten().chain(["booktabs"]));
    format!(
        "% Needs \\usepackage{{{}}}.\n{}",
        Vec::from_iter(packages).join(","),
        tables.join("\n\\bigskip\\noindent\n")
    )
}
