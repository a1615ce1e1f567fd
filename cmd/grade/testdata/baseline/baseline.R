# What a lecturer would run without this project: one correct answer in the lab's
# one-trial-a-turn style, then ks.test and chisq.test, on the 24 sampling cases.
# No isolation and no report. Usage: Rscript baseline.R [n]
args <- commandArgs(TRUE)
n <- if (length(args)) as.numeric(args[1]) else 2e5
set.seed(1)

reject <- function(propose, keep) {
  out <- numeric(n); got <- 0
  while (got < n) {
    y <- propose()
    if (runif(1) <= keep(y)) { got <- got + 1; out[got] <- y }
  }
  out
}
continuous <- function(x, cdf) {
  v <- cdf(x)
  min(suppressWarnings(ks.test(v, "punif"))$p.value, chisq.test(tabulate(pmin(floor(v * 20), 19) + 1, 20))$p.value)
}
discrete <- function(k, p) chisq.test(tabulate(pmin(k, length(p)), length(p)), p = p)$p.value
unit <- function() runif(1)
beta25 <- function(x) pbeta(x, 2, 5)

ps <- discrete(findInterval(runif(n), c(0, .2, .4, .9)), c(.2, .2, .5, .1))
for (p in c(1 / 3, .05, .9)) {
  head <- dgeom(0:qgeom(.98, p), p)
  ps <- c(ps, discrete(ceiling(log(runif(n)) / log1p(-p)), c(head, 1 - sum(head))))
}
ps <- c(ps, continuous(qcauchy(runif(n)), pcauchy), continuous(1 / runif(n), function(x) 1 - 1 / x))
for (d in list(c(qexp, pexp), c(qlogis, plogis))) {
  u <- runif(n); x <- d[[1]](u); y <- d[[1]](1 - u)
  stopifnot(cor(x, y) < 0)
  ps <- c(ps, continuous(x, d[[2]]), continuous(y, d[[2]]))
}
ps <- c(ps, continuous(reject(unit, function(y) 6.75 * y^2 * (1 - y)), function(x) pbeta(x, 3, 2)))
for (l in c(.5, 1, 2))
  ps <- c(ps, continuous(reject(function() rexp(1, l), function(y) exp(-(y - l)^2 / 2)), function(x) 2 * pnorm(x) - 1))
for (a in c(.5, 5, 20)) {
  t <- (1:2e5 - .5) / 2e5; w <- cumsum(1 / (a * (cos(1 / (1 - t)) + 1) * (1 - t)^2 + 1))
  cdf <- approxfun(c(0, t + .25e-5), c(0, w / w[length(w)]), rule = 2)
  ps <- c(ps, continuous(reject(function() 1 / runif(1), function(y) y^2 / (a * (cos(y) + 1) + y^2)), function(x) cdf(1 - 1 / x)))
}
for (twice in 1:2) # Exercise 1, and Exercise 4 charged at the same cost
  ps <- c(ps, continuous(reject(unit, function(y) dbeta(y, 2, 5) / 2.4576), beta25))
for (g in list(c(2, 2, 5), c(1, 3, 40 / 27)))
  ps <- c(ps, continuous(reject(function() rbeta(1, g[1], g[2]), function(y) dbeta(y, 2, 5) / (g[3] * dbeta(y, g[1], g[2]))), beta25))
for (k in list(c(0, 1, -1, 1), c(0, 1, -3, 3), c(0, 1, 2, 4), c(5, 2, 0, 3))) {
  top <- dnorm(min(max(k[1], k[3]), k[4]), k[1], k[2]); ends <- pnorm(k[3:4], k[1], k[2])
  x <- reject(function() runif(1, k[3], k[4]), function(y) dnorm(y, k[1], k[2]) / top)
  ps <- c(ps, continuous(x, function(x) (pnorm(x, k[1], k[2]) - ends[1]) / diff(ends)))
}
x <- reject(function() rgamma(1, 45.5, 10), function(y) dgamma(y, 46, 11) / (16.1655 * dgamma(y, 45.5, 10)))
ps <- c(ps, continuous(x, function(x) pgamma(x, 46, 11)))
cat(length(ps), "samples tested; smallest p-value", min(ps), "\n")
stopifnot(min(ps) > 1e-6)
