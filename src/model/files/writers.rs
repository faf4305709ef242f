//! Linear models as LP, MPS and OPB text.

use std::io::{Result, Write};

use crate::model::linear::rows::{Linear, Sense, Terms};

/// No format allows an empty sum, so one is written as zero times the first variable.
fn non_empty(terms: &Terms) -> &[(usize, i64)] {
    if terms.is_empty() { &[(0, 0)] } else { terms }
}

fn objective_name(model: &Linear) -> &'static str {
    if model.objective.iter().any(|&(variable, _)| variable < model.squares) { "cost" } else { "obstacles" }
}

/// CPLEX's LP format. Readers number the columns as they first meet them, and some solution
/// files give only numbers, so the objective names every variable of the squares, in order.
pub(crate) fn write_lp(model: &Linear, out: &mut dyn Write) -> Result<()> {
    let sum = |terms: &Terms| {
        let term = |&(variable, coefficient): &(usize, i64)| {
            format!(" {coefficient:+} {}", model.variables[variable].name)
        };
        // Some readers limit the length of a line.
        non_empty(terms)
            .chunks(6)
            .map(|line| line.iter().map(term).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n  ")
    };
    let mut objective: Terms = (0..3 * model.squares).map(|variable| (variable, 0)).collect();
    model.objective.iter().for_each(|&(variable, coefficient)| objective[variable].1 = coefficient);
    writeln!(out, "Minimize\n {}:{}\nSubject To", objective_name(model), sum(&objective))?;
    for (index, row) in model.rows.iter().enumerate() {
        let sense = if row.sense == Sense::Equal { "=" } else { "<=" };
        writeln!(out, " row_{index}:{} {sense} {}", sum(&row.terms), row.bound)?;
    }
    writeln!(out, "Bounds")?;
    model
        .variables
        .iter()
        .try_for_each(|variable| writeln!(out, " 0 <= {} <= {}", variable.name, variable.upper))?;
    writeln!(out, "Generals")?;
    model
        .variables
        .iter()
        .filter(|variable| variable.integer)
        .try_for_each(|variable| writeln!(out, " {}", variable.name))?;
    writeln!(out, "End")
}

/// Free-form MPS.
pub(crate) fn write_mps(model: &Linear, out: &mut dyn Write) -> Result<()> {
    let mut columns = vec![Vec::new(); model.variables.len()];
    model.objective.iter().for_each(|&(variable, coefficient)| {
        columns[variable].push((objective_name(model).to_owned(), coefficient))
    });
    // CBC takes the word FREE as the sign that fields are not in fixed columns.
    writeln!(out, "NAME returned_knight FREE\nROWS\n N {}", objective_name(model))?;
    for (index, row) in model.rows.iter().enumerate() {
        writeln!(out, " {} row_{index}", if row.sense == Sense::Equal { 'E' } else { 'L' })?;
        row.terms.iter().for_each(|&(variable, coefficient)| {
            columns[variable].push((format!("row_{index}"), coefficient))
        });
    }
    writeln!(out, "COLUMNS")?;
    for integer in [true, false] {
        writeln!(out, " MARKER 'MARKER' '{}'", if integer { "INTORG" } else { "INTEND" })?;
        for (variable, column) in
            model.variables.iter().zip(&columns).filter(|(variable, _)| variable.integer == integer)
        {
            column
                .iter()
                .try_for_each(|(row, coefficient)| writeln!(out, " {} {row} {coefficient}", variable.name))?;
        }
    }
    writeln!(out, "RHS")?;
    model
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.bound != 0)
        .try_for_each(|(index, row)| writeln!(out, " RHS row_{index} {}", row.bound))?;
    writeln!(out, "BOUNDS")?;
    model
        .variables
        .iter()
        .try_for_each(|variable| writeln!(out, " UP BOUND {} {}", variable.name, variable.upper))?;
    writeln!(out, "ENDATA")
}

/// The pseudo-Boolean competition's format. Flows are spelt in binary digits, whose range can
/// pass their upper bounds; the capacity rows keep them within.
/// Returns the number of 0-1 variables.
pub(crate) fn write_opb(model: &Linear, comments: &str, out: &mut dyn Write) -> Result<usize> {
    let mut first_digit = vec![1];
    for (index, variable) in model.variables.iter().enumerate() {
        first_digit.push(first_digit[index] + variable.upper.ilog2() + 1);
    }
    let sum = |terms: &Terms, sign: i64| {
        let digits = |&(variable, coefficient): &(usize, i64)| {
            let names = first_digit[variable]..first_digit[variable + 1];
            names
                .enumerate()
                .map(move |(power, name)| format!("{:+} x{name} ", (sign * coefficient) << power))
        };
        non_empty(terms).iter().flat_map(digits).collect::<String>()
    };
    let weight = |terms: &Terms| {
        let all_digits = |variable: usize| (1 << (first_digit[variable + 1] - first_digit[variable])) - 1;
        terms.iter().map(|&(variable, coefficient)| coefficient.abs() * all_digits(variable)).sum::<i64>()
    };
    let heaviest = model
        .rows
        .iter()
        .map(|row| weight(&row.terms) + row.bound.abs())
        .fold(weight(&model.objective), i64::max);
    let variables = first_digit[model.variables.len()] as usize - 1;
    // RoundingSat logs no proof without the last two fields. `intsize` is the bits of the heaviest row.
    writeln!(
        out,
        "* #variable= {variables} #constraint= {} #equal= {} intsize= {}",
        model.rows.len(),
        model.rows.iter().filter(|row| row.sense == Sense::Equal).count(),
        heaviest.max(1).ilog2() + 1
    )?;
    out.write_all(comments.as_bytes())?;
    if !model.objective.is_empty() {
        writeln!(out, "min: {};", sum(&model.objective, 1))?;
    }
    model.rows.iter().try_for_each(|row| match row.sense {
        Sense::Equal => writeln!(out, "{}= {} ;", sum(&row.terms, 1), row.bound),
        Sense::AtMost => writeln!(out, "{}>= {} ;", sum(&row.terms, -1), -row.bound),
    })?;
    Ok(variables)
}
