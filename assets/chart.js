// Draws one chart and updates it in place. Streamlit's own element rebuilds a chart on every
// change, which flickers and is too slow for tuning k.

const SLIDE = { width: 1280, height: 720, scale: 1.5, format: "png" };
const REAL_POINTS = { maxdisplayed: 0, size: 5, opacity: 0.85 };
const FONT = '"Source Sans", "Source Sans Pro", "Segoe UI", Helvetica, Arial, sans-serif';

function loadPlotly() {
  window.logkinPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "logkin-plotly.js" });
    script.onload = () => resolve(window.Plotly);
    script.onerror = reject;
    document.head.append(script);
  });
  return window.logkinPlotly;
}

// A new chart takes long to draw, so each gets a frame of its own and the first shows early.
function nextTurn() {
  const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const turn = (window.logkinTurn ?? Promise.resolve()).then(loadPlotly);
  window.logkinTurn = turn.then(painted);
  return turn;
}

function save(url, name) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

async function saveImage({ figure, name, safeTitle }) {
  const { data, layout } = JSON.parse(figure);
  // A crowded map draws its points as shapes that fit the page. An image has time for real ones.
  for (const trace of data) if (trace.marker?.maxdisplayed) Object.assign(trace.marker, REAL_POINTS);
  const slide = {
    ...layout,
    shapes: layout.shapes?.filter((shape) => !shape.legendgroup),
    title: { text: safeTitle, x: 0.02 },
    // An image cannot use the page's web font, in which its labels would be measured.
    font: { family: "Helvetica, Arial, sans-serif", size: 18, color: "#1d2730" },
    paper_bgcolor: "white",
    margin: { l: 40, r: 40, t: 100, b: 40 },
  };
  save(await (await loadPlotly()).toImage({ data, layout: slide }, SLIDE), `${name}.png`);
}

function saveNumbers({ csv, name }) {
  const url = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  save(url, `${name}.csv`);
  setTimeout(() => URL.revokeObjectURL(url));
}

function build(parent) {
  const card = parent.appendChild(document.createElement("figure"));
  card.className = "lk-chart";
  card.style.margin = 0;
  card.innerHTML = `<header><strong></strong>
    <button title="Save as an image for a slide">PNG</button>
    <button title="Save the numbers">CSV</button></header><p class="lk-quiet"></p><div></div>`;
  const [image, numbers] = card.querySelectorAll("button");
  image.onclick = () => saveImage(card.chart);
  numbers.onclick = () => {
    card.awaitsNumbers = true;
    card.send("save", true);
  };
  return card;
}

function listen(card, plot, Plotly) {
  const values = (event) => event.points.map((p) => p.customdata).filter((v) => v !== undefined);
  const pick = (event) => {
    if (card.chart.pickable && event?.points && values(event).length) card.send("pick", values(event));
  };
  plot.on("plotly_click", pick);
  plot.on("plotly_selected", pick);
  plot.on("plotly_treemapclick", (event) => {
    pick(event);
    return false; // Plotly would zoom in on the tile.
  });
  plot.on("plotly_hover", () => card.classList.toggle("lk-pointing", card.chart.pickable));
  plot.on("plotly_unhover", () => card.classList.remove("lk-pointing"));
  const observer = new ResizeObserver(() => {
    if (!plot.isConnected) {
      observer.disconnect();
      Plotly.purge(plot);
    } else if (plot.clientWidth && plot.clientWidth !== plot.layout.width) {
      Plotly.relayout(plot, { width: plot.clientWidth });
    }
  });
  observer.observe(plot);
}

export default function ({ data: chart, parentElement, setTriggerValue }) {
  if (!chart) return void setTimeout(loadPlotly, 300);
  const card = parentElement.querySelector(".lk-chart") ?? build(parentElement);
  const plot = card.lastElementChild;
  Object.assign(card, { chart, send: setTriggerValue });
  if (card.awaitsNumbers && chart.csv) {
    card.awaitsNumbers = false;
    saveNumbers(chart);
  }
  card.querySelector("strong").textContent = chart.title;
  card.querySelector("p").textContent = chart.hint;
  plot.style.height = `${chart.height}px`;

  (card.drawn ? loadPlotly() : nextTurn()).then((Plotly) => {
    const color = getComputedStyle(card).color;
    if (card.chart !== chart || card.drawn === color + chart.figure) return;
    const first = !card.drawn;
    card.drawn = color + chart.figure;
    const { data, layout } = JSON.parse(chart.figure);
    const themed = { ...layout, width: plot.clientWidth, font: { family: FONT, size: 12, color } };
    themed.showlegend &&= chart.legend;
    Plotly.react(plot, data, themed, { displayModeBar: false, showTips: false });
    if (first) listen(card, plot, Plotly);
  });
}
