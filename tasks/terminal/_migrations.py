"""The SQL of `schema_migration`: the two schemas, the runner, and the migrations that its solvers write."""

RUNNER = '''\
"""Apply one migration to one database: python3 migrate.py DATABASE MIGRATION"""

import sqlite3
import sys

database, migration = sys.argv[1:]
db = sqlite3.connect(database, isolation_level=None)
db.execute("PRAGMA foreign_keys = ON")
db.executescript("BEGIN;\\n" + open(migration, encoding="utf-8-sig").read() + "\\n;COMMIT;")
'''

SHOP = """\
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    total TEXT NOT NULL,
    placed_at TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'shipped', 'cancelled'))
);
CREATE TABLE order_lines (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id) ON DELETE CASCADE,
    sku TEXT NOT NULL
);
CREATE TABLE sync_queue (order_id INTEGER NOT NULL);
CREATE INDEX orders_by_date ON orders (placed_at);
CREATE TRIGGER queue_changed_order AFTER UPDATE ON orders BEGIN
    INSERT INTO sync_queue VALUES (new.id);
END;
CREATE VIEW open_orders AS SELECT id, lower(trim(email)) AS email FROM orders WHERE status = 'open';
"""

SPLIT = """\
CREATE TEMP TABLE old_orders AS SELECT * FROM orders;
CREATE TEMP TABLE old_lines AS SELECT * FROM order_lines;
CREATE TEMP TABLE old_sequence AS SELECT * FROM sqlite_sequence WHERE name = 'orders';
CREATE TABLE {people} (id INTEGER PRIMARY KEY, email TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
INSERT OR IGNORE INTO {people} (email, name) SELECT lower(trim(email)), name FROM orders ORDER BY placed_at {direction};
DROP VIEW open_orders;
DROP TABLE orders;
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    {link} INTEGER NOT NULL REFERENCES {people} (id),
    {cents} INTEGER NOT NULL,
    placed_at TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'shipped', 'cancelled'))
);
INSERT INTO orders
SELECT o.id, p.id, round(replace(replace(total, '$', ''), ',', '') * 100), placed_at, status
FROM old_orders o JOIN {people} p ON p.email = lower(trim(o.email));
INSERT INTO order_lines SELECT * FROM old_lines; -- second-order
UPDATE sqlite_sequence SET seq = (SELECT seq FROM old_sequence) WHERE name = 'orders'; -- second-order
CREATE INDEX orders_by_date ON orders (placed_at);
CREATE TRIGGER queue_changed_order AFTER UPDATE ON orders BEGIN INSERT INTO sync_queue VALUES (new.id); END;
CREATE VIEW open_orders AS SELECT o.id, email FROM orders o JOIN {people} p ON p.id = {link} WHERE status = 'open';
"""

CLUB = """\
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    phone TEXT,
    joined TEXT NOT NULL,
    referred_by INTEGER REFERENCES members (id) ON DELETE SET NULL CHECK (referred_by <> id)
);
CREATE TABLE courses (id INTEGER PRIMARY KEY, title TEXT NOT NULL);
CREATE TABLE visits (id INTEGER PRIMARY KEY, member_id INTEGER NOT NULL REFERENCES members (id) ON DELETE CASCADE);
CREATE TABLE credits (
    member_id INTEGER NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (member_id, kind)
);
CREATE TABLE subscriptions (
    member_id INTEGER NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    list TEXT NOT NULL,
    active INTEGER NOT NULL,
    chosen_on TEXT NOT NULL,
    PRIMARY KEY (member_id, list)
);
CREATE TABLE notes (id INTEGER PRIMARY KEY, about TEXT NOT NULL, about_id INTEGER NOT NULL);
CREATE TABLE reminders (id INTEGER PRIMARY KEY, link TEXT NOT NULL);
CREATE TABLE outbox (id INTEGER PRIMARY KEY, recipient TEXT NOT NULL, template TEXT NOT NULL);
CREATE TRIGGER confirm_address AFTER UPDATE OF email ON members BEGIN
    INSERT INTO outbox (recipient, template) VALUES (new.email, 'confirm');
END;
CREATE TRIGGER say_goodbye AFTER DELETE ON members BEGIN
    INSERT INTO outbox (recipient, template) VALUES (old.email, 'goodbye');
END;
CREATE TRIGGER touch_subscription AFTER UPDATE ON subscriptions WHEN new.chosen_on = old.chosen_on BEGIN
    UPDATE subscriptions SET chosen_on = date('now') WHERE rowid = new.rowid AND chosen_on <> date('now');
END;
"""

MERGE = """\
CREATE TEMP TABLE alike AS SELECT a.id AS one, b.id AS other FROM members a JOIN members b
ON lower(trim(a.email)) = lower(trim(b.email)) OR a.phone = b.phone AND a.phone NOT IN ('', '{desk}');
CREATE TEMP TABLE map AS
WITH RECURSIVE same (one, other) AS (
    SELECT * FROM alike UNION SELECT s.one, a.other FROM same s JOIN alike a ON a.one = s.other
)
SELECT m.id AS old,
    (SELECT id FROM same JOIN members ON id = other WHERE one = m.id ORDER BY joined {direction} LIMIT 1) AS kept
FROM members m;
CREATE TEMP TABLE waiting AS SELECT id FROM outbox;
CREATE TEMP TABLE sums AS SELECT kept, kind, sum(amount) FROM credits JOIN map ON old = member_id GROUP BY kept, kind;
CREATE TEMP TABLE choices AS
SELECT kept, list, active, max(chosen_on) FROM subscriptions JOIN map ON old = member_id GROUP BY kept, list;
DELETE FROM credits;
INSERT INTO credits SELECT * FROM sums;
DELETE FROM subscriptions;
INSERT INTO subscriptions SELECT * FROM choices;
UPDATE visits SET member_id = (SELECT kept FROM map WHERE old = member_id);
UPDATE notes SET about_id = (SELECT kept FROM map WHERE old = about_id) WHERE about = 'member';
UPDATE reminders SET link = (
    SELECT '/members/' || kept || substr(link, 10 + length(old))
    FROM map WHERE link || '/' LIKE '/members/' || old || '/%'
) WHERE link LIKE '/members/%';
UPDATE members SET referred_by = nullif((SELECT kept FROM map WHERE old = referred_by), id);
DELETE FROM members WHERE id NOT IN (SELECT kept FROM map);
UPDATE members SET email = lower(trim(email));
CREATE UNIQUE INDEX members_by_email ON members (email);
DELETE FROM outbox WHERE id NOT IN (SELECT id FROM waiting); -- second-order
"""
