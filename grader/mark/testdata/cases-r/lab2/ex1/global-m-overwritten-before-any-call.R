# want: partial 4.2/7
# why: the script never calls the answer, so it gets the last M, 5, which is valid but twice the best; rate 0.2.
# diagnosis: M larger than need be

M <- dbeta(0.2, 2, 5)

beta_ar_uniform <- function(n) {
  x <- numeric(0)
  while (length(x) < n) {
    m <- n - length(x)
    y <- runif(m)
    x <- c(x, y[runif(m) <= dbeta(y, 2, 5) / M])
  }
  list(samples = x, M = M)
}

# For the Beta(2,2) proposal
M <- 5
