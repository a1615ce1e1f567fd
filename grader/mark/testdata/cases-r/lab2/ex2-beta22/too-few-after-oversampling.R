# want: zero
# why: 3n proposals at rate 0.2 yield only 0.6n samples.
# diagnosis: too few kept

beta_ar_beta22 <- function(n) {
  y <- rbeta(3 * n, 2, 2)
  ok <- runif(3 * n) <= (1 - y)^3
  list(samples = head(y[ok], n), acceptance_rate = mean(ok), M = 5)
}
