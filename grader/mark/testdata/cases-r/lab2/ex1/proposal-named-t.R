# want: zero
# why: the proposal is called T, so log = T reads as false and the density is used for its logarithm (KS distance 0.25).
# diagnosis: wrong shape

beta_ar_uniform <- function(n) {
  log_M <- log(2.4576)
  x <- numeric(n)
  k <- 0
  while (k < n) {
    T <- runif(1)
    if (log(runif(1)) <= dbeta(T, 2, 5, log = T) - log_M) {
      k <- k + 1
      x[k] <- T
    }
  }
  x
}
