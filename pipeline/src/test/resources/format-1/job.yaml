name: format-1
tables:
  l: {path: l.csv, checks: {max_rejected: 1}}
  r: {path: r.csv}
from: l
joins: [{table: r, type: left, on: [k]}]
output: {path: out}
