"""Everyday shapes of work: for each, one line of tagjoin and the SQL that a DuckDB user would write for the same rows.

In the templates, {d} is the folder of inputs, {n} the number of rows, and {out} DuckDB's output.
"""

from __future__ import annotations

from dataclasses import dataclass

FACTS = """select i id, hash(i) % ({n} // 40) customer, 'Item ' || md5(i::varchar)[:12] item, (hash(i + 1) % 1000000 / 100)::decimal(12,2) amount,
  timestamp '2026-01-01' + to_minutes((hash(i + 2) % 500000)::bigint) sold, ['open', 'paid', 'shipped'][1 + i % 3] status from range({n}) t(i)"""
CUSTOMERS = "select i customer, 'Name ' || md5(i::varchar)[:10] as name, 'R' || i % 17 region from range({n} // 41) t(i)"


def csv(path: str, more: str = "") -> str:
    return f"read_csv('{{d}}/{path}', header=true, all_varchar=true{more})"


def joined(left: str, right: str = csv("r.csv"), on: str = "l.customer = r.customer", select: str = "l.*, name, region", kind: str = "left") -> list[str]:
    return [
        f"create view l as from {left}",
        f"create table r as from {right}",
        f"copy (select {select} from l {kind} join r on {on}) to '{{out}}'",
        f"select count(*) from l anti join r on {on}",
        f"select count(*) from r anti join l on {on}",
    ]


def diffed(old: str, new: str, columns: tuple[str, ...] = ("customer", "item", "amount", "status")) -> list[str]:
    cells = ", ".join(f"{{{{'c': '{c}', 'o': a.{c}::varchar, 'n': b.{c}::varchar}}}}" for c in columns)
    differs = " or ".join(f"a.{c} is distinct from b.{c}" for c in columns)
    return [
        f"""copy (select 'changed' _change, id, x.c _column, x.o _old, x.n _new from (select a.id, unnest([{cells}]) x
        from {old} a full join {new} b on a.id = b.id where {differs}) where x.o is distinct from x.n) to '{{out}}'"""
    ]


@dataclass(frozen=True)
class Shape:
    """DuckDB runs `make` to write the inputs. Then `line`, which follows "tagjoin", and `sql` must write the same rows to `out`."""

    about: str
    rows: int
    make: list[str]
    line: str
    sql: list[str]
    out: str = "out.csv"


def write(query: str, path: str, options: str = "") -> str:
    return f"copy ({query}) to '{{d}}/{path}' {options}"


R = write(CUSTOMERS, "r.csv")
L = write(FACTS, "l.csv")
JOIN = "join {d}/l.csv {d}/r.csv --on customer --type left"
SNAPSHOT = f"select * exclude (sold) from ({FACTS})"
CHANGED = f"select * replace (if(id % {{every}} = 0, amount + 1, amount)::decimal(12,2) as amount) from ({SNAPSHOT}) order by hash(id)"
WIDE = ", ".join(f"hash(i + {c}) % 100000 c{c}" for c in range(300))
FOUR = "i % 50 a, 'W' || (i // 50) % 40 b, date '2020-01-01' + ((i // 2000) % 100)::int c, i // 200000 e"

