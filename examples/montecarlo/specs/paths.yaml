# yaml-language-server: $schema=../../../docs/spec.schema.json
version: 1
title: Points and paths
samples: 100000

questions:
  - id: bivariate
    title: A correlated pair
    text: Return n pairs of standard normals with correlation rho.
    kind: sampler
    function: Bivariate
    params: [rho]
    marks: 4
    target: {mean: [0, 0], covariance: [[1, rho], [rho, 1]]}
    draws: &basic [uniform, exp, normal, index]
    cases: [{rho: 0.3}, {rho: -0.8}]

  - id: disc
    title: Points in a disc
    text: Return n points that are uniform in the disc of radius 1 about the origin.
    kind: sampler
    function: Disc
    marks: 4
    draws: *basic
    views:
      - {name: the squared radius, of: sum(x^2), target: {family: uniform, min: 0, max: 1}}
      - {name: the slope from the origin, of: "x[2] / x[1]", target: {family: cauchy, location: 0, scale: 1}}
      - x[1]
      - x[2]
      - x[1] + x[2]
    mistakes:
      - view: sqrt(sum(x^2))
        samples: {family: uniform, min: 0, max: 1}
        hint: the radius is uniform, which crowds the centre; area grows as its square, so take the root of a uniform.

  - id: arrivals
    title: A Poisson process that ebbs and flows
    text: >
      Return n runs of the Poisson process on [0, 5] whose intensity at time t is
      rate (1 + sin t). Each row has one run's arrival times, in rising order.
    kind: sampler
    function: Arrivals
    params: [rate]
    returns: matrix
    marks: 6
    draws: [uniform, exp, normal, index, poisson]
    cases: [{rate: 0.3}, {rate: 1.5}]
    mistakes:
      - view: length(x)
        samples: {family: poisson, lambda: rate * (6 - cos(5) - 2)}
        hint: the intensity is cut off at rate; thinning needs a bound that is never below it, such as 2 rate.
      - view: "length(x) == 1 ? x[1] : 0/0"
        samples: {family: uniform, min: 0, max: 5}
        hint: the times are spread evenly; given their number, they have a density proportional to the intensity.

  - id: gbm
    title: Geometric Brownian motion
    text: >
      Return n exact paths of geometric Brownian motion from 1, with drift mu and
      volatility sigma. Each row has the values at times 1/steps, 2/steps, ..., 1.
    kind: sampler
    function: GBM
    params: [mu, sigma, {steps: whole}]
    returns: matrix
    marks: 6
    draws: *basic
    cases: [{mu: 0.05, sigma: 0.4, steps: 6}]
    mistakes:
      - view: last(x)
        samples: {family: lognormal, mu: mu, sigma: sigma}
        hint: the logarithm drifts by mu; by Ito's formula it should drift by mu - sigma^2/2.
      - view: last(x)
        samples: {family: lognormal, mu: mu - sigma^2/2, sigma: sigma / sqrt(steps)}
        hint: the noise of a step is scaled by dt; it is the variance that is dt, so take its root.

  - id: euler
    title: Exact or approximate?
    text: Euler's scheme multiplies by 1 + mu dt + sigma sqrt(dt) Z at each step. Give two ways in which its paths differ from exact ones.
    kind: manual
    marks: 3
    notes: They can be negative, and their mean at time 1 is (1 + mu dt)^steps and not exp(mu). Accept a remark on the skew of one step.
