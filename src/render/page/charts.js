// The map of values and the plot of the optimum.
const COLOURS = { proven: "#1f5fa8", achievable: "#1f5fa8", impossible: "#b3122a", unproven: "#a85400", undecided: "#a85400" };

function roundTicks(most, count) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / count, 1)));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((size) => size * count >= most);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

// `levels` pairs each label on the left with its height from 0 to 1; `heightOf` places a record.
function drawChart(canvas, shown, levels, heightOf, drawMark, selected, onPick) {
  const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const isLog = byId("log").checked;
  const warp = (value) => (isLog ? Math.log(Math.max(value, 1)) : value);
  const [least, most] = [records[0]?.number ?? 0, records.at(-1)?.number ?? 1];
  const x = (value) => 48 + ((width - 66) * (warp(value) - warp(least))) / (warp(most) - warp(least) || 1);
  const y = (level) => height - 44 - level * (height - 56);
  const label = (text, left, top, textAlign) => Object.assign(pen, { fillStyle: "#57606a", font: "12px system-ui", textAlign }).fillText(text, left, top);
  for (const [text, level] of levels) {
    label(text, 36, y(level) + 4, "right");
    Object.assign(pen, { fillStyle: "#e4e8ec" }).fillRect(42, y(level), width - 54, 1);
  }
  const powers = Array.from({ length: 54 }, (_, index) => [1, 2, 5][index % 3] * 10 ** Math.floor(index / 3));
  let free = 0;
  for (const tick of (isLog ? powers : roundTicks(most, 8)).filter((value) => value >= least && value <= most)) {
    if (x(tick) < free) continue;
    label(tick, x(tick), height - 20, "center");
    free = x(tick) + 10 * `${tick}`.length + 8;
  }
  label("expected return time", width / 2, height - 4, "center");
  // Rare kinds go on top, so that a lone gap shows among thousands of values.
  const isCommon = (record) => COLOURS[record.kind] === COLOURS.proven;
  for (const record of [...shown.filter(isCommon), ...shown.filter((other) => !isCommon(other))]) {
    pen.strokeStyle = pen.fillStyle = COLOURS[record.kind];
    pen.beginPath();
    drawMark(pen, record, x(record.number), y(heightOf(record)), y);
    pen.stroke();
  }
  if (shown.includes(selected)) {
    Object.assign(pen, { strokeStyle: "#000", lineWidth: 2 }).strokeRect(x(selected.number) - 7, y(heightOf(selected)) - 7, 14, 14);
  }
  canvas.marks = shown.map((record) => ({ record, x: x(record.number), y: y(heightOf(record)) }));
  canvas.onclick = (event) => shown.length && onPick(markAt(canvas, event).record);
  canvas.onmousemove = (event) => shown.length && showLabel(canvas, markAt(canvas, event));
  canvas.onmouseleave = () => (byId("label").hidden = true);
}

// Of the marks under the pointer, those of the rarest colour win, so that a lone gap can be hit in a crowd.
function markAt(canvas, { clientX, clientY }) {
  const REACH = 6;
  const { left, top } = canvas.getBoundingClientRect();
  const distance = ({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY);
  const under = canvas.marks.filter((mark) => distance(mark) <= REACH);
  const crowds = Object.values(COLOURS).map((colour) => under.filter(({ record }) => COLOURS[record.kind] === colour));
  const fewest = Math.min(...crowds.map((crowd) => crowd.length || Infinity));
  const candidates = under.length ? crowds.filter((crowd) => crowd.length === fewest).flat() : canvas.marks;
  return candidates.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best));
}

function showLabel(canvas, { record, x, y }) {
  const [label, { left, top, width }] = [byId("label"), canvas.getBoundingClientRect()];
  Object.assign(label, { textContent: describe(record), hidden: false });
  label.style.left = `${scrollX + left + Math.max(0, Math.min(x - label.offsetWidth / 2, width - label.offsetWidth))}px`;
  label.style.top = `${scrollY + top + y - label.offsetHeight - 10}px`;
}

function drawMap(selected, onPick) {
  const MOST_ROWS = 9;
  const denominators = [...new Set(records.map((record) => record.denominator))].sort((a, b) => a - b);
  const rows = denominators.slice(0, MOST_ROWS);
  const level = (row) => 1 - (row + 0.5) / rows.length;
  const levels = rows.map((q, row) => [`/${q}${row === MOST_ROWS - 1 && denominators.length > MOST_ROWS ? "+" : ""}`, level(row)]);
  const heightOf = (record) => level(rows.includes(record.denominator) ? rows.indexOf(record.denominator) : rows.length - 1);
  const drawMark = (pen, record, x, y) => {
    if (record.fen) pen.strokeStyle = COLOURS.achievable;
    if (record.kind === "undecided") return pen.arc(x, y, 4, 0, 7);
    for (const lean of record.kind === "impossible" ? [-4, 4] : [0]) {
      pen.moveTo(x - lean, y - 5);
      pen.lineTo(x + lean, y + 5);
    }
  };
  drawChart(byId("map"), records, levels, heightOf, drawMark, selected, onPick);
}

function drawPlot(selected, onPick) {
  const shown = records.filter((record) => record.fen && record.objectives.length);
  const ticks = roundTicks(shown.reduce((most, record) => Math.max(most, record.objectives[0].value), 1), 5);
  const level = (value) => value / ticks.at(-1);
  const drawMark = (pen, { objectives: [{ value, lower_bound }] }, x, y, yOf) => {
    pen.arc(x, y, value === lower_bound ? 1.2 : 3, 0, 7);
    if (value === lower_bound) return pen.fill();
    pen.moveTo(x, y + 3);
    pen.lineTo(x, yOf(level(lower_bound)));
  };
  drawChart(byId("plot"), shown, ticks.map((tick) => [tick, level(tick)]), (record) => level(record.objectives[0].value), drawMark, selected, onPick);
}
