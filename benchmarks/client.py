"""How fair the default client of the dialogue tasks is to free wording.

    python benchmarks/client.py QUESTIONS.jsonl ... [--show]
    python benchmarks/client.py --describe [FAMILY ...]

Each line is {"family": module stem, "language": "en" or "zh", "message": text, "topics": [keys asked for]}.
"given" is the share of the facts asked for that the reply gave. Of a message that asks for more than a client answers
at once, only so many are due. "unasked" is the share of replies that gave any fact that was not asked for.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from time import process_time

from clawgym import catalog
from clawgym.task import Instance
from clawgym.task.dialogue.conversation import Conversation, answered


def instances() -> dict[str, dict[str, Instance]]:
    """An eval instance of each dialogue family, by module stem and language."""
    found: dict[str, dict[str, Instance]] = defaultdict(dict)
    for task_id, module in catalog.modules_by_id().items():
        if ".advice." in module:
            family, task = catalog.load(task_id, module)
            found[module.rpartition(".")[2]].setdefault(task.language, family.draw(task, "eval", 0))
    return found


def describe(families: dict[str, dict[str, Instance]]) -> None:
    for name, by_language in families.items():
        print(f"# {name}")
        for language, instance in by_language.items():
            print(f"Opening ({language}): {instance.prompt}")
        for key, topic in instance.client.topics.by_key.items():
            print(f"- {key}: {topic.description}")
        print()


def measure(families: dict[str, dict[str, Instance]], paths: list[Path], show: bool) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    spent_s = 0.0
    for row in [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines() if line.strip()]:
        if row["family"] not in families:
            raise SystemExit(f"There is no dialogue family {row['family']!r}.")
        language, instance = next(iter(families[row["family"]].items()))
        if strangers := set(row["topics"]) - set(instance.client.topics.by_key):
            raise SystemExit(f"{row['family']} has no topic {sorted(strangers)}.")
        instance.client.topics.listener.hear("")  # it is built at first use
        conversation = Conversation(instance.prompt, language, None)
        start = process_time()
        conversation.reply(instance.client, row["message"], ())
        spent_s += process_time() - start
        revealed = {key for turn in conversation.rounds for key in turn.revealed}
        due = len(answered(row["topics"]))
        given, unasked = min(due, len(revealed.intersection(row["topics"]))), revealed.difference(row["topics"])
        for group in "all", f"language {row['language']}", row["family"]:
            tallies[group].update(messages=1, due=due, given=given, unasked=bool(unasked))
        if show and (given < due or unasked):
            print(f"{row['family']}: asked {row['topics']}, got {sorted(revealed)}: {row['message']!r}")
    print(f"{'':24}{'messages':>9}{'facts':>7}{'given':>8}{'unasked':>9}")
    for group, tally in sorted(tallies.items(), key=lambda item: (item[0] in families, item[0])):
        given = f"{tally['given'] / tally['due']:.1%}" if tally["due"] else "-"
        print(f"{group:24}{tally['messages']:9}{tally['due']:7}{given:>8}{tally['unasked'] / tally['messages']:9.1%}")
    print(f"{1000 * spent_s / max(1, tallies['all']['messages']):.2f} ms a reply")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="JSONL files of questions")
    parser.add_argument("--show", action="store_true", help="list the misses")
    parser.add_argument("--describe", nargs="*", metavar="FAMILY", help="print what an author of questions may see")
    arguments = parser.parse_args()
    families = instances()
    if arguments.describe is not None:
        describe({name: families[name] for name in arguments.describe or families})
    elif arguments.files:
        measure(families, arguments.files, arguments.show)
    else:
        parser.error("Give a file of questions, or --describe.")


if __name__ == "__main__":
    main()
