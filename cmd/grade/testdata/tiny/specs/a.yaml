version: 1
questions:
  - {id: one, kind: formula, function: One, marks: 2}
  - {id: two, kind: formula, function: Two, marks: 2}
  - {id: why, kind: manual, marks: 4}
