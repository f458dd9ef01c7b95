# yaml-language-server: $schema=../job.schema.json
# A night's orders against a customer list that went through a spreadsheet. Many keys nearly match.
name: orders
params: {day: 2026-01-31}
tables:
  orders:
    path: data/orders-${day}.csv
    checks: {max_rejected: 2}
  customers:
    path: data/customers.csv
from: orders
joins:
  - table: customers
    type: left
    on: [customer_id=id]
    checks: {max_unmatched_left: 40%}
output:
  path: out/orders/${day}
  select: [order_id, amount, customers.name as customer, region]
