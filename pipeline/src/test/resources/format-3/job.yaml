tables:
  l:
    path: ${day}.csv
    types:
      amount: decimal(9,2)
      at: timestamp
  r: {path: "known-${day}.csv"}
from: l
joins: [{table: r, on: [k], carry: {for: 7 days}}]
output: {path: "out/${day}", select: [id, amount, at, l._file, l._line]}
