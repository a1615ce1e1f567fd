# want: zero
# why: one deciding uniform is recycled over every proposal, so the samples are flat on an interval (KS distance above 0.04 whatever it is).
# diagnosis: one uniform for many decisions

rbeta32 <- function(n) {
  u <- runif(1)
  x <- numeric(0)
  while (length(x) < n) {
    y <- runif(n)
    x <- c(x, y[u <= 27 / 4 * y^2 * (1 - y)])
  }
  x[1:n]
}
