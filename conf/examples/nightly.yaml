# yaml-language-server: $schema=../job.schema.json
# Orders that were partly sent again, the customer as they were at the time, and the last weekday's exchange rate.
name: nightly
params: {day: 2026-02-02}
tables:
  orders:
    path: data/nightly/${day}/orders-*.csv
    types:
      ordered_at: {type: timestamp, pattern: "dd/MM/yyyy HH:mm"}
      amount: {type: "decimal(12,2)", decimal: ",", thousands: "."}
    unique: {by: [order_id], latest: _file}
    where: {status: {not: [cancelled]}}
    checks: {max_change: 30%}
  customers:
    path: data/nightly/customers.csv
    types: {valid_from: date, valid_to: date}
  rates:
    path: data/nightly/rates.csv
    types: {rate_day: date}
from: orders
joins:
  - table: customers
    type: left
    on: [{left: customer, right: id, how: ignore-case:ignore-leading-zeros, left_prefix: C-}]
    as_of: {left: ordered_at, from: valid_from, before: valid_to}
    checks: {max_unmatched_left: 25%}
  - table: rates
    type: left
    on: [currency]
    as_of: {left: ordered_at, from: rate_day, within: 4 days}
output:
  path: out/nightly/day=${day}
  select: [order_id, name, tier, amount, currency, euros]
