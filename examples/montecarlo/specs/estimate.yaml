# yaml-language-server: $schema=../../../docs/spec.schema.json
version: 1
title: Estimators and variance reduction

questions:
  - id: plain
    title: An integral by plain Monte Carlo
    text: Estimate the integral of exp(-x^2) from 0 to b, from n uniform points.
    kind: estimator
    function: PlainIntegral
    params: [b]
    marks: 5
    truth: sqrt(pi) * (pnorm(b * sqrt(2)) - 1/2)
    max_draws_per_sample: 1
    cases: [{b: 2}, {b: 5}]

  - id: antithetic
    title: Antithetic variates
    text: Estimate E exp(U), for a uniform U, from n/2 antithetic pairs.
    kind: estimator
    function: AntitheticMean
    marks: 5
    truth: exp(1) - 1
    plain: PlainMean
    max_draws_per_sample: 0.5

  - id: control
    title: A control variate
    text: >
      Estimate E exp(U) from n uniforms, with U itself as a control. Use the best
      coefficient, which you may work out or estimate from the same draws.
    kind: estimator
    function: ControlMean
    marks: 5
    truth: exp(1) - 1
    plain: PlainMean
    max_draws_per_sample: 1
    mistakes:
      - centre: exp(1) - 1 - (18 - 6*exp(1))/2
        hint: a multiple of U is taken off, but its mean is not put back; the control is U - 1/2.
      - variance: (exp(2) - 1)/2 - (exp(1) - 1)^2 + (18 - 6*exp(1))^2 / 4
        hint: the control is being added, which makes the variance worse than with none; subtract it.

  - id: why
    title: When does it help?
    text: >
      Would antithetic pairs help to estimate E (U - 1/2)^2? Would U help as a
      control? Give a reason for each.
    kind: manual
    marks: 4
    notes: >
      Neither would. The function is symmetric about 1/2, so the two of a pair
      are equal, and its covariance with U is 0. Two marks for each.

  - id: tail
    title: A rare event by importance sampling
    text: >
      Estimate P(Z > c), for a standard normal Z, from n proposals. Any proposal
      will do that is as good as N(c, 1).
    kind: estimator
    function: NormalTail
    params: [c]
    marks: 6
    truth: pnorm(-c)
    plain: PlainTail
    max_draws_per_sample: 2
    cases: [{c: 3}, {c: 4}]
    mistakes:
      - centre: 1/2
        hint: half of the proposals exceed c, and each is counted as 1; weight it by the target's density over the proposal's.

  - id: posterior
    title: A posterior mean by self-normalised weights
    text: >
      The data are Cauchy with location theta and scale 1, and theta has a N(0, 1)
      prior. Estimate its posterior mean from n draws of the prior. The standard
      error may come from the delta method or from the effective sample size.
    kind: estimator
    function: PosteriorMean
    params: [{data: vector}]
    marks: 6
    coverage: [0.6, 0.85]   # the effective sample size covers 0.81
    cases:
      - {data: spring.csv}
      - {data: autumn.csv, hidden: true}
    mistakes:   # hints are given for visible cases only, so these are the first case's
      - centre: 0.18466
        hint: the prior is counted twice; the draws already come from it, so the weight is the likelihood alone.
      - centre: 0.00091527
        hint: the weighted sum is divided by n; the posterior's constant is unknown, so divide by the sum of the weights.

  - id: bootstrap
    title: Bootstrap means
    text: Return the means of n bootstrap resamples of the data.
    kind: sampler
    function: BootMeans
    params: [{data: vector}]
    marks: 5
    target: reference
    draws: [uniform, index]
    cases:
      - {data: [2.1, 0.4, 9.7, 3.3, 1.2, 5.8, 0.9, 4.6]}
      - {data: [14.2, 3.6, 7.7, 0.8, 5.1, 22.9, 9.4, 2.3, 11.6, 6.5, 18.3], hidden: true}

  - id: lcg
    title: A linear congruential generator
    text: Return the next count values of x = (a x + c) mod m. The seed is not one of them.
    kind: formula
    function: LCG
    params: [{count: whole}, {a: whole}, {c: whole}, {m: whole}, {seed: whole}]
    returns: wholes
    marks: 3
    cases:
      - {count: 8, a: 5, c: 3, m: 16, seed: 7, want: [6, 1, 8, 11, 10, 5, 12, 15]}
      - {count: 5, a: 16807, c: 0, m: 2147483647, seed: 42}
