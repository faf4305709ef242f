// The playground. Every control only changes the address, and `render` makes the page show that.
import { Address } from "../shared/address.js";
import { byId, element, sentence, write } from "../shared/dom.js";
import { fenOf, textOf } from "../shared/rows.js";
import { Survey } from "../shared/survey.js";
import { Viewer, copy } from "../shared/viewer.js";
import { Answerer, drawn, targetOf } from "./answer.js";
import { Background } from "./background.js";
import { drawBoard, drawPiece, drawRecord, load, readBoard } from "./library.js";
import { questionOf, rulesOf, showQuestion, watchQuestion } from "./question.js";
import { TABLES, callFor, listTables, tableFor } from "./tables.js";
import { WalkPanel } from "./walk.js";

/** @import { Row } from "../shared/rows.js" */
/** @import { Answer } from "./answer.js" */

const OPENING = "9/4";
const VIEWS = ["find", "draw", "walk", "tables"];
/** More lines than this hide the board, unless they are asked for. */
const MOST_LINES_UNASKED = 60;
/** What belongs to one search and its board, and to a drawn board. */
const NO_SEARCH = { found: "", moves: "" };
const NO_DRAWING = { ...NO_SEARCH, board: "", add: "" };

const module = await load().catch((error) => {
  write("loading", `The solver could not be loaded; it needs a browser with WebAssembly and SIMD. ${sentence(error)}`);
  throw error;
});
const search = byId("search", HTMLInputElement);
const address = new Address(render);
const viewer = new Viewer(edit, pick);
const survey = new Survey(address, (target, changes) => address.go({ target, ...fromTable(), ...changes }));
const answerer = new Answerer(address, module, render);
const walk = new WalkPanel(address, viewer.board);
/** @type {Background<Row[]>} */
const tables = new Background(module, render);
/** @type {Answer} */
let shown = { heading: "" };
/** The best board of this search so far fills the meter. */
let meterScale = 0;

function currentView() {
  return VIEWS.find((view) => view === address.get("view")) ?? VIEWS[0];
}

/** A drawn board is kept for a new target where that is what it should reach. */
function forNewTarget() {
  return { draw: NO_SEARCH, tables: fromTable() }[currentView()] ?? NO_DRAWING;
}

/** Looking at a table leaves the visitor's own question alone, until something is picked or typed there. */
function currentTable() {
  return TABLES.find(({ name }) => name === address.get("table")) ?? tableFor(questionOf(address));
}

function fromTable(table = currentTable().name) {
  return { ...NO_DRAWING, size: "", minimize: "", symmetry: "", piece: "", shape: "", table, source: "table", page: "" };
}

/** @param {string} target */
function pick(target) {
  address.go({ target, ...forNewTarget() });
}

/**
 * @param {string} fen
 * @param {boolean} isDone
 */
function edit(fen, isDone) {
  write("paste-fault", "");
  if (isDone) return address.go({ ...NO_DRAWING, board: fen });
  // A search would put its own board back under the pointer.
  if (shown.phase === "searching") address.go({ ...NO_DRAWING, board: fen });
  else showAnswer(drawn(fen, rulesOf(questionOf(address)), targetOf(search.value).target));
}

/** @param {Answer} answer */
function showAnswer(answer) {
  const [{ scene, phase, bound }, lines] = [(shown = answer), address.get("lines")];
  const hasLines = scene?.shape === "plane" && (lines ? lines === "on" : scene.evaluation.edges <= MOST_LINES_UNASKED);
  viewer.show({ ...answer, scene: scene && { ...scene, hasLines } });
  Object.assign(byId("has-lines"), { checked: hasLines, disabled: scene?.shape !== "plane" });
  for (const id of ["save-svg", "save-text"]) byId(id, HTMLButtonElement).disabled = !scene;
  byId("reset", HTMLButtonElement).disabled = !address.get("board");
  byId("stop", HTMLButtonElement).disabled = phase !== "searching" && phase !== "stopped";
  write("stop", phase === "stopped" ? "Go on" : "Stop");
  meterScale = bound?.value ? Math.max(meterScale, bound.value) : 0;
  byId("meter").className = meterScale ? "open" : "";
  byId("meter-board").style.width = `${(100 * (bound?.value ?? 0)) / (meterScale || 1)}%`;
  byId("meter-bound").style.width = `${(100 * (bound?.lower_bound ?? 0)) / (meterScale || 1)}%`;
}

/** @param {string} view */
function showTabs(view) {
  if (document.body.className === view) return;
  document.body.className = view;
  for (const each of VIEWS) {
    Object.assign(byId(`${each}-tab`), { ariaSelected: `${each === view}`, tabIndex: each === view ? 0 : -1 });
    byId(each).hidden = each !== view;
  }
  // While the piece is away from its start, a drag on it would draw.
  byId("board").inert = view === "walk";
  // The piece and the shape hold for a drawn board too.
  const place = view === "draw" ? byId("draw-rules") : byId("find-rules");
  if (byId("rules").parentElement !== place) place.append(byId("rules"));
}

/** The table's rows, or null while they load. */
function tableRows() {
  const { outcome, fault } = tables.follow(callFor(currentTable()));
  byId("table-name", HTMLSelectElement).value = currentTable().name;
  byId("survey").hidden = !outcome;
  const waiting = fault ? `The table could not be loaded. ${sentence(fault)} Reload the page to try again.` : "Loading…";
  write("table-news", outcome ? "Each board has been evaluated again here. The bounds are the published ones." : waiting);
  return fault ? [] : (outcome ?? null);
}

