# yaml-language-server: $schema=../job.schema.json
# Each employee with their department. One has none, and one department has no one.
name: emp-dept
tables:
  emp:
    path: data/emp.txt
    columns: [empno, ename, job, mgr, hiredate, sal, comm, deptno]
  dept:
    path: data/dept.txt
    columns: [deptno, dname, loc]
from: emp
joins:
  - table: dept
    on: [deptno]
    strategy: repartition
    checks: {cardinality: many-to-one}
output:
  path: out/emp-dept
  select: [deptno, dname, empno, ename]
