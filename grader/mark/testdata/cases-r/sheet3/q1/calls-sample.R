# want: zero
# why: right distribution, but sample is a forbidden draw.
# diagnosis: forbidden randomness

rq1 <- function(n) {
  sample(c(1, 2, 3, 4.5), size = n, replace = TRUE, prob = c(2, 2, 5, 1))
}
