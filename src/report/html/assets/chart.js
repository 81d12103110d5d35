// CPU time against input size, on a logarithmic scale that reaches the limit.

const FLOOR_MS = 0.1;

// The slowest run at each input size, as {size, ms, timedOut} in order of size.
function timings(submission) {
  const slowest = new Map();
  data.problems[submission.problem].cases.forEach(({ size }, place) => {
    const { verdict } = data.outcomes[submission.outcomes[place]];
    const ms = submission.cpu[place] / 100;
    if (verdict === "SKIP" || verdict === "JE") return;
    const known = slowest.get(size) ?? { ms, timedOut: false };
    slowest.set(size, { size, ms: Math.max(ms, known.ms), timedOut: known.timedOut || verdict === "TLE" });
  });
  return [...slowest.values()].sort((a, b) => a.size - b.size);
}

// Where sizes go, from 0 to 1, and which to label. Sizes that span several magnitudes are spread logarithmically.
function sizeAxis(cases) {
  const largest = cases.reduce((most, { size }) => Math.max(most, size), 2);
  if (largest > 1000) {
    const decades = Math.log10(largest);
    const ticks = Array.from({ length: decades + 1 }, (_, power) => 10 ** power);
    return { at: (size) => Math.log10(Math.max(size, 1)) / decades, ticks };
  }
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => largest / step <= 5);
  const ticks = Array.from({ length: Math.ceil(largest / step) + 1 }, (_, index) => index * step);
  return { at: (size) => size / ticks.at(-1), ticks };
}

// A heading, a chart with a line per submission and its key; nothing if none of them ran code.
function timingChart(submissions, width) {
  const runs = submissions.filter((s) => s.limit && s.outcomes.length).map((s) => [s, timings(s)]);
  if (!runs.length) return [];
  const limits = [...new Set(runs.map(([submission]) => submission.limit))].sort((a, b) => a - b);
  const box = { left: 48, right: Math.min(width, 640) - 14, top: 14, bottom: 176 };
  const top = Math.max(limits.at(-1), 1) * 1.6;
  const sizes = sizeAxis(data.problems[runs[0][0].problem].cases);
  const x = (size) => (box.left + sizes.at(size) * (box.right - box.left)).toFixed(1);
  const height = (ms) => Math.log(Math.min(Math.max(ms, FLOOR_MS), top) / FLOOR_MS) / Math.log(top / FLOOR_MS);
  const y = (ms) => (box.bottom - height(ms) * (box.bottom - box.top)).toFixed(1);
  const across = (kind, ms) => svg("line", { class: kind, x1: box.left, x2: box.right, y1: y(ms), y2: y(ms) });
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  const decades = Array.from({ length: Math.log10(top / FLOOR_MS) + 1 }, (_, power) => FLOOR_MS * 10 ** power);

  const line = ([submission, points]) =>
    svg("a", { href: addressOf(submission), class: submission.verdict, tabindex: -1 },
      svg("title", {}, `${submission.candidate}: ${submission.file}`),
      // The line breaks after a time-out: the cases that follow one are often not run.
      svg("path", { d: points.map((p, at) => `${at && !points[at - 1].timedOut ? "L" : "M"}${x(p.size)} ${y(p.ms)}`).join("") }),
      points.filter((point) => point.timedOut || points.length === 1)
        .map(({ size, ms }) => svg("circle", { cx: x(size), cy: y(ms), r: 3 })));
  const chart = svg("svg", {
      class: "chart", viewBox: `0 0 ${box.right + 14} 212`, role: "img", "aria-label": "CPU time by input size",
      style: `--opacity:${runs.length > 30 ? 0.25 : 0.8}`,
    },
    decades.map((ms) => [across("rule", ms), label(box.left - 6, +y(ms) + 4, "end", duration(ms))]),
    sizes.ticks.map((size) => label(x(size), box.bottom + 16, "middle", size.toLocaleString("en", { notation: "compact" }))),
    label((box.left + box.right) / 2, box.bottom + 32, "middle", "input size"),
    limits.map((ms) => across("limit", ms)),
    label(box.right, y(limits.at(-1)) - 7, "end", `limit ${limits.map(duration).join(", ")}`),
    runs.map(line));
  const key = runs.length > 1 ? [colourKey(runs.map(([submission]) => submission.verdict))] : [];
  return [html("h3", {}, "CPU time by input size"), chart, ...key];
}
