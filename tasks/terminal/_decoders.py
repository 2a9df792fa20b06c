"""The programs that the solvers of `decode_binary` write. Their constants come from what the solver has read."""

FIXED = """
import struct

def readings(data):
    start, count = struct.unpack_from(ORDER + "HH", data, 4)
    records = list(struct.iter_unpack(ORDER + "".join(FIELDS.values()), data[start:]))
    for record in records if CARELESS else records[:count]:
        fields = dict(zip(FIELDS, record))
        if not fields["flags"] >> TEST_BIT & 1:
            yield fields["time"], fields["probe"], fields["temperature"] / SCALE
"""

FRAMED = """
import functools, operator, re, struct

def readings(data):
    for frame in data.split(bytes([FLAG]))[1:-1]:
        frame = re.sub(re.escape(bytes([ESCAPE])) + b"(.)", lambda pair: bytes([pair[1][0] ^ 32]), frame, flags=re.S)
        if not frame or functools.reduce(operator.xor if XOR else operator.add, frame[:-1], 0) % 256 != frame[-1]:
            continue
        kind, payload = frame[0], frame[1:-1]
        if kind == INFO:
            scale = NEW_SCALE if payload[0] >= SINCE and not CARELESS else SCALE
        elif kind == CLOCK:
            (clock,) = struct.unpack(ORDER + "I", payload)
        elif kind == READING:
            later, probe, raw = struct.unpack(ORDER + "HBh", payload)
            yield clock + later, probe, raw / scale
"""

PACKED = """
import io, struct

def readings(data):
    stream = io.BytesIO(bytes(byte ^ data[4] for byte in data[8:]))
    def take(code):
        return struct.unpack(ORDER + code, stream.read(struct.calcsize(code)))[0]
    time = interval = probe = 0
    raw, trim = [0] * 32, [0] * 32
    while tag := stream.read(1):
        meaning, small = MEANINGS[tag[0] >> 5], tag[0] & 31
        if meaning == "clock":
            time = take("I")
        elif meaning == "interval":
            low = take("B")
            interval = low if low < 128 else low - 128 + take("B") * 128
        elif meaning == "probe":
            probe = small
        elif meaning == "trim":
            trim[probe] = take("b") * (not CARELESS)
        elif meaning == "note":
            stream.read(small)
        else:
            if meaning == "jump":
                raw[probe] = take("h")
            elif meaning == "step":
                raw[probe] += small >> 1 ^ -(small & 1)
            for _ in range(small if meaning == "run" else 1):
                time += interval
                yield time, probe, (raw[probe] + trim[probe]) / SCALE
"""

# Tries each meaning for each new kind of tag, and backs out as soon as a sample's export disagrees.
INFER = """
import csv, glob, itertools, json
from datetime import datetime

samples = []
for path in sorted(glob.glob("samples/*.bin"), key=lambda path: len(open(path, "rb").read())):
    rows = list(csv.reader(open(path[:-3] + "csv")))[1:]
    samples.append((open(path, "rb").read(), rows))

def fits():
    try:
        for data, rows in samples:
            for found, row in itertools.zip_longest(readings(data), rows):
                since = row and (datetime.fromisoformat(row[0][:-1]) - datetime(EPOCH, 1, 1)).total_seconds()
                if not row or found != (since, int(row[1]), float(row[2])):
                    return False
    except struct.error:
        return False
    except KeyError as new:
        for meaning in ("clock", "interval", "probe", "jump", "step", "run", "trim", "note"):
            if meaning not in MEANINGS.values():
                MEANINGS[new.args[0]] = meaning
                if fits():
                    return True
                del MEANINGS[new.args[0]]
        return False
    return True

for ORDER, EPOCH, SCALE in itertools.product("<>", range(1970, 2021, 10), (10, 20, 50, 100)):
    MEANINGS = {}
    if fits():
        print(json.dumps({"ORDER": ORDER, "EPOCH": EPOCH, "SCALE": SCALE, "MEANINGS": [*map(MEANINGS.get, range(8))]}))
        break
"""

MAIN = """
import csv, sys
from datetime import datetime, timedelta

out = csv.writer(sys.stdout, lineterminator="\\r\\n" if QUOTED else "\\n", quoting=csv.QUOTE_ALL if QUOTED else 0)
out.writerow(["time", "probe", "celsius"])
for seconds, probe, celsius in readings(open(sys.argv[1], "rb").read()):
    time = datetime(EPOCH, 1, 1) + timedelta(seconds=seconds)
    out.writerow([time.isoformat() + ("+00:00" if QUOTED else "Z"), probe, celsius])
"""
