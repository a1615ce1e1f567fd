# want: zero
# why: i <- i - 1 does not repeat a turn of a for loop, so every rejection leaves a 0 (13%, 43%, 60% of the samples).
# diagnosis: slots left at zero

rfa <- function(n, a) {
  x <- numeric(n)
  for (i in 1:n) {
    y <- 1 / runif(1)
    if (runif(1) < y^2 / (y^2 + a * (cos(y) + 1))) {
      x[i] <- y
    } else {
      i <- i - 1
    }
  }
  x
}
