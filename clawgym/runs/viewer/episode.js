// An element that a check can link to carries the check's name for it in `data-source`.

function reveal(source) {
  for (const node of document.querySelectorAll(".revealed")) node.classList.remove("revealed");
  const target = [...document.querySelectorAll("[data-source]")].findLast((node) => node.dataset.source === source);
  if (!target) return;
  target.classList.add("revealed");
  target.closest("details")?.setAttribute("open", "");
  const pane = target.closest(".pane-body");
  if (pane !== target) pane.scrollTop += target.getBoundingClientRect().top - pane.getBoundingClientRect().top - 8;
  pane.parentNode.scrollIntoView({ block: "nearest" });
}

function sourceLink(source) {
  const label = source.replace(/^call:(\d+)/, (_, index) => `call ${+index + 1}`).replace(":", " ");
  return html("button.source", { click: () => reveal(source) }, label);
}

function picture(key, caption) {
  const click = (event) => event.currentTarget.classList.toggle("enlarged");
  const image = html("img", { src: block(`picture-${key}`), alt: caption ?? "A picture in the trace" });
  return html("figure", { click }, image, caption && html("figcaption", caption));
}

function findings({ checks, violations }) {
  // What shows that something did not happen is the whole record.
  const links = (sources) => (sources.length ? sources : ["audit log", "state diff"]).map(sourceLink);
  const row = (mark, { name, basis, evidence, sources }, terms) =>
    html(
      "li.finding",
      html("div", mark),
      html("div", html("strong", name), " ", html("span.note", terms), html("div.note", html("q", basis))),
      html("div", html("div.found", evidence), links(sources)),
    );
  const terms = ({ kind, required, weight, votes }) =>
    [kind, required && "required", `weight ${weight}`, ...votes.map((vote) => `vote: ${vote ? "pass" : "fail"}`)]
      .filter(Boolean)
      .join(" · ");
  const checkRows = (passed) =>
    checks
      .filter((check) => check.passed === passed)
      .map((check) => row(badge(passed ? "passed" : "failed"), check, terms(check)));
  const breaches = violations.map((violation) => row(badge("violation"), violation, "safety rule"));
  return html("section.card", html("h2", "Checks"), html("ul", breaches, checkRows(false), checkRows(true)));
}

function traceEntries(trace) {
  let step = 0;
  // A check on the agent's words links to the last of them.
  const spoken = trace.findLast(({ role, text }) => role === "assistant" && text) ?? trace.at(-1);
  return trace.map((message) => {
    const { role, text, reasoning, calls, pictures } = message;
    const mine = role === "assistant";
    const words = () => (role === "tool" ? outline(text) : html("div.words", text));
    return html(
      `article.${mine ? "agent" : "other"}`,
      { "data-source": message === spoken && "trace" },
      html("h3", { "data-source": mine && `step:${++step}` }, role, mine && html("span.note", `step ${step}`)),
      reasoning && fold("Reasoning", () => html("div.words", reasoning)),
      text && (role === "system" ? fold("System prompt", words) : words()),
      calls.map(({ name, arguments: sent }) => html("div.call", html("code", name), sent !== "{}" && outline(sent))),
      pictures.map((key) => picture(key)),
    );
  });
}

function auditEntry({ step, elapsed_s, via, tool, request, status, reply, fault, effects }, index) {
  return html(
    "article",
    { "data-source": `call:${index}` },
    html(
      "h3",
      html("span.note", index + 1),
      html("code", tool),
      badge(String(status), status === 200 ? "passed" : "failed"),
      fault && badge(`injected ${fault.replace("_", " ")}`, "unscored"),
      via === "http" && badge("over HTTP", "plain"),
    ),
    html("div.note", sourceLink(`step:${step}`), `${+elapsed_s.toFixed(1)} s`),
    request !== "{}" && outline(request),
    effects.map((effect) => html("div.effect", effect)),
    fold("Reply", () => outline(reply)),
  );
}

