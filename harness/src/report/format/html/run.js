// Filters the results, and draws a result's diagram when it is first opened.
// Text goes in through textContent alone.

const MAX_SERVER_LANES = 5;
const OTHERS = "others";

const data = JSON.parse(document.getElementById("data").textContent);
const results = [...document.querySelectorAll(".result")];
const form = document.getElementById("filters");

function make(tag, className, text) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (text !== undefined) element.textContent = text;
  return element;
}

const words = results.map((result) =>
  [...result.querySelectorAll("summary > span, dl:not(.foot) dd, pre")]
    .map((part) => part.textContent)
    .join(" ")
    .toLowerCase(),
);

// A scenario can have several bases.
function matches({ dataset }, name, value) {
  return name === "basis" ? dataset.basis.split(" ").includes(value) : dataset[name] === value;
}

function filter() {
  const { text, ...choices } = Object.fromEntries(new FormData(form));
  const terms = text.toLowerCase().split(/\s+/);
  const wanted = Object.entries(choices).filter(([, value]) => value);
  results.forEach((result, index) => {
    result.hidden = !(
      wanted.every(([name, value]) => matches(result, name, value)) &&
      terms.every((term) => words[index].includes(term))
    );
  });
  const shown = results.filter((result) => !result.hidden).length;
  document.getElementById("shown").textContent = `Results shown: ${shown} of ${results.length}`;
}

function parse(row) {
  if (!Array.isArray(row)) return row;
  const [at, actor, text, from, to, marks] = row;
  const [proves, fault, routine, endsFailedStep] = [..."pfrd"].map((it) => marks.includes(it));
  return { at, actor, text, from, to, proves, fault, routine, endsFailedStep };
}

// Drops the routine events. Gaps that are then next to each other become one.
function mainEvents(rows) {
  const kept = [];
  for (const row of rows) {
    if (!row.cut) {
      if (!row.routine || row.proves || row.endsFailedStep) kept.push(row);
    } else if (kept.at(-1)?.cut) {
      kept.at(-1).cut += row.main;
    } else if (row.main) {
      kept.push({ cut: row.main });
    }
  }
  return kept;
}

// If there are too many servers, those with a fault or a proof keep a lane of their own.
function lanesOf(rows) {
  const serversIn = (some) =>
    some.flatMap((row) => [row.from, row.to]).filter((lane) => lane?.startsWith("server:"));
  const servers = [...new Set(serversIn(rows))];
  if (servers.length <= MAX_SERVER_LANES) return ["caller", "subject", ...servers];
  const marked = serversIn(rows.filter((row) => row.proves || row.fault));
  const chosen = [...new Set([...marked, ...servers])].slice(0, MAX_SERVER_LANES - 1);
  return ["caller", "subject", ...chosen, OTHERS];
}

// The grid has a column for the time, and then two for each lane, with its lifeline between.
// The caller's left one is narrow, since no arrow enters it.
function drawEvent(row, lanes) {
  const indexOf = (lane) => (lanes.includes(lane) ? lanes.indexOf(lane) : lanes.length - 1);
  const [from, to] = [indexOf(row.from), indexOf(row.to ?? row.from)];
  const shape = make("div", from === to ? "note" : from < to ? "arrow right" : "arrow left");
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  shape.style.gridColumn =
    from === to ? `${2 * from + 2} / span 2` : `${2 * first + 3} / ${2 * last + 3}`;
  shape.classList.toggle("first", last === 0);

  const label = make("span", "label");
  if (row.fault) label.append(make("strong", "mark", "fault"), " ");
  if (row.proves) label.append(make("strong", "mark", "proof"), " ");
  const actor = row.actor === "harness" ? "caller" : row.actor;
  label.append(make("span", "actor", actor), " ", row.text);
  shape.append(label);

  const item = make("li", "event");
  item.classList.toggle("fault", row.fault);
  item.classList.toggle("proof", row.proves);
  item.append(make("span", "at", `${(row.at / 1000).toFixed(3)} s`), shape);
  return item;
}

