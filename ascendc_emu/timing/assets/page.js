"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [MOVE, COMPUTE, SET, WAIT] = [0, 1, 2, 3];
const [ROW, LABELS, AXIS, MOST_ARROWS] = [20, 110, 22, 300];
const COLOURS = {MTE1: "#8a63c9", MTE2: "#2f74c9", MTE3: "#1b8f8a", FIX: "#b8568f", M: "#cf5340", V: "#3f9142"};
const works = data.works.map(([name, kind, amount, file, line, detail]) => ({name, kind, amount, file, line, detail}));
const files = new Map(data.files.map(([file, name, lines]) => [file, {name, lines}]));
const canvas = byId("timeline"), scroller = byId("scroller");
const whole = Math.max(data.elapsed, 1);
const view = {from: 0, span: whole, file: null, line: 0};
let starts, durations, taskWorks, causes, count = 0;
const lanes = data.lanes.map(([core, pipe, size]) => {
  pipe = pipe.replace("PIPE-", "");
  return {name: `${core} ${pipe}`.trim(), core, colour: COLOURS[pipe] || "#a87412", first: count, stop: count += size};
});

const micros = (cycles) => `${+(cycles / data.clock).toFixed(3)} µs`;
const place = (file, line) => files.has(file) ? `${files.get(file).name.split(/[\\/]/).pop()}:${line}` : "";

function append(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function fillTables() {
  const addMeter = (table, label, share, text) => {
    const row = byId(table).insertRow();
    append(row, "td", label);
    append(row.insertCell(), "meter").value = share;
    append(row, "td", text);
  };
  for (const [pipe, share] of data.shares) addMeter("shares", pipe, share, `${Math.round(share * 100)}%`);
  for (const [kind, peak, size] of data.memories) addMeter("memories", kind, peak / size, `${peak} of ${size} B`);
  for (const table of ["lines", "waits"]) {
    for (const [file, line, what, pipe, time] of data[table]) {
      const row = byId(table).insertRow();
      for (const text of [`${time.toFixed(3)} µs`, what, pipe, place(file, line)]) append(row, "td", text);
      row.tabIndex = 0;
      row.onclick = () => choose(file, line, true);
      row.onkeydown = (event) => event.key === "Enter" && row.click();
    }
  }
  for (const table of document.querySelectorAll("table")) table.parentNode.hidden = !table.rows.length;
}

function showFile(file) {
  byId("files").value = view.file = file;
  byId("source").replaceChildren();
  const timed = new Set(works.filter((work) => work.file === file).map((work) => work.line));
  files.get(file).lines.forEach((text, at) => {
    const row = append(byId("source"), "div", text);
    row.dataset.line = at + 1;
    row.classList.toggle("timed", timed.has(at + 1));
    row.onclick = () => choose(file, view.line === at + 1 ? 0 : at + 1, false);
  });
}

function reveal(line) {
  const source = byId("source"), row = source.children[line - 1];
  if (row) source.scrollTop = row.offsetTop - source.offsetTop - source.clientHeight / 2;
}

function choose(file, line, scrolls) {
  if (!files.has(file)) return;
  if (file !== view.file) showFile(file);
  view.line = line;
  document.querySelector(".chosen")?.classList.remove("chosen");
  byId("source").children[line - 1]?.classList.add("chosen");
  if (scrolls) reveal(line);
  draw();
}

/** The first task of a lane, from `low` on, that ends after `time`. */
function search(lane, time, low = lane.first) {
  let high = lane.stop;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (starts[middle] + durations[middle] > time) high = middle; else low = middle + 1;
  }
  return low;
}

const scale = () => (scroller.clientWidth - LABELS) / view.span;
const xOf = (time) => LABELS + (time - view.from) * scale();
const timeOf = (x) => view.from + (x - LABELS) / scale();
const yOf = (row) => AXIS + row * ROW - scroller.scrollTop;

/** Each column of pixels shows the task at its middle, so the work follows the width and not the number of tasks. */
function drawLane(pen, lane, y, width, arrows) {
  const pixels = scale();
  let task = lane.first;
  for (let x = LABELS; x < width;) {
    // Columns are sampled a little unevenly, or a loop whose period is near a pixel would show as false bands.
    const time = view.from + (x - LABELS + (x * 0.618) % 1) / pixels;
    task = search(lane, time, task);
    if (task === lane.stop) break;
    if (starts[task] > time) { x += 1; continue; }
    const work = works[taskWorks[task]];
    const right = Math.min(LABELS + (starts[task] + durations[task] - view.from) * pixels, width);
    const length = Math.max(Math.floor(right) - x, 1);
    pen.globalAlpha = view.line && !(work.line === view.line && work.file === view.file) ? 0.25 : 1;
    pen.fillStyle = work.kind === WAIT ? "#dde2e9" : work.kind === SET ? "#1c2430" : lane.colour;
    pen.fillRect(x, y + 2, length > 4 ? length - 1 : length, ROW - 4);
    if (length > 30 && pen.measureText(work.name).width < length - 6) {
      pen.fillStyle = work.kind === WAIT ? "#566273" : "#fff";
      pen.fillText(work.name, x + 3, y + ROW / 2);
    }
    if (causes[task] && length > 8 && right < width) arrows.push([task + causes[task], right, y + ROW / 2]);
    x += length;
  }
  pen.globalAlpha = 1;
}

