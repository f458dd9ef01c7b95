# yaml-language-server: $schema=../job.schema.json
# Each night's orders become a partition of an Iceberg table. Its catalog is a SQLite file, so no server is needed.
name: iceberg
params: {day: 2026-03-02}
catalog: {type: jdbc, uri: "jdbc:sqlite:out/lake/catalog.db", warehouse: out/lake}
tables:
  orders: {path: "data/late/${day}/orders.csv", types: {order_id: integer}}
  customers: {path: "data/late/${day}/customers.csv"}
from: orders
joins:
  - table: customers
    type: left
    on: [customer_id=id]
    carry: {for: 2 days}
output:
  iceberg: sales.orders
  partition: {day: "${day}"}
  work: out/work
  select: [order_id, name]
