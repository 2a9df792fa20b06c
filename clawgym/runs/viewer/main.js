const report = await unpacked("report");
const episodes = episodesOf(report);
let listAddress = "#episodes";

function overview() {
  const card = (table) =>
    html("section.card", html("h2", table.title), grid(table), table.notes.map((note) => html("p.note", note)));
  const runs = new Set(report.runs.map((run) => run.name));
  const linked = (table) => ({
    ...table,
    rows: table.rows.map((row) =>
      row.map((cell, at) =>
        table.columns[at] === "Run" && runs.has(cell)
          ? html("a", { href: `#episodes?${new URLSearchParams({ Run: cell })}` }, cell)
          : cell,
      ),
    ),
  });
  const cards = report.tables.map(linked).map(card);
  const totals = [counted(runs.size, "run"), counted(report.tasks.length, "task"), counted(episodes.length, "episode")];
  return [
    html("div", html("h1", totals.join(" · ")), html("p.note", report.whose_tasks)),
    html("div.leaderboards", cards.slice(0, report.leaderboards)),
    html("div.charts", report.charts.map(chart)),
    cards.slice(report.leaderboards),
  ];
}

async function show() {
  const address = location.hash;
  const [path, filters] = address.split("?");
  const episode = episodes[path.match(/^#episode\/(\d+)$/)?.[1]];
  const query = new URLSearchParams(filters);
  const remember = () => history.replaceState(null, "", (listAddress = `#episodes?${query}`));
  if (path === "#episodes") listAddress = address;
  const tab = episode || path === "#episodes" ? "#episodes" : "#overview";
  const content = episode
    ? await episodePage(episode, listAddress)
    : tab === "#episodes"
      ? episodesPage(episodes, report, query, remember)
      : overview();
  if (location.hash !== address) return;
  document.querySelector("main").replaceWith(html(episode ? "main.wide" : "main", content));
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  scrollTo(0, 0);
}

document.querySelector("footer").append(report.whose_tasks);
const named = report.chosen_by_user ? episodes.filter((episode) => episode.embedded) : [];
if (named.length && !location.hash) {
  history.replaceState(null, "", named.length > 1 ? "#episodes?Evidence=in+this+file" : `#episode/${named[0].index}`);
}
addEventListener("hashchange", show);
await show();
