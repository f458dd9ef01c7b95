"""Joins by rules, and diffs without a key. In the SQL, {d} is the folder of the tables, {n} their rows and {out} the result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Workload:
    """`make` writes l.csv and r.csv. `sql` gives the rows of `job`, or without one those of diff --no-key."""

    rows: int
    make: Sequence[str]
    sql: Sequence[str] = ()
    job: Mapping[str, object] = field(default_factory=dict)

    def settings(self, tables: Path, out: Path) -> dict[str, object]:
        types = {"amount": "decimal(12,2)", "day": "date"}
        return {
            "tables": {name: {"path": str(tables / f"{name}.csv"), "types": types} for name in "lr"},
            "from": "l",
            "joins": [{"table": "r", "type": "full", **self.job}],
            "output": {"path": str(out), "header": False, "select": ["l.*", "r.*", "_rule"]},
        }


# Of every 20 left rows, 14 have their reference on the right, 2 are paid in two parts, 2 lose their reference, and 2 have no partner.
PAYMENTS = """create table payments as select i, i % 20 as kind, 'INV-' || (10000000 + i) as ref, (100 + hash(i) % 50000000)::bigint as cents,
    date '2026-01-01' + (hash(i, 1) % 28)::int as day from range({n}) t(i)"""
AMOUNT = "(cents * 0.01)::decimal(12, 2) as amount"
READ = "read_csv('{{d}}/{}.csv', header = true, columns = {{{{id: varchar, ref: varchar, amount: 'decimal(12,2)', day: date}}}})"
SOLE = "qualify count(*) over (partition by l.id) = 1 and count(*) over (partition by r.id) = 1"


def rest(side: str, rule: int) -> str:
    return f"create table {side}{rule + 1} as select * from {side}{rule} anti join m{rule} on id = m{rule}.{side}_id"


RECONCILE = Workload(
    5_000_000,
    [
        PAYMENTS,
        f"copy (select 'L' || i as id, ref, {AMOUNT}, day from payments) to '{{d}}/l.csv'",
        f"""copy (select 'R' || i || part as id, ref, {AMOUNT}, day from (
            select i, '' as part, ref, cents, day from payments where kind < 14
            union all select i, 'a', ref, cents // 3, day from payments where kind in (14, 15)
            union all select i, 'b', ref, cents - cents // 3, day from payments where kind in (14, 15)
            union all select i, '', null, cents, day + (i % 4)::int from payments where kind in (16, 17)
            ) order by hash(i, part)) to '{{d}}/r.csv'""",
    ],
    [
        *(f"create table {side}1 as from {READ.format(side)}" for side in "lr"),
        """create table m1 as select l.id as l_id, r.id as r_id, 'reference' as rule
            from (select ref, amount, any_value(id) as id from l1 group by all having count(*) = 1) l
            join (select ref, amount, any_value(id) as id from r1 group by all having count(*) = 1) r using (ref, amount)""",
        *(rest(side, 1) for side in "lr"),
        """create table m2 as select l.id as l_id, r2.id as r_id, 'sum' as rule
            from (select ref, any_value(id) as id, any_value(amount) as amount from l2 group by all having count(*) = 1) l
            join (select ref, sum(amount) as amount from r2 group by all) using (ref, amount) join r2 using (ref)""",
        *(rest(side, 2) for side in "lr"),
        f"create table m3 as select l.id as l_id, r.id as r_id, 'amount' as rule from l3 l join r3 r on l.amount = r.amount and abs(r.day - l.day) <= 3 {SOLE}",
        """copy (select l1.*, r1.*, rule from (from m1 union all from m2 union all from m3) m
            full join l1 on l1.id = m.l_id full join r1 on r1.id = m.r_id) to '{out}' (header false)""",
    ],
    {
        "match": [
            {"name": "reference", "on": ["ref", "amount"]},
            {"name": "sum", "on": ["ref"], "sum": {"left": "amount", "right": "amount", "many": "right"}},
            {"name": "amount", "on": ["amount"], "near": [{"left": "day", "right": "day", "within": "3 days"}]},
        ]
    },
)

EVENTS = "select 'user' || hash(i) % 900000 as who, hash(i, 1) % 50 as what, date '2026-01-01' + (hash(i, 2) % 365)::int as day, hash(i, 3) % 100000 + {} as size from range({{n}}) t(i)"
NO_KEY = Workload(
    10_000_000,
    [f"copy ({EVENTS.format(0)}) to '{{d}}/l.csv'", f"copy ({EVENTS.format('(i % 100 = 0)::int')} order by hash(i, 4)) to '{{d}}/r.csv'"],
    [
        *(f"create table {side} as from read_csv('{{d}}/{side}.csv', header = true, all_varchar = true)" for side in "lr"),
        "copy (select 'removed' as _change, * from (from l except all from r) union all select 'added', * from (from r except all from l)) to '{out}'",
    ],
)

# Every row has its own amount, so no two count as one candidate.
CROWD = Workload(
    1_000_000,
    [f"copy (select '{side}' || i as id, 'x' as ref, (i * 0.01)::decimal(12, 2) as amount, date '2026-01-01' as day from range({{n}}) t(i) order by hash(i)) to '{{d}}/{side}.csv'" for side in "lr"],
    job={"match": [{"name": "near", "on": ["ref"], "near": [{"left": "amount", "within": 1_000_000}]}]},
)

WORKLOADS = {"reconcile": RECONCILE, "no-key": NO_KEY, "crowd": CROWD}
