tables:
  l:
    path: ${day}.csv
    types:
      amount: {type: "decimal(9,2)", decimal: ",", thousands: "."}
      at: {type: timestamp, pattern: "dd/MM/yyyy HH:mm", zone: UTC}
  r: {path: "known-${day}.csv"}
from: l
joins: [{table: r, on: [k], carry: {for: 7 days}}]
output: {path: "out/${day}", select: [id, amount, at, l._file, l._line]}