SHAPES = {
    "small": Shape("200,000 rows", 200_000, [L, R], JOIN, joined(csv("l.csv"))),
    "file": Shape("to one CSV file", 4_000_000, [L, R], JOIN, joined(csv("l.csv"))),
    "jsonl": Shape(
        "from JSON Lines", 3_000_000, [write(f"select columns(*)::varchar from ({FACTS})", "l.jsonl"), R],
        JOIN.replace("l.csv", "l.jsonl"),
        joined("read_ndjson('{d}/l.jsonl', columns={{id: text, customer: text, item: text, amount: text, sold: text, status: text}})"),
    ),
    "latin": Shape(
        "from Latin-1", 4_000_000, [L, R], JOIN + " --set tables.left.encoding=ISO-8859-1", joined(csv("l.csv", ", encoding='latin-1'")),
    ),
    "files": Shape(
        "from 5,000 files", 1_000_000, [write(f"select *, id % 5000 p from ({FACTS}) order by p", "l", "(partition_by p)"), R],
        JOIN.replace("l.csv", "l") + " --select id,amount,name",
        joined(csv("l/*/*.csv", ", auto_detect=true"), select="id, amount, name"),
    ),
    "wide": Shape(
        "300 columns", 150_000, [write(f"select hash(i) % ({{n}} // 40) customer, {WIDE} from range({{n}}) t(i)", "l.csv"), R], JOIN, joined(csv("l.csv")),
    ),
    "missing": Shape(
        "four rows in five unmatched", 4_000_000, [L, write(CUSTOMERS + " where i % 5 = 0", "r.csv")], JOIN, joined(csv("l.csv")),
    ),
    "loose": Shape(
        "a key with a prefix, zeros and case", 4_000_000,
        [write(f"select * replace ('Cu-' || lpad(customer::varchar, 8, '0') as customer) from ({FACTS})", "l.csv"),
         write(f"select * replace ('CU-' || customer as customer) from ({CUSTOMERS})", "r.csv")],
        "join {d}/l.csv {d}/r.csv --on customer:ignore-case:ignore-leading-zeros --type left --select id,amount,name",
        joined(f"(select *, regexp_replace(upper(customer), '-0*([0-9])', '-\\1') k from {csv('l.csv')})", on="l.k = r.customer", select="id, amount, name"),
    ),
    "four": Shape(
        "a full join on four columns", 3_000_000,
        [write(f"select {FOUR}, md5(i::varchar) v from range({{n}}) t(i) where i % 11 > 0", "l.csv"),
         write(f"select {FOUR}, i w from range({{n}}) t(i) where i % 13 > 0 order by hash(i)", "r.csv")],
        "join {d}/l.csv {d}/r.csv --on a,b,c,e --type full --select v,w",
        joined(csv("l.csv"), on=" and ".join(f"l.{c} = r.{c}" for c in "abce"), select="v, w", kind="full"),
    ),
    "notation": Shape(
        "decimal commas and date patterns, to Parquet", 3_000_000,
        [write(f"select * replace (replace(amount::varchar, '.', ',') as amount, strftime(sold, '%d/%m/%Y %H:%M') as sold) from ({FACTS})", "l.csv", "(delimiter ';')"), R],
        JOIN + """ --set 'tables.left.types={{id: integer, amount: {{type: "decimal(12,2)", decimal: ","}}, sold: {{type: timestamp, pattern: "dd/MM/yyyy HH:mm"}}}}'""",
        joined(csv("l.csv", ", delim=';', decimal_separator=',', timestampformat='%d/%m/%Y %H:%M', types={{id: bigint, amount: 'decimal(12,2)', sold: timestamp}}")),
        "out.parquet",
    ),
    "doubles": Shape(
        "twelve columns of doubles, Parquet to Parquet", 2_000_000,
        [write("select hash(i) % ({n} // 40) customer, " + ", ".join(f"sqrt(hash(i + {c}) % 1000003) x{c}" for c in range(12)) + " from range({n}) t(i)", "l.parquet"),
         write(f"select * replace (customer::ubigint as customer) from ({CUSTOMERS})", "r.parquet")],
        "join {d}/l.parquet {d}/r.parquet --on customer --type left", joined("'{d}/l.parquet'", "'{d}/r.parquet'"), "out.parquet",
    ),
    "changed": Shape(
        "a diff in which half the rows changed", 3_000_000, [write(SNAPSHOT, "l.csv"), write(CHANGED.replace("{every}", "2"), "r.csv")],
        "diff {d}/l.csv {d}/r.csv --on id", diffed(csv("l.csv"), csv("r.csv")),
    ),
    "snapshots": Shape(
        "a diff of Parquet, 1% changed", 5_000_000, [write(SNAPSHOT, "l.parquet"), write(CHANGED.replace("{every}", "100"), "r.parquet")],
        "diff {d}/l.parquet {d}/r.parquet --on id", diffed("'{d}/l.parquet'", "'{d}/r.parquet'"),
    ),
}

