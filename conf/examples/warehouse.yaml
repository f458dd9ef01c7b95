# yaml-language-server: $schema=../job.schema.json
# The same orders, cleaned up, enriched from two tables, and landed as typed Parquet.
name: warehouse
params: {day: 2026-01-31}
tables:
  orders:
    path: data/orders-${day}.csv
    nulls: [N/A]
    types: {order_id: integer, placed: date, amount: "decimal(10,2)"}
    checks: {max_rejected: 2}
  customers:
    path: data/customers.csv
    nulls: [N/A]
  regions:
    path: data/regions.csv
from: orders
joins:
  - table: customers
    type: left
    on: [customer_id=id:ignore-case]
  - table: regions
    type: left
    on: [customers.region=code]
    checks: {cardinality: many-to-one}
output:
  path: out/warehouse/${day}
  format: parquet
  select: [order_id, placed, amount, customers.name as customer, regions.name as region]