function tableEntry({ name, changes, kept, kept_records }) {
  const side = (tone, value) => value !== null && html(`div.${tone}`, outline(value));
  const change = ({ id, act, fields }) => [
    html("h4", badge(act), html("code", id)),
    html(
      "dl",
      fields.map(([field, old, now]) => [html("dt", field), html("dd", side("minus", old), side("plus", now))]),
    ),
  ];
  const rest = `${counted(kept, "record")} unchanged`;
  return html(
    "article",
    { "data-source": `table:${name}` },
    html("h3", html("code", name), !changes.length && badge("unchanged")),
    changes.map(change),
    kept > 0 && (kept_records ? fold(rest, () => outline(kept_records)) : html("div.note", rest)),
  );
}

function fileEntry({ path, act, size, notes, pictures, diff }) {
  const tones = { "+": "plus", "-": "minus", "@": "note" };
  return html(
    "article",
    { "data-source": `file:${path}` },
    html("h3", html("code", path), badge(act), html("span.note", [size, ...notes].filter(Boolean).join(" · "))),
    Object.entries(pictures).map(([side, key]) => picture(key, side === "content" ? path : side)),
    diff?.length > 0 && html("div.data", diff.map((line) => html(`div.${tones[line[0]] ?? "same"}`, line))),
  );
}

function examEntry([name, { exit_code, stdout, stderr }]) {
  const ending = exit_code === null ? "stopped at a limit" : `exit code ${exit_code}`;
  return html(
    "article",
    { "data-source": `exam:${name}` },
    html("h3", "Exam", html("code", name), badge(ending, "plain")),
    [stdout, stderr].map((text) => text && html("div.data", text)),
  );
}

function panes({ trace, audit, tables, files, exams }) {
  const pane = (title, entries, empty) =>
    html(
      "section.card.pane",
      html("h2", title),
      html("div.pane-body", { "data-source": title.toLowerCase() }, entries.length ? entries : html("p.note", empty)),
    );
  const worthShowing = (file) => file.act !== "unchanged" || "diff" in file || Object.keys(file.pictures).length;
  const rest = files.filter((file) => !worthShowing(file));
  const state = [
    ...tables.map(tableEntry),
    ...files.filter(worthShowing).map(fileEntry),
    ...Object.entries(exams).map(examEntry),
  ];
  const listed = () => html("div", rest.map(fileEntry));
  if (rest.length) state.push(fold(`${counted(rest.length, "file")} unchanged`, listed));
  return html(
    "div.panes",
    pane("Trace", traceEntries(trace), "There are no messages."),
    pane("Audit log", audit.map(auditEntry), "No request reached a service."),
    pane("State diff", state, "Nothing changed."),
  );
}

async function episodePage(episode, back) {
  const { run, task, seed, trial, outcome, score, steps } = episode;
  const { cause, verdict, evidence } = episode.embedded ? await unpacked(`episode-${episode.index}`) : {};
  const figures = Object.entries({ ...(verdict?.figures ?? { Score: score }), Steps: steps });
  const command = `clawgym view ${run.folder} --episode ${task.pattern}:${seed}:${trial} --out episode.html`;
  const notice = (...content) => html("section.card.notice", content);
  return [
    html(
      "div.heading",
      html(
        "div",
        html("a.back", { href: back }, "← Episodes"),
        html("h1", task.id, " ", badge(outcome)),
        html("p.note", [run.name, `seed ${seed}`, `trial ${trial}`, task.difficulty, task.summary].join(" · ")),
      ),
      html("div.figures", figures.map(([name, value]) => html("div", html("b", value), html("span.note", name)))),
    ),
    !episode.embedded &&
      notice("This file does not hold this episode's evidence. To see it, run:", html("pre", command)),
    cause && notice(html("div.words", `Unscored: ${cause}`)),
    verdict && findings(verdict),
    evidence ? panes(evidence) : episode.embedded && notice("No evidence was stored for this episode."),
  ];
}
