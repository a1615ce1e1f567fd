# want: zero
# why: 1.5n proposals yield only 0.84n acceptances, so the last 16% of the samples are NA.
# diagnosis: too few, and then NaN

rbeta32 <- function(n) {
  m <- ceiling(1.5 * n)
  y <- runif(m)
  accepted <- y[runif(m) <= dbeta(y, 3, 2) * 9 / 16]
  accepted[1:n]
}
