% The fewest obstacles for which a knight's expected return time is p/q.
% Run: minizinc --solver gecode returned-knight.mzn example.dzn

int: rows;
int: columns;
int: p;
int: q;

set of int: Square = 1..rows * columns;
function int: row_of(int: s) = (s - 1) div columns;
function int: column_of(int: s) = (s - 1) mod columns;
array[Square] of set of Square: moves =
  [{t | t in Square where abs((row_of(s) - row_of(t)) * (column_of(s) - column_of(t))) = 2} | s in Square];

% The squares that the knight reaches. Their other neighbours are the obstacles.
array[Square] of var bool: inside;
array[Square] of var bool: obstacle = [not inside[s] /\ exists(t in moves[s])(inside[t]) | s in Square];
var Square: start;
constraint inside[start];

array[Square] of var int: degree = [sum(t in moves[s])(inside[t]) | s in Square];
var int: edges = sum(s in Square, t in moves[s] where s < t)(inside[s] /\ inside[t]);
constraint degree[start] > 0 /\ 2 * edges * q = p * degree[start];

% Connectivity: layer k holds the inside squares that are at most k moves from the start.
int: last = card(Square) - 1;
array[0..last, Square] of var bool: within;
constraint forall(s in Square)(within[0, s] = (s = start) /\ within[last, s] = inside[s]);
constraint forall(k in 1..last, s in Square)(
  within[k, s] = (inside[s] /\ exists(t in moves[s] union {s})(within[k - 1, t])));

solve :: bool_search(inside, input_order, indomain_max) minimize sum(obstacle);

output [
  if fix(start) = s then "N" elseif fix(obstacle[s]) then "#" else "." endif
  ++ if column_of(s) = columns - 1 then "\n" else "" endif
  | s in Square];
