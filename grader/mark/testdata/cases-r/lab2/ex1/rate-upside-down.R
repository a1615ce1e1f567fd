# want: partial 4.2/7
# why: right samples and M, but the acceptance_rate reported is trials over n, 2.46 for 0.407.
# diagnosis: rate upside down

beta_ar_uniform <- function(n) {
  M <- dbeta(0.2, 2, 5)
  x <- numeric(0)
  total <- 0
  while (length(x) < n) {
    m <- n - length(x)
    y <- runif(m)
    x <- c(x, y[runif(m) <= dbeta(y, 2, 5) / M])
    total <- total + m
  }
  list(samples = x, acceptance_rate = total / n, trials = total, M = M)
}
