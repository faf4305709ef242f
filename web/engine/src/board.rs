//! One board: its value, its moves and its pictures.

use returned_knight::{Answer, Board, BoardText, Picture, Rules, Size, Square, Walk, evaluate};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::Result;

pub fn rules(piece: &str, shape: &str) -> Result<Rules> {
    match shape {
        "plane" | "torus" => Ok(Rules::new(piece.parse()?, shape == "torus")),
        "cylinder" => Ok(Rules::on_cylinder(piece.parse()?)),
        _ => Err(JsError::new("a board is a plane, a cylinder or a torus")),
    }
}

pub fn check_room(size: Size) -> Result<()> {
    let refusal =
        || JsError::new(&format!("{size} is too large for this page; the command takes such boards"));
    Picture::has_room([size]).then_some(()).ok_or_else(refusal)
}

/// Counted row by row.
pub fn index(square: Square, size: Size) -> Result<usize> {
    let (row, column) = square.coordinates(size)?;
    Ok(row * size.columns() + column)
}

/// A board in any form that the command reads, as FEN.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str) -> Result<String> {
    let board = BoardText::parse(text, None)?.board.ok_or_else(|| JsError::new("there is no board in it"))?;
    check_room(board.size()).map(|()| board.fen())
}

/// The value of a board, and the moves that its piece can reach.
#[wasm_bindgen(js_name = evaluate)]
pub fn evaluate_board(fen: &str, piece: &str, shape: &str) -> Result<String> {
    let (board, rules): (Board, _) = (fen.parse()?, rules(piece, shape)?);
    let (size, moves) = (board.size(), Walk::new(board.clone(), &rules, 0)?.moves());
    let ends = |[from, to]: [Square; 2]| Ok([index(from, size)?, index(to, size)?]);
    let (moves, found) = (moves.into_iter().map(ends).collect::<Result<Vec<_>>>()?, evaluate(board, &rules));
    let (value, degree, edges) = (found.return_time(), found.start_degree(), found.edges());
    Ok(json!({"value": value, "degree": degree, "edges": edges, "moves": moves}).to_string())
}

/// The piece alone, as SVG.
#[wasm_bindgen(js_name = drawPiece)]
pub fn draw_piece(piece: &str) -> Result<String> {
    Ok(Picture::new(&rules(piece, "plane")?).piece())
}

/// A board as the command draws it.
#[wasm_bindgen(js_name = drawBoard)]
pub fn draw_board(fen: &str, piece: &str, shape: &str, moves: bool) -> Result<String> {
    let rules = rules(piece, shape)?;
    Ok(Picture::new(&rules).moves(moves).board(&evaluate(fen.parse()?, &rules))?)
}

/// The board of a JSON record, with its added obstacles told from the given ones.
#[wasm_bindgen(js_name = drawRecord)]
pub fn draw_record(record: &str, moves: bool) -> Result<String> {
    let answer: Answer = record.parse()?;
    Ok(Picture::new(answer.rules()).moves(moves).answer(&answer)?)
}
