const PAGE_SIZE = 50;
const COLUMNS = ["Task", "Run", "Difficulty", "Outcome", "Seed", "Trial", "Score", "Steps"];

const FILTERS = {
  Run: (episode) => episode.run.name,
  Outcome: (episode) => episode.outcome,
  Suite: (episode) => episode.task.suite,
  Category: (episode) => episode.task.category,
  Difficulty: (episode) => episode.task.difficulty,
  Language: (episode) => episode.task.language,
  Faults: (episode) => (episode.metError ? "met an error" : "met none"),
  Evidence: (episode) => (episode.embedded ? "in this file" : "left out"),
};

function episodesOf({ episodes, runs, tasks, outcomes }) {
  const embedded = new Set([...document.querySelectorAll("script[id^=episode-]")].map((node) => +node.id.slice(8)));
  return episodes.map(([run, task, seed, trial, outcome, score, steps, metError], index) => ({
    index, seed, trial, score, steps, metError,
    run: runs[run],
    task: tasks[task],
    outcome: outcomes[outcome],
    embedded: embedded.has(index),
  }));
}

function whatIsEmbedded(episodes, chosenByUser) {
  const count = episodes.filter((episode) => episode.embedded).length;
  const which = chosenByUser
    ? "those that --episode named."
    : "one for each run, task and outcome before a second of any, with violations and failures first.";
  return (
    count < episodes.length &&
    html(
      "section.card.notice",
      `This file holds the evidence of ${count.toLocaleString("en")} of ${counted(episodes.length, "episode")}: `,
      `${which} The figures cover them all. The page of any other episode gives the command that shows it.`,
    )
  );
}

/** The filters live in `query`, and `remember` puts that in the address, so that Back returns to them. */
function episodesPage(episodes, report, query, remember) {
  const results = html("section.card");
  const set = (name, value) => {
    query.delete("page");
    if (value) query.set(name, value);
    else query.delete(name);
    remember();
    draw();
  };

  function draw() {
    const search = (query.get("search") ?? "").toLowerCase();
    const tasks = new Set(report.tasks.filter((task) => `${task.id} ${task.family}`.toLowerCase().includes(search)));
    const active = Object.entries(FILTERS).flatMap(([name, of]) => (query.has(name) ? [[of, query.get(name)]] : []));
    const found = episodes.filter((one) => tasks.has(one.task) && active.every(([of, value]) => of(one) === value));
    const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    const page = Math.min(Math.max(parseInt(query.get("page")) || 1, 1), pages);
    const turn = (label, to) => html("button", { disabled: to < 1 || to > pages, click: () => set("page", to) }, label);
    const rows = found
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map(({ index, task, run, outcome, seed, trial, score, steps, embedded }) => [
        html(embedded ? "a" : "a.left-out", { href: `#episode/${index}` }, task.id),
        ...[run.name, task.difficulty, badge(outcome), seed, trial, score, steps],
      ]);
    const pager = html("div.pager", turn("Previous", page - 1), `${page} of ${pages}`, turn("Next", page + 1));
    results.replaceChildren(
      html("div.heading", html("h2", counted(found.length, "episode")), pager),
      grid({ columns: COLUMNS, rows, text_columns: 4 }),
    );
  }

  const selects = Object.entries(FILTERS).map(([name, of]) => {
    const values = [...new Set(episodes.map(of))].sort();
    const options = values.map((value) => html("option", { value, selected: value === query.get(name) }, value));
    const change = (event) => set(name, event.target.value);
    const select = html("select", { name, change }, html("option", { value: "" }, "All"), options);
    return values.length > 1 && html("label", name, select);
  });
  const input = (event) => set("search", event.target.value);
  const search = html("label", "Task or family", html("input", { type: "search", value: query.get("search"), input }));
  draw();
  return [whatIsEmbedded(episodes, report.chosen_by_user), html("div.filters", search, selects), results];
}
