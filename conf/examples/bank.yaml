# yaml-language-server: $schema=../job.schema.json
# Reconciles a bank's statement with the ledger. The statement's title lines need no setting.
name: bank
tables:
  statement:
    path: data/bank/statement.csv
    types:
      Booked: {type: date, pattern: dd.MM.yyyy}
      Amount: {type: "decimal(12,2)", decimal: ",", thousands: "."}
    footer: ["Total;;;{sum Amount}"]
  ledger:
    path: data/bank/ledger.csv
    types: {value_date: date, paid: "decimal(12,2)"}
from: statement
joins:
  - table: ledger
    type: full
    on: [Reference=ref]
    compare:
      - Booked=value_date
      - Payee=party:ignore-case
      - {left: Amount, right: paid, within: 0.01}
output:
  path: out/bank
  select: [_status, Reference, Booked, Amount, ref, value_date, paid]
