# want: zero
# why: as.numeric of a factor gives its codes, so 10% of the samples are 4 in place of 4.5.
# diagnosis: wrong probabilities

rq1 <- function(n) {
  band <- cut(runif(n), c(0, 0.2, 0.4, 0.9, 1), labels = c(1, 2, 3, 4.5))
  as.numeric(band)
}
