"""The same line items in another format or in an Iceberg table, to show what that costs."""

from __future__ import annotations

from pathlib import Path

# Each column is as wide as its longest value at scale 1, and numbers stand on the right.
WIDTHS = {
    "l_orderkey": 8, "l_partkey": 7, "l_suppkey": 6, "l_linenumber": 1, "l_quantity": 5, "l_extendedprice": 9, "l_discount": 4, "l_tax": 4,
    "l_returnflag": 1, "l_linestatus": 1, "l_shipdate": 10, "l_commitdate": 10, "l_receiptdate": 10, "l_shipinstruct": 17, "l_shipmode": 7, "l_comment": 44,
}
NUMBERS = list(WIDTHS)[:8]
INTO_ICEBERG = {
    "catalog": {"type": "jdbc", "uri": "jdbc:sqlite:catalog.db", "warehouse": "lake"},
    "output": {"iceberg": "bench.lineitem", "partition": {"day": "2026-01-31"}},
}


def as_fixed_width(tables: Path) -> list[str]:
    """DuckDB's statements for lineitem.dat, and for the same rows as CSV. A value in the first cannot keep spaces at its ends."""
    line = " || ".join(f"{'lpad' if name in NUMBERS else 'rpad'}({name}, {width}, ' ')" for name, width in WIDTHS.items())
    return [
        f"create table t as select * replace (trim(l_comment) as l_comment) from read_csv('{tables}/lineitem.csv', all_varchar = true)",
        "copy t to '{d}/lineitem.csv'",
        f"copy (select {line} from t) to '{{d}}/lineitem.dat' (header false, quote '', delimiter '|')",
    ]


def as_orc(tables: Path, name: str) -> str:
    """Spark's statement for a Parquet table as ORC, in the same codec. It is one file too, since several of any format are also compared with each other."""
    return f"insert overwrite directory '{tables / name}.orc' using orc options (compression 'snappy') select /*+ coalesce(1) */ * from parquet.`{tables / name}.parquet`"


def iceberg_checksum(folder: Path) -> str:
    """DuckDB's checksum of the data files that a job in this folder has committed, without the partition's column."""
    return f"select sum(hash(t::varchar)) from (select * exclude (day) from read_parquet('{folder}/lake/bench/lineitem/data/*/*', hive_partitioning = false)) t"
