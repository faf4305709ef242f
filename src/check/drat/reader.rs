//! The two encodings of a DRAT proof.

use std::io::{BufRead, BufReader, Bytes, Read};

use crate::base::Result;

pub(super) struct Steps<R> {
    bytes: Bytes<BufReader<R>>,
    binary: bool,
    most_variable: usize,
}

impl<R: Read> Steps<R> {
    pub fn new(proof: R, most_variable: usize) -> Result<Self, String> {
        let mut reader = BufReader::with_capacity(1 << 16, proof);
        let head = reader.fill_buf().map_err(|error| error.to_string())?;
        // Text never holds a zero byte, and never starts with `a`.
        let binary = head.first() == Some(&b'a') || head.contains(&0);
        Ok(Self { bytes: reader.bytes(), binary, most_variable })
    }

    fn byte(&mut self) -> Result<Option<u8>, String> {
        self.bytes.next().transpose().map_err(|error| error.to_string())
    }

    /// Reads one step into `clause`, and says whether it is a deletion. `None` at the end.
    pub fn next(&mut self, clause: &mut Vec<i32>) -> Result<Option<bool>, String> {
        clause.clear();
        let mut deletes = false;
        if self.binary {
            match self.byte()? {
                Some(mark @ (b'a' | b'd')) => deletes = mark == b'd',
                Some(_) => return Err("a step starts with neither a nor d".to_owned()),
                None => return Ok(None),
            }
        }
        loop {
            match if self.binary { self.binary_literal()? } else { self.text_literal(&mut deletes)? } {
                Some(0) => return Ok(Some(deletes)),
                Some(literal)
                    if literal.unsigned_abs() <= self.most_variable as u64
                        && clause.len() <= self.most_variable =>
                {
                    clause.push(literal as i32)
                }
                Some(_) => return Err("a variable or a clause is too large".to_owned()),
                None => return Ok(None),
            }
        }
    }

    /// Seven bits a byte, the lowest first; the lowest bit of all is the sign.
    fn binary_literal(&mut self) -> Result<Option<i64>, String> {
        let mut code = 0;
        for shift in (0..35).step_by(7) {
            let Some(byte) = self.byte()? else { return Ok(None) };
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 && code != 1 {
                return Ok(Some(if code % 2 == 0 { code / 2 } else { -(code / 2) }));
            }
        }
        Err("a literal is malformed".to_owned())
    }

    fn text_literal(&mut self, deletes: &mut bool) -> Result<Option<i64>, String> {
        let (mut sign, mut value) = (1, None::<i64>);
        while let Some(byte) = self.byte()? {
            match (byte, value) {
                (b'0'..=b'9', _) => {
                    value = Some(value.unwrap_or(0).saturating_mul(10).saturating_add(i64::from(byte - b'0')))
                }
                (b'-', None) => sign = -1,
                (b'd', None) => *deletes = true,
                (b'c', None) => while self.byte()?.is_some_and(|byte| byte != b'\n') {},
                (_, None) if byte.is_ascii_whitespace() => {}
                (_, Some(_)) if byte.is_ascii_whitespace() => break,
                _ => return Err(format!("unexpected character {:?}", char::from(byte))),
            }
        }
        Ok(value.map(|value| sign * value))
    }
}
