# want: zero
# why: 1:n-1 runs from 0 to n-1, so the last sample stays 0, outside the support.
# diagnosis: one end never filled

rf0 <- function(n) {
  u <- runif(n)
  x <- numeric(n)
  for (i in 1:n-1) {
    x[i] <- 1 / (1 - u[i])
  }
  x
}