// The expectation stands after its last proof. If the trouble is that nothing happened, it stands
// where its step ended.
function drawExpectation(items, rows, result) {
  const expected = result.querySelector(".expected")?.textContent;
  if (expected === undefined) return;
  const heading = result.dataset.verdict === "fail" ? "Broken expectation" : "Undecided";
  const item = make("li", "broken");
  item.append(make("strong", "", `${heading}: `), expected);
  const stepEnd = rows.findIndex((row) => row.endsFailedStep);
  const places = [rows.findLastIndex((row) => row.proves), stepEnd];
  items.splice((places.find((place) => place >= 0) ?? rows.length) + 1, 0, item);
}

function drawDiagram(rows, result) {
  const lanes = lanesOf(rows);
  const titles = { caller: "caller", subject: data.role, [OTHERS]: "other servers" };
  const [head, lifelines] = [make("div", "lanes"), make("div", "lifelines")];
  lanes.forEach((lane, index) => {
    const title = make("span", "", titles[lane] ?? lane.slice("server:".length));
    const line = make("span");
    title.classList.toggle("subject", lane === "subject");
    title.style.gridColumn = line.style.gridColumn = 2 * index + 2;
    head.append(title);
    lifelines.append(line);
  });

  const items = rows.map((row) =>
    row.cut
      ? make("li", "gap", `${row.cut.toLocaleString("en")} more not shown`)
      : drawEvent(row, lanes),
  );
  drawExpectation(items, rows, result);
  const list = make("ol");
  list.append(...items);

  const diagram = make("div", "diagram");
  diagram.style.setProperty("--halves", 2 * lanes.length - 1);
  diagram.append(head, lifelines, list);
  // It may scroll sideways, so the keyboard must be able to reach it.
  const frame = make("div", "frame");
  Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "Sequence diagram" });
  frame.append(diagram);
  return frame;
}

function drawFigure(result, index) {
  const figure = result.querySelector(".figure");
  if (figure.hasChildNodes() || result.dataset.verdict === "unsupported") return;
  const evidence = data.results[index].evidence.map(parse);
  const history = data.results[index].history?.map(parse);
  const views = [
    ["Evidence", evidence],
    ["Main events", mainEvents(history ?? [])],
    ["All events", history ?? []],
  ].filter(([, rows]) => rows.length);

  const [buttons, canvas] = [make("div", "views"), make("div")];
  for (const [name, rows] of views) {
    const button = make("button", "", name);
    button.addEventListener("click", () => {
      for (const other of buttons.children) other.ariaPressed = other === button;
      canvas.replaceChildren(drawDiagram(rows, result));
    });
    buttons.append(button);
  }
  buttons.firstChild?.click();
  buttons.hidden = views.length < 2;
  figure.append(buttons, canvas);

  const cut = (history ?? []).reduce((sum, row) => sum + (row.cut ?? 0), 0);
  if (cut) {
    const count = cut.toLocaleString("en");
    const text = `This page leaves out ${count} of its events. --history --json keeps them all.`;
    figure.append(make("p", "quiet", text));
  } else if (!history) {
    const text = "The JSON report was written without --history, so it has only the evidence";
    figure.append(make("p", "quiet", `${text} of results that did not pass.`));
  }
}

function linkOf({ dataset }) {
  return `#${encodeURI([dataset.id, dataset.transport, dataset.revision].join(","))}`;
}

function openLinked() {
  const result = results.find((each) => linkOf(each) === location.hash);
  if (!result) return;
  Object.assign(result, { open: true, hidden: false });
  result.scrollIntoView();
}

results.forEach((result, index) => {
  result.addEventListener("toggle", () => {
    if (!result.open) return;
    drawFigure(result, index);
    history.replaceState(null, "", linkOf(result));
  });
});
form.addEventListener("input", filter);
// The fields are cleared only after the event.
form.addEventListener("reset", () => setTimeout(filter));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", openLinked);
// A link to the result that was opened last changes no address.
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => setTimeout(openLinked));
}
form.hidden = false;
filter();
openLinked();