function drawArrow(pen, [cause, x, y]) {
  const row = lanes.findIndex((lane) => cause < lane.stop);
  const fromX = xOf(starts[cause]), fromY = yOf(row) + ROW / 2, angle = Math.atan2(y - fromY, x - fromX);
  if (fromX < LABELS) return;
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  for (const turn of [-0.5, 0.5]) {
    pen.lineTo(x, y);
    pen.lineTo(x - 6 * Math.cos(angle + turn), y - 6 * Math.sin(angle + turn));
  }
  pen.stroke();
}

function drawAxis(pen, width) {
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, AXIS);
  pen.fillStyle = "#566273";
  const least = 90 / scale() / data.clock, power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= least) * power * data.clock;
  for (let tick = Math.ceil(view.from / step); tick * step < view.from + view.span; tick++) {
    pen.fillRect(xOf(tick * step), 4, 1, AXIS - 4);
    pen.fillText(micros(tick * step), xOf(tick * step) + 4, AXIS / 2);
  }
}

function draw() {
  const width = scroller.clientWidth, height = scroller.clientHeight, pen = canvas.getContext("2d");
  if (!starts || width <= LABELS) return;
  Object.assign(canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
  Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`});
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {font: "11px system-ui, sans-serif", textBaseline: "middle", strokeStyle: "#1c2430"});
  const arrows = [];
  lanes.forEach((lane, row) => {
    const y = yOf(row);
    if (y < 0 || y > height) return;
    pen.fillStyle = "#aab3c0";
    if (lane.core !== lanes[row - 1]?.core) pen.fillRect(0, y, width, 1);
    pen.fillStyle = "#1c2430";
    pen.fillText(lane.name, 0, y + ROW / 2, LABELS - 6);
    drawLane(pen, lane, y, width, arrows);
  });
  if (arrows.length <= MOST_ARROWS) arrows.forEach((arrow) => drawArrow(pen, arrow));
  drawAxis(pen, width);
  canvas.dataset.span = view.span;
}

function moveTo(from, span) {
  view.span = span;
  view.from = Math.max(0, Math.min(from, whole - span));
  draw();
}

function zoom(factor, centre = view.from + view.span / 2) {
  const span = Math.min(Math.max(view.span * factor, 20), whole);
  moveTo(centre - (centre - view.from) * span / view.span, span);
}

function pick(event) {
  const lane = lanes[Math.floor((event.offsetY + scroller.scrollTop - AXIS) / ROW)], time = timeOf(event.offsetX);
  const task = lane && event.offsetX >= LABELS && event.offsetY >= AXIS ? search(lane, time) : -1;
  if (task < 0 || task === lane.stop || starts[task] > time + 1 / scale()) return choose(view.file, 0, false);
  const work = works[taskWorks[task]];
  const amount = {[MOVE]: `${work.amount} bytes`, [COMPUTE]: `${work.amount} operations`}[work.kind];
  const facts = [`${work.name} on ${lane.name}`, `${durations[task]} cycles from ${micros(starts[task])}`];
  byId("detail").textContent = [...facts, amount, work.detail, place(work.file, work.line)].filter(Boolean).join(", ");
  choose(work.file, work.line, true);
}

function listen() {
  let drag = null;
  canvas.onpointerdown = (event) => { drag = {x: event.clientX, from: view.from}; };
  addEventListener("pointermove", (event) => {
    if (drag && event.buttons) moveTo(drag.from - (event.clientX - drag.x) / scale(), view.span); else drag = null;
  });
  canvas.onclick = (event) => { if (!drag || Math.abs(event.clientX - drag.x) < 4) pick(event); };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(Math.max(-50, Math.min(event.deltaY, 50)) / 100), timeOf(event.offsetX));
  };
  byId("zoom-in").onclick = () => zoom(1 / 4);
  byId("zoom-out").onclick = () => zoom(4);
  byId("whole").onclick = () => moveTo(0, whole);
  byId("files").onchange = () => choose(byId("files").value, 0, false);
  scroller.onscroll = draw;
  new ResizeObserver(draw).observe(scroller);
}

async function loadTasks() {
  const text = atob(data.tasks), packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer();
  [starts, durations] = [0, 8].map((at) => new Float64Array(bytes, at * count, count));
  [taskWorks, causes] = [16, 20].map((at) => new Int32Array(bytes, at * count, count));
  for (let task = 1; task < count; task++) starts[task] += starts[task - 1];
}

document.title = byId("title").textContent = `Timing estimate: ${data.title}`;
byId("headline").textContent = `${data.headline}. This comes from a model, not from a device.`;
byId("notes").textContent = data.notes.join("; ");
byId("extent").style.height = `${AXIS + lanes.length * ROW}px`;
byId("extent").style.minHeight = "100%";
fillTables();
for (const [file, {name}] of files) append(byId("files"), "option", name).value = file;
const costliest = data.lines.find(([file]) => files.has(file));
if (files.size) showFile(costliest ? costliest[0] : data.files[0][0]);
if (costliest) reveal(costliest[1]);
const ready = loadTasks().then(() => {
  listen();
  draw();
  document.body.dataset.tasks = count;
});
