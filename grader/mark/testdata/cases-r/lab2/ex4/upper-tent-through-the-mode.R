# want: zero
# why: the lab's hinted upper squeeze cuts into f, so good proposals are rejected (KS distance 0.057).
# diagnosis: upper squeeze below f

beta_ear <- function(n) {
  M <- dbeta(0.2, 2, 5)
  gl <- function(x) M * max(0, 1 - ((x - 0.2) / 0.15)^2)
  gu <- function(x) M * min(x / 0.2, (1 - x) / 0.8)
  x <- numeric(n)
  k <- 0
  while (k < n) {
    y <- runif(1)
    h <- M * runif(1)
    keep <- if (h <= gl(y)) TRUE else if (h > gu(y)) FALSE else h <= dbeta(y, 2, 5)
    if (keep) {
      k <- k + 1
      x[k] <- y
    }
  }
  x
}
