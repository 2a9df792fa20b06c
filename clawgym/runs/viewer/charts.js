const PLOT = { width: 560, height: 260, left: 44, right: 20, top: 22, bottom: 26 };
const colour = (index) => `var(--series-${index % 8})`;

function chart({ kind, title, note, xs, series }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const span = width - left - right;
  const slot = span / xs.length;
  const barWidth = Math.min(56, (slot * 0.8) / series.length);
  const y = (share) => top + (1 - share) * (height - top - bottom);
  const x = (value) =>
    kind === "bars"
      ? left + slot * (xs.indexOf(value) + 0.5)
      : left + 24 + ((span - 48) * (value - xs[0])) / (xs.at(-1) - xs[0]);
  const text = (at, level, words, anchor = "middle") =>
    svg("text", { x: at, y: level, "text-anchor": anchor }, words);

  const axes = [
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      svg("line", { class: "rule", x1: left, x2: width - right, y1: y(share), y2: y(share) }),
      text(left - 8, y(share) + 4, `${share * 100}%`, "end"),
    ]),
    xs.map((value) => text(x(value), height - 6, String(value))),
  ];

  const marks = series.map(({ name, points }, index) => {
    // Series stand side by side, so that equal values and their whiskers stay visible.
    const shift = (index - (series.length - 1) / 2) * (kind === "bars" ? barWidth : 6);
    const mark = ({ x: at, value, interval, label }) => {
      const centre = x(at) + shift;
      const [low, high] = (interval ?? [value ?? 0, value ?? 0]).map(y);
      const tall = Math.max(y(0) - y(value), 2);
      const shape =
        kind === "bars"
          ? svg("rect", { x: centre - barWidth / 2 + 1, y: y(0) - tall, width: barWidth - 2, height: tall, rx: 2 })
          : svg("circle", { cx: centre, cy: y(value), r: 4.5 });
      const whisker = `M${centre - 3} ${low}h6m-3 0V${high}m-3 0h6`;
      return svg(
        "g",
        { class: "mark" },
        svg("title", {}, `${name}, ${at}: ${label}`),
        value !== null && shape,
        interval && svg("path", { class: "whisker", d: whisker }),
        (value === null || (kind === "bars" && barWidth >= 34)) && text(centre, high - 6, label),
      );
    };
    // The line breaks at an undefined value.
    const path = points.map(({ x: at, value }, place) =>
      value === null ? "" : `${points[place - 1]?.value == null ? "M" : "L"}${x(at) + shift} ${y(value)}`,
    );
    const line = kind === "lines" && svg("path", { class: "line", d: path.join("") });
    return svg("g", { class: kind, style: `color: ${colour(index)}` }, line, points.map(mark));
  });

  const legend = series.map(({ name }, index) =>
    html("span", html("i", { style: `background: ${colour(index)}` }), name),
  );
  return html(
    "section.card.chart",
    html("h2", title),
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, axes, marks),
    html("div.legend", legend),
    html("p.note", note),
  );
}
