version: 1
questions:
  - {id: coin, kind: sampler, function: Coin, marks: 1, target: reference}
  - {id: twice, kind: formula, function: Twice, marks: 1, params: [x], cases: [{x: 0}, {x: 3}]}
