# One question for each kind of target that the built-in course does not use.
version: 1
samples: 50000
questions:
  - {id: unknown, kind: sampler, function: Sum, marks: 1, target: reference}
  - {id: unknown-counts, kind: sampler, function: Dice, marks: 1, target: reference}
  - id: mixture
    kind: sampler
    function: Mixture
    marks: 1
    draws: [uniform, normal]
    target:
      mixture:
        - {weight: 0.3, family: normal, mu: -2, sigma: 0.5}
        - {weight: 0.7, family: normal, mu: 3, sigma: 1}
  - id: counts
    kind: rejection
    function: Counts
    marks: 1
    check_m: true
    target: {mass: 0.5^x / x, support: [1, inf]}
    proposal: {family: geometric, p: 0.5}
  - {id: coins, kind: pair, function: Coins, marks: 1, target: {family: binomial, size: 3, p: 0.4}}
  - {id: pole, kind: sampler, function: Pole, marks: 1, draws: [gamma], target: {family: gamma, shape: 0.1, rate: 2}}
  - id: secret
    kind: sampler
    function: Secret
    params: [rate]
    marks: 3
    target: {family: exponential, rate: rate}
    cases: [{rate: 7.654321, hidden: true}, {rate: 1}, {rate: 2}]
  - id: secret-value
    kind: formula
    function: SecretValue
    params: [x]
    marks: 2
    cases: [{x: 1}, {x: 7.654321, hidden: true}]
