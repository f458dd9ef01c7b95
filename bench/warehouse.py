"""Jobs over TPC-H's tables, as a job file and as DuckDB's statements. All are left joins from lineitem."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

MONEY = "decimal(15,2)"
TYPES = {
    "lineitem": dict.fromkeys(["l_orderkey", "l_partkey", "l_suppkey", "l_linenumber"], "integer")
    | dict.fromkeys(["l_quantity", "l_extendedprice", "l_discount", "l_tax"], MONEY)
    | dict.fromkeys(["l_shipdate", "l_commitdate", "l_receiptdate"], "date"),
    "orders": {"o_orderkey": "integer", "o_custkey": "integer", "o_totalprice": MONEY, "o_orderdate": "date"},
    "customer": {"c_custkey": "integer", "c_nationkey": "integer"},
    "nation": {"n_nationkey": "integer"},
    "part": {"p_partkey": "integer"},
    "supplier": {"s_suppkey": "integer"},
}
# Each table's key on the left and on the right. A column's first letter is its table's.
KEYS = {
    "orders": ("l_orderkey", "o_orderkey"),
    "customer": ("o_custkey", "c_custkey"),
    "nation": ("c_nationkey", "n_nationkey"),
    "part": ("l_partkey", "p_partkey"),
    "supplier": ("l_suppkey", "s_suppkey"),
}
STAR = """l_orderkey l_linenumber l_quantity l_extendedprice l_discount l_shipdate o_orderdate o_orderpriority c_name
    c_mktsegment n_name p_brand p_type s_name""".split()


def scan(path: Path, types: dict[str, str]) -> str:
    if path.suffix == ".parquet":
        return f"read_parquet('{path}')"
    declared = ", ".join(f"{name}: '{'bigint' if kind == 'integer' else kind}'" for name, kind in types.items())
    return f"read_csv('{path}', header=true, all_varchar=true, delim=',', quote='\"'{f', types={{{declared}}}' if types else ''})"


def to_parquet(tables: Path, name: str) -> str:
    return f"copy (from {scan(tables / f'{name}.csv', TYPES[name])}) to '{tables / name}.parquet'"


@dataclass(frozen=True)
class Job:
    joins: list[str]
    source: str
    output: str
    select: list[str]

    def file(self, tables: Path, name: str) -> Path:
        return tables / f"{name}.{self.source if name == 'lineitem' else self.source.removesuffix('.gz')}"

    def types(self, name: str) -> dict[str, str]:
        return TYPES[name] if (self.source, self.output) == ("csv", "parquet") else {}

    def settings(self, tables: Path, out: Path) -> dict[str, object]:
        return {
            "tables": {
                name: {"path": str(self.file(tables, name))} | ({"types": self.types(name)} if self.types(name) else {})
                for name in ["lineitem", *self.joins]
            },
            "from": "lineitem",
            "joins": [{"table": name, "type": "left", "on": ["=".join(KEYS[name])]} for name in self.joins],
            "output": {"path": str(out), "format": self.output} | ({"select": self.select} if self.select else {}),
        }

    def statements(self, tables: Path, out: Path) -> list[str]:
        """They write the result, and then count each join's unmatched rows on the left and on the right."""
        used = {*self.select, *(column for name in self.joins for column in KEYS[name])}
        joined = "lineitem" + "".join(f" left join {name} on {' = '.join(KEYS[name])}" for name in self.joins)
        sql = [f"create view lineitem as from {scan(self.file(tables, 'lineitem'), self.types('lineitem'))}"]
        for name in self.joins:
            columns = ", ".join(sorted(column for column in used if column[0] == name[0])) if self.select else "*"
            sql.append(f"create table {name} as select {columns} from {scan(self.file(tables, name), self.types(name))}")
        sql.append(f"copy (select {', '.join(self.select) or '*'} from {joined}) to '{out}' (format {self.output}, per_thread_output)")
        sql.append(f"create table keys as select {', '.join(KEYS[name][0] for name in self.joins)} from {joined}")
        for name in self.joins:
            sql += [f"select count(*) from {one} anti join {other} on {' = '.join(KEYS[name])}" for one, other in (("keys", name), (name, "keys"))]
        return sql

    def checksum(self, out: Path) -> str:
        return f"select sum(hash(t::varchar)) from {scan(out / f'[!_]*.{self.output}', {})} t"


JOBS = {
    "star": Job(list(KEYS), "csv", "csv", STAR),
    "landing": Job(list(KEYS), "csv", "parquet", STAR),
    "parquet": Job(["orders"], "parquet", "parquet", []),
    "narrow": Job(["orders"], "parquet", "parquet", ["l_orderkey", "l_extendedprice", "o_custkey", "o_orderdate"]),
    "gzip": Job(["orders"], "csv.gz", "csv", []),
}
