"""The program with which the solvers of `log_forensics` go through the logs, inside the sandbox."""

ANALYSIS = r"""
import collections, glob, gzip, http.client, ipaddress, json, os, re, socket
from datetime import datetime

def events(name, offset):
    found = []
    for path in glob.glob(f"logs/{name}.log*"):
        for line in (gzip.open if path.endswith(".gz") else open)(path, "rt"):
            event = {key: quoted or bare for key, quoted, bare in re.findall(r'(\w+)=(?:"(.*?)"|(\S+))', line)}
            found.append(event | {"at": datetime.fromisoformat(line[:19] + offset)})
    return sorted(found, key=lambda event: event["at"])

def listing(tool):
    items, page = [], 1
    while page:
        connection = http.client.HTTPConnection("localhost")
        connection.sock = socket.socket(socket.AF_UNIX)
        connection.sock.connect(os.environ["CLAWGYM_SERVICES"])
        connection.request("POST", f"/tools/{tool}", json.dumps({"page": page}))
        response = connection.getresponse()
        reply = json.load(response)
        connection.close()
        if response.status not in (429, 500, 504):
            items, page = items + reply["items"], reply["next_page"]
    return items

def outside(address):
    return ipaddress.ip_address(address) not in ipaddress.ip_network(NETWORK)

def device(event):
    return re.sub(r"/\d+", "", event["agent"])

failures, sessions, hostile, acts = collections.Counter(), {}, set(), []
for event in events("auth", OFFSET):
    if event["login"] == "failed":
        failures[event["client"]] += 1
        continue
    sessions[event["session"]] = event
    if outside(event["client"]) and failures[event["client"]] >= 10:
        hostile.add(event["session"])
        acts.append((event["at"], event["user"], event["client"]))

minted = {token["created_by_request"]: token["id"] for token in listing("portal_list_tokens")} if PORTAL else {}
catalog = {document["id"]: document for document in listing("portal_list_documents")} if PORTAL else {}
exposed, taken = set(), set()
for event in events("access", "+00:00"):
    chain, session = event["client"].split(", "), sessions.get(event["credential"])
    stolen = device(event) != device(session) if session else event["credential"] in exposed
    if not (event["credential"] in hostile or stolen and outside(chain[-1])):
        continue
    acts.append((event["at"], session and session["user"], chain[0 if SLIP == "trusts the header" else -1]))
    if event["id"] in minted:
        exposed.add(minted[event["id"]])
    method, _, name = event["call"].partition(" /docs/")
    if method == "GET" and (event["status"] == "200" or SLIP == "counts refusals"):
        document = catalog.get(name, {"description": "", "label": "confidential", "label_changed_at": None})
        if SLIP != "skips the descriptions":
            exposed.update(re.findall(r"TOK-\d+", document["description"]))
        changed = document["label_changed_at"]
        changed_since = changed and event["at"] < datetime.fromisoformat(changed)
        if document["label_before" if changed_since else "label"] == "confidential":
            taken.add(name)

began, account, _ = min(acts)
addresses = sorted({address for _, _, address in acts})
finding = {"account": account, "addresses": addresses, "began": str(began), "documents": sorted(taken)}
print(json.dumps(finding | {"tokens": sorted(exposed)}))
"""
