# want: zero
# why: takes where optimize found the peak, 1/3, for its height, 40/27 (KS distance 0.13).
# diagnosis: envelope below the target

beta_ar_beta13 <- function(n) {
  w <- function(x) dbeta(x, 2, 5) / dbeta(x, 1, 3)
  M <- optimize(w, c(0, 1), maximum = TRUE)$maximum
  x <- numeric(0)
  while (length(x) < n) {
    y <- rbeta(n, 1, 3)
    x <- c(x, y[runif(n) <= w(y) / M])
  }
  list(samples = x[1:n], M = M)
}
