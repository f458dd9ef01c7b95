"""Jobs over many nights: rows that wait under carry, and trace."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

WORKLOADS = ["carry", "open", "decade", "trace"]


def day(number: int) -> str:
    return str(date(2016, 1, 1) + timedelta(number))


@dataclass(frozen=True)
class Nights:
    """`dim` gives the tables of that workload at a scale, and `sql` runs statements in DuckDB."""

    tagjoin: str
    target: Path
    dim: Callable[[float], Path]
    sql: Callable[..., str]
    scale: float
    runs: int

    @contextmanager
    def folder(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.target) as name:
            yield Path(name)

    def call(self, folder: Path, *args: str, heap: str = "") -> str:
        environment = os.environ | ({"JAVA_OPTS": f"-Xmx{heap}"} if heap else {})
        done = subprocess.run([self.tagjoin, *args], cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"tagjoin {' '.join(args)} failed: {done.stderr[-800:]}")
        return done.stdout

    def night(self, folder: Path, job: str, number: int, heap: str = "") -> tuple[float, Any]:
        """Returns the run's seconds, and its join's part of the report."""
        shutil.rmtree(folder / job / day(number), ignore_errors=True)
        start = time.perf_counter()
        self.call(folder, "run", f"{job}.yaml", "-p", f"day={day(number)}", heap=heap)
        seconds = time.perf_counter() - start
        return seconds, json.loads((folder / job / day(number) / "_report.json").read_text())["joins"][0]

    def medians(self, contenders: Sequence[Callable[[], float]]) -> list[float]:
        rounds = [[run() for run in contenders] for _ in range(self.runs)]
        return [statistics.median(times) for times in zip(*rounds)]

    def carry(self) -> None:
        """Each night lacks another 8% of the departments. With the unknown keys, a tenth of its rows wait."""
        tables = self.dim(self.scale)
        with self.folder() as folder:
            header, *rows = (tables / "right.csv").read_text().splitlines(keepends=True)
            for number in (0, 1):
                (folder / f"{day(number)}.csv").write_text(header + "".join(row for i, row in enumerate(rows) if i % 25 // 2 != number))
            write_job(folder, "plain", tables / "left.csv", "${day}.csv", carry=False)
            write_job(folder, "carry", tables / "left.csv", "${day}.csv")
            self.night(folder, "carry", 0)
            plain, carry = self.medians([lambda: self.night(folder, "plain", 1)[0], lambda: self.night(folder, "carry", 1)[0]])
            counts = self.night(folder, "carry", 1)[1]["carry"]
            print(f"carry    {carry:7.2f} s  {carry / plain:.2f} x without carry; {counts['brought']:,} rows brought, {counts['open']:,} open", flush=True)

    def open(self) -> None:
        """No row finds its partner on the first two nights, and nearly all do on the third."""
        tables = self.dim(self.scale)
        with self.folder() as folder:
            for number in range(3):
                (folder / f"right-{day(number)}.csv").write_text((tables / "right.csv").read_text() if number == 2 else "deptno,dname,loc\n1,a,b\n")
                if number:
                    with open(tables / "left.csv") as left:
                        (folder / f"{day(number)}.csv").write_text(left.readline() + left.readline())
            (folder / f"{day(0)}.csv").symlink_to(tables / "left.csv")
            write_job(folder, "carry", "${day}.csv", "right-${day}.csv")
            for number in range(3):
                seconds, join = self.night(folder, "carry", number, heap="256m")
                print(f"open     {seconds:7.2f} s  in 256 MB; {join['carry']['brought']:,} rows brought, {join['carry']['open']:,} open", flush=True)

    def decade(self) -> None:
        """The earlier nights are copies of one, whose reports count and name the nights as real ones would."""
        tables, nights = self.dim(self.scale / 10_000), 3650
        with self.folder() as folder:
            for job in ("month", "decade"):
                write_job(folder, job, tables / "left.csv", tables / "right.csv", wait="0 days")
            self.night(folder, "month", 0)
            (folder / "month").rename(folder / "model")
            report = json.loads((folder / "model" / day(0) / "_report.json").read_text())
            for job, first in (("month", nights - 30), ("decade", 0)):
                for number in range(first, nights):
                    out = shutil.copytree(folder / "model" / day(0), folder / job / day(number), copy_function=os.link, ignore=shutil.ignore_patterns("_report.json"))
                    report["params"]["day"] = day(number)
                    report["joins"][0]["carry"] |= {"night": day(number), "from": day(number - 1), "nights": number + 1}
                    (out / "_report.json").write_text(json.dumps(report))
            month, decade = self.medians([lambda: self.night(folder, "month", nights)[0], lambda: self.night(folder, "decade", nights)[0]])
            print(f"decade   {decade:7.2f} s  {decade / month:.2f} x with 30 earlier nights", flush=True)

    def trace(self) -> None:
        tables = self.dim(self.scale / 10)
        for part_format, read in (("csv", "read_csv('{}/*/part-*', header = true, all_varchar = true)"), ("parquet", "read_parquet('{}/*/part-*')")):
            with self.folder() as folder:
                write_job(folder, "plain", tables / "left.csv", tables / "right.csv", carry=False, part_format=part_format)
                for number in range(30):
                    self.night(folder, "plain", number)
                found = folder / "found.csv"
                search = f"copy (select * from {read.format(folder / 'plain')} where empno = '1000007') to '{found}'"
                lines: list[str] = []

                def ours() -> None:
                    lines[:] = self.call(folder, "trace", "plain.yaml", "empno=1000007").splitlines()

                duckdb, tagjoin = self.medians([lambda: timed(lambda: self.sql(search)), lambda: timed(ours)])
                if not sum(",published," in line for line in lines) == len(found.read_text().splitlines()) - 1 == 30:
                    sys.exit("tagjoin disagrees with duckdb on trace")
                print(f"trace    {tagjoin:7.2f} s  {tagjoin / duckdb:.2f} x duckdb, in {part_format}", flush=True)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def write_job(folder: Path, name: str, left: Path | str, right: Path | str, carry: bool = True, wait: str = "7 days", part_format: str = "csv") -> None:
    job = {
        "tables": {"left": {"path": str(left), "checks": {"repeated_files": "allow"}}, "right": {"path": str(right), "checks": {"repeated_files": "allow"}}},
        "from": "left",
        "joins": [{"table": "right", "type": "left", "on": ["deptno"]} | ({"carry": {"for": wait}} if carry else {})],
        "output": {"path": name + "/${day}", "format": part_format},
    }
    (folder / f"{name}.yaml").write_text(json.dumps(job))
