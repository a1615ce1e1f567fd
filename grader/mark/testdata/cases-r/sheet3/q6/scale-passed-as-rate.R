# want: partial 2/6
# why: rexp is given the mean 1/lambda for its rate, which is right at lambda = 1 only (KS distance 0.43 at lambda = 2).
# diagnosis: rate used as scale

rhalfnorm <- function(n, lambda) {
  x <- numeric(0)
  while (length(x) < n) {
    y <- rexp(n, 1 / lambda)
    x <- c(x, y[runif(n) <= exp(-0.5 * (y - lambda)^2)])
  }
  x[1:n]
}
