# yaml-language-server: $schema=../job.schema.json
# A left join, written as plain text: no header, spaces between values, and NULL for a missing salary.
name: employee-salary
tables:
  employee:
    path: data/employee.txt
    columns: [company, name]
  salary:
    path: data/salary.txt
    columns: [company, salary]
from: employee
joins:
  - table: salary
    type: left
    on: [company]
output:
  path: out/employee-salary
  delimiter: " "
  header: false
  null_text: "NULL"