function render() {
  const [view, question, typed] = [currentView(), questionOf(address), address.typed("target", search, OPENING)];
  const isFromTable = Boolean(address.get("source")) && address.get("table") === currentTable().name;
  if (view !== "tables" && !isFromTable) tables.rest();
  const table = view === "tables" || isFromTable ? tableRows() : [];
  const rows = isFromTable ? table : [];
  const answer = answerer.answer(typed, rows);
  showTabs(view);
  showQuestion(question);
  if (answer.phase !== "waiting" || !rows) showAnswer(answer);
  byId("viewer").ariaBusy = `${answer.phase === "waiting"}`;
  const { target } = targetOf(typed);
  write("add", `Add the fewest obstacles${target && target.length < 12 ? ` for ${target}` : ""}`);
  byId("add", HTMLButtonElement).disabled = !target || !(shown.scene || address.get("board"));
  if (address.get("add")) byId("may-move", HTMLInputElement).checked = address.get("add") === "anywhere";
  if (answer.phase !== "waiting") walk.show(view === "walk" ? shown.scene : undefined, rulesOf(question));
  if (view === "tables" && table) survey.show(table, answer.row);
}

/** @param {string} view */
function open(view) {
  walk.pause();
  address.go({ view: view === VIEWS[0] ? "" : view });
}

/**
 * @param {string} ending
 * @param {string} type
 * @param {(scene: import("../shared/board.js").Scene) => string} content
 */
function save(ending, type, content) {
  if (!shown.scene) return;
  const href = URL.createObjectURL(new Blob([content(shown.scene)], { type }));
  Object.assign(element("a"), { href, download: `board-${shown.scene.evaluation.value.replace("/", "-")}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function addObstacles() {
  const board = address.get("board") || (shown.scene?.fen ?? "");
  address.go({ ...NO_SEARCH, board, add: byId("may-move", HTMLInputElement).checked ? "anywhere" : "here" });
}

search.oninput = () => address.type("target", search, forNewTarget());
byId("stop").onclick = () => (shown.phase === "stopped" ? answerer.resume() : answerer.stop());
byId("reset").onclick = () => address.go(NO_DRAWING);
byId("has-lines").onchange = () => address.go({ lines: byId("has-lines", HTMLInputElement).checked ? "on" : "off" });
byId("link").onclick = () => {
  walk.pause();
  return copy(location.href);
};
byId("save-text").onclick = () => save("txt", "text/plain", ({ fen }) => `${textOf(fen)}\n`);
byId("save-svg").onclick = () =>
  save("svg", "image/svg+xml", ({ fen }) => {
    const [{ piece, shape }, moves] = [rulesOf(questionOf(address)), byId("has-lines", HTMLInputElement).checked];
    return shown.record ? drawRecord(shown.record, moves) : drawBoard(fen, piece, shape, moves);
  });
for (const [index, view] of VIEWS.entries()) {
  byId(`${view}-tab`).onclick = () => open(view);
  byId(`${view}-tab`).onkeydown = ({ key, altKey }) => {
    const step = { ArrowLeft: VIEWS.length - 1, ArrowRight: 1 }[key];
    if (step && !altKey) byId(`${VIEWS[(index + step) % VIEWS.length]}-tab`).focus();
  };
}
watchQuestion((changes) => {
  const kept = currentView() === "draw" ? { board: address.get("board") || (shown.scene?.fen ?? ""), add: address.get("add") } : {};
  // The objective follows the size, unless one was chosen.
  const { minimize, ...question } = questionOf(address);
  address.adjust(Object.keys(changes)[0], {
    ...NO_DRAWING,
    source: "",
    ...question,
    ...(address.get("source") ? { minimize } : {}),
    ...kept,
    ...changes,
  });
}, render);
byId("add").onclick = addObstacles;
byId("may-move").onchange = () => address.get("add") && addObstacles();
byId("blank").onsubmit = (event) => {
  event.preventDefault();
  const [rows, columns] = ["blank-rows", "blank-columns"].map((id) => byId(id, HTMLInputElement).valueAsNumber);
  const marks = Array.from({ length: rows * columns }, (_, square) =>
    square === Math.floor(rows / 2) * columns + Math.floor((columns - 1) / 2) ? "N" : ".",
  );
  edit(fenOf({ rows, columns, marks }), true);
};
byId("pasted").oninput = () => {
  const text = byId("pasted", HTMLTextAreaElement).value;
  try {
    write("paste-fault", "");
    if (text.trim()) edit(readBoard(text), true);
  } catch (error) {
    write("paste-fault", sentence(error).replace("say which", "write # or . in its place"));
  }
};
listTables(byId("table-name", HTMLSelectElement));
byId("table-name").onchange = () => address.go({ ...fromTable(byId("table-name", HTMLSelectElement).value), range: "" });
byId("examples").onclick = () => byId("ask").scrollIntoView({ block: "nearest" });

byId("icon", HTMLLinkElement).href = `data:image/svg+xml,${encodeURIComponent(drawPiece("knight"))}`;
byId("tools").append(byId("saving"));
byId("saving").hidden = search.disabled = byId("panels").inert = false;
render();
