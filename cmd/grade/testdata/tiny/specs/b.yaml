version: 1
questions:
  - id: twice
    kind: formula
    function: Twice
    params: [x]
    marks: 4
    cases: [{x: 1}, {x: 7.654321, hidden: true}]
