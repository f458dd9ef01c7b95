# yaml-language-server: $schema=../job.schema.json
# A bank statement against the ledger, matched by rules. What is left at a month's end waits for the next.
name: month-end
params: {month_end: 2026-01-31}
tables:
  statement:
    path: data/month-end/${month_end}/statement.csv
    types:
      Booked: date
      amount: {type: "decimal(12,2)", plus: Credit, minus: Debit, currency: "$", thousands: ","}
  ledger:
    path: data/month-end/${month_end}/ledger.csv
    types: {posted: date, amount: "decimal(12,2)"}
  by_hand: {path: "data/month-end/${month_end}/by-hand.csv"}
from: statement
joins:
  - table: ledger
    type: full
    match:
      - {name: by-hand, listed: by_hand, left: Id=bank_id, right: entry=ledger_entry}
      - {name: reference, on: [Reference=ref, amount]}
      - {name: payout, on: [Reference=ref], sum: {left: amount, right: amount, many: right}}
      - name: amount
        on: [amount]
        near: [{left: Booked, right: posted, from: -3 days, through: 1 day}]
    carry: {for: 90 days}
output:
  path: out/month-end/${month_end}
  select: [Id, entry, ledger.amount, _rule, _match]