DAY = "date '2020-01-01' + (hash(i + 3) % 2000)::int"
MOMENT = "timestamp '2026-01-01' + to_seconds((hash(i + 2) % 6000000)::bigint)"
MEASURES = ", ".join(f"sqrt(hash(i + {c}) % 1000003) x{c}" for c in range(4))
EVERY_TYPE = f"""select hash(i) % ({{n}} // 40) customer, i % 3 = 0 flag, sqrt(i)::float single, md5(i::varchar)::uuid id, (i * 1000.37)::decimal(38,9) large,
  ({MOMENT})::time clock, ({MOMENT})::timestamptz instant, ({MOMENT})::timestamp_ns fine, unhex(md5(i::varchar)[:8]) raw from range({{n}}) t(i)"""
PARQUET_JOIN = "join {d}/l.parquet {d}/r.parquet --on customer --type left"
PARQUET_R = write(f"select * replace (customer::ubigint as customer) from ({CUSTOMERS})", "r.parquet")


def typed(table: str, types: str) -> str:
    return f" --set 'tables.{table}.types={{{{{types.replace('{', '{{').replace('}', '}}')}}}}}'"


# Each type, in each place where tagjoin reads a value: as a key, in unique, where, as_of and compare, in a notation, and in Parquet.
TYPED_SHAPES = {
    "date-key": Shape(
        "a key of a date in a pattern, and a number", 3_000_000,
        [write(f"select strftime({DAY}, '%d %b %Y') as day, (hash(i) % 40 / 4)::decimal(6,2) size, i id from range({{n}}) t(i)", "l.csv"),
         write("select date '2020-01-01' + (i // 39)::int as day, (i % 39 / 4)::double size, i rate from range(78000) t(i)", "r.csv")],
        "join {d}/l.csv {d}/r.csv --on day:date,size:number --type left --select id,rate",
        joined(csv("l.csv"), on="strptime(l.day, '%d %b %Y') = r.day::date and l.size::decimal(6,2) = r.size::decimal(6,2)", select="id, rate"),
    ),
    "time-key": Shape(
        "a key of a timestamp and a double, from Parquet", 3_000_000,
        [write("select timestamp '2026-01-01' + to_seconds((hash(i) % 20000)::bigint) sold, sqrt(i % 5) size, i id from range({n}) t(i)", "l.parquet"),
         write("select timestamp '2026-01-01' + to_seconds(i // 5) sold, sqrt(i % 5) size, i rate from range(98000) t(i)", "r.parquet")],
        "join {d}/l.parquet {d}/r.parquet --on sold,size --type left --select id,rate",
        joined("'{d}/l.parquet'", "'{d}/r.parquet'", on="l.sold = r.sold and l.size = r.size", select="id, rate"), "out.parquet",
    ),
    "resent": Shape(
        "unique by the latest time, in a pattern and a zone", 3_000_000,
        [write("select i % ({n} * 9 // 10) id, i % 1000 customer, strftime(timestamp '2026-04-01' + to_seconds(i), '%m/%d/%Y %I:%M:%S %p') sold from range({n}) t(i)", "l.csv"), R],
        JOIN + typed("left", 'sold: {type: timestamp, pattern: "MM/dd/yyyy hh:mm:ss a", zone: Europe/Paris}') + " --set 'tables.left.unique={{by: [id], latest: sold}}'",
        ["create table u as from " + csv("l.csv") + " qualify row_number() over (partition by id order by strptime(sold, '%m/%d/%Y %I:%M:%S %p') desc) = 1", *joined("u")],
    ),
    "filtered": Shape(
        "where on a double, a boolean and a time with an offset", 3_000_000,
        [write(f"select hash(i) % ({{n}} // 40) customer, sqrt(i) size, ['yes', 'no', 'Y'][1 + i % 3] paid, strftime({MOMENT}, '%Y-%m-%dT%H:%M:%S+01:00') sold from range({{n}}) t(i)", "l.csv"), R],
        JOIN + typed("left", "size: double, paid: boolean, sold: timestamp")
        + " --set 'tables.left.where={{size: {{from: 100.5}}, paid: [true], sold: {{before: 2026-03-01}}}}'",
        joined(f"(from {csv('l.csv')} where size::double >= 100.5 and paid::boolean and sold::timestamptz < '2026-03-01 00:00:00+00')"),
    ),
    "ticks": Shape(
        "as_of on instants, with doubles, Parquet to Parquet", 3_000_000,
        [write(f"select 'S' || hash(i) % 500 symbol, ({MOMENT})::timestamptz sold, sqrt(i) size from range({{n}}) t(i)", "l.parquet"),
         write("select 'S' || i % 500 symbol, (timestamp '2026-01-01' + to_seconds(i * 10))::timestamptz quoted, sqrt(i) price from range({n} // 5) t(i)", "r.parquet")],
        "join {d}/l.parquet {d}/r.parquet --on symbol --type left --select sold,size,price --set 'joins.0.as_of={{left: sold, from: quoted}}'",
        ["create table j as select sold, size, price, r.symbol, quoted from '{d}/l.parquet' l asof left join '{d}/r.parquet' r on l.symbol = r.symbol and sold >= quoted",
         "copy (select sold, size, price from j) to '{out}'", "select count(*) from j where quoted is null", "select count(*) from '{d}/r.parquet' r anti join j using (symbol, quoted)"],
        "out.parquet",
    ),
    "measures": Shape(
        "a diff of doubles and timestamps in Parquet, 1% changed", 3_000_000,
        [write(f"select i id, {MOMENT} sold, {MEASURES} from range({{n}}) t(i)", "l.parquet"),
         write(f"select * replace (if(id % 100 = 0, x0 + 1, x0) as x0) from (select i id, {MOMENT} sold, {MEASURES} from range({{n}}) t(i)) order by hash(id)", "r.parquet")],
        "diff {d}/l.parquet {d}/r.parquet --on id", diffed("'{d}/l.parquet'", "'{d}/r.parquet'", ("sold", "x0", "x1", "x2", "x3")),
    ),
    "types": Shape(
        "booleans, floats, UUIDs, long decimals and times, Parquet to Parquet", 2_000_000, [write(EVERY_TYPE, "l.parquet"), PARQUET_R],
        PARQUET_JOIN, joined("'{d}/l.parquet'", "'{d}/r.parquet'"), "out.parquet",
    ),
    "export": Shape(
        "doubles and timestamps, Parquet to CSV", 2_000_000,
        [write(f"select hash(i) % ({{n}} // 40) customer, {MOMENT} sold, {MEASURES} from range({{n}}) t(i)", "l.parquet"), PARQUET_R],
        PARQUET_JOIN, joined("'{d}/l.parquet'", "'{d}/r.parquet'"),
    ),
    "readings": Shape(
        "doubles, booleans and grouped digits, CSV to Parquet", 2_000_000,
        [write(f"select hash(i) % ({{n}} // 40) customer, i % 3 = 0 ok, format('{{{{:,}}}}', i * 7) || '.25' amount, {MEASURES} from range({{n}}) t(i)", "l.csv"), R],
        JOIN + typed("left", 'ok: boolean, amount: {type: decimal, thousands: ","}, x0: double, x1: double, x2: double, x3: double'),
        joined(f"(select * replace (replace(amount, ',', '')::decimal(38,9) as amount) from {csv('l.csv', ', types={{ok: boolean, x0: double, x1: double, x2: double, x3: double}}')})"),
        "out.parquet",
    ),
}
