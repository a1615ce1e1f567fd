# want: partial 3.6/6
# why: samples with the right constant, 5, but reports the global M = 2.4576 of the exercise before.
# diagnosis: reported M not the one in use

M <- dbeta(0.2, 2, 5)

beta_ar_beta22 <- function(n) {
  M22 <- 5
  x <- numeric(0)
  while (length(x) < n) {
    m <- n - length(x)
    y <- rbeta(m, 2, 2)
    x <- c(x, y[runif(m) * M22 * dbeta(y, 2, 2) <= dbeta(y, 2, 5)])
  }
  list(samples = x, M = M)
}
