# want: zero
# why: puts M = max f into f/(M g) as the lab hints, which accepts b-a times too readily (KS distance 0.031, 0.13, 0.10, 0.17).
# diagnosis: the lab's M is the peak of f, not of f/g, so dividing by M*g as it hints accepts b - a times too readily. With that M the test is U <= f/M.

truncated_normal_ar <- function(n, mu, sigma, a, b) {
  f <- function(x) dnorm(x, mu, sigma) / diff(pnorm(c(a, b), mu, sigma))
  M <- f(min(b, max(a, mu)))
  x <- numeric(0)
  while (length(x) < n) {
    y <- runif(n, a, b)
    x <- c(x, y[runif(n) <= f(y) / (M * dunif(y, a, b))])
  }
  list(samples = x[1:n])
}
