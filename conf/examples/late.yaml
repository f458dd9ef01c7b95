# yaml-language-server: $schema=../job.schema.json
# Orders whose customer arrives on a later day. Each waits for up to two days, and is published once.
name: late
params: {day: 2026-03-02}
tables:
  orders: {path: "data/late/${day}/orders.csv"}
  customers: {path: "data/late/${day}/customers.csv"}
from: orders
joins:
  - table: customers
    type: left
    on: [customer_id=id]
    carry: {for: 2 days}
output:
  path: out/late/day=${day}
  select: [order_id, name, orders._file, orders._line]
