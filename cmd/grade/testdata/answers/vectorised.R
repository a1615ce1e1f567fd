# A correct submission that draws whole vectors at a time.

# Keep is the chance of keeping a proposal, and 1/M its mean.
reject <- function(n, M, propose, keep) {
  x <- numeric(0)
  while (length(x) < n) {
    size <- min(ceiling(1.02 * M * (n - length(x))) + 100, 1e6)
    y <- propose(size)
    x <- c(x, y[runif(size) <= keep(y)])
  }
  list(samples = x[1:n], M = M)
}

rq1 <- function(n) c(1, 2, 3, 4.5)[findInterval(runif(n), c(0, 0.2, 0.4, 0.9))]
pgeom2 <- function(x, p) 1 - (1 - p)^x
rgeom2 <- function(n, p) ceiling(log(runif(n)) / log(1 - p))
pcauchy2 <- function(x) 0.5 + atan(x) / pi
rcauchy2 <- function(n) tan(pi * (runif(n) - 0.5))

antithetic <- function(n, quantile) {
  u <- runif(n)
  list(x = quantile(u), y = quantile(1 - u))
}

rbeta32 <- function(n) reject(n, 16 / 9, runif, function(y) 6.75 * y^2 * (1 - y))
half_normal_c <- function(lambda) sqrt(2 / pi) * exp(lambda^2 / 2) / lambda
best_lambda <- function() 1

rhalfnorm <- function(n, lambda) {
  reject(n, half_normal_c(lambda), function(size) rexp(size, lambda), function(y) exp(-(y - lambda)^2 / 2))
}

rf0 <- function(n) 1 / runif(n)
rfa <- function(n, a) reject(n, 2, rf0, function(y) y^2 / (y^2 + a * (cos(y) + 1)))$samples

beta_mode <- function(a, b) (a - 1) / (a + b - 2)
f <- function(x) dbeta(x, 2, 5)
peak <- f(beta_mode(2, 5))
beta_ar_uniform <- function(n) reject(n, peak, runif, function(y) f(y) / peak)
beta_ar_beta22 <- function(n) reject(n, 5, function(size) rbeta(size, 2, 2), function(y) (1 - y)^3)
beta_ar_beta13 <- function(n) reject(n, 40 / 27, function(size) rbeta(size, 1, 3), function(y) 6.75 * y * (1 - y)^2)

truncated_normal_ar <- function(n, mu, sigma, a, b) {
  top <- dnorm(min(max(mu, a), b), mu, sigma)
  M <- top * (b - a) / diff(pnorm(c(a, b), mu, sigma))
  reject(n, M, function(size) runif(size, a, b), function(y) dnorm(y, mu, sigma) / top)
}

gl <- function(x) peak * pmax(0, 1 - ((x - 0.2) / 0.15)^2)
gu <- function(x) pmin(peak, 30 * x, 3.1640625 * (1 - x))

beta_ear <- function(n) {
  x <- numeric(0)
  while (length(x) < n) {
    y <- runif(n)
    height <- peak * runif(n)
    keep <- height <= gl(y)
    unsure <- !keep & height <= gu(y)
    keep[unsure] <- height[unsure] <= f(y[unsure])
    x <- c(x, y[keep])
  }
  x[1:n]
}

# This is the lab's own proposal, which needs 16 trials for each sample.
bayesian_ar <- function(n) {
  ratio <- function(y) dgamma(y, 46, 11) / dgamma(y, 45.5, 10)
  reject(n, ratio(0.5), function(size) rgamma(size, 45.5, 10), function(y) ratio(y) / ratio(0.5))
}
