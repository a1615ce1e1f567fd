# want: partial 4.2/7
# why: right distribution, but ifelse evaluates dbeta at every proposal, where the gap needs 0.371 of them.
# diagnosis: squeezes not used

beta_ear <- function(n) {
  M <- 2.4576
  gl <- function(x) pmax(0, M * (1 - ((x - 0.2) / 0.15)^2))
  gu <- function(x) pmin(M, 30 * x, 3.1640625 * (1 - x))
  x <- numeric(0)
  while (length(x) < n) {
    m <- n - length(x)
    y <- runif(m)
    h <- M * runif(m)
    keep <- ifelse(h <= gl(y), TRUE, ifelse(h > gu(y), FALSE, h <= dbeta(y, 2, 5)))
    x <- c(x, y[keep])
  }
  x
}
