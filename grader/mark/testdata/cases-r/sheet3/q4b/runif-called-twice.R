# want: partial 2.4/4
# why: right margins, but 1 - runif(n) is a new draw, so the partners are independent.
# diagnosis: pair not from one uniform

antithetic <- function(n, quantile) {
  list(x = quantile(runif(n)), y = quantile(1 - runif(n)))
}
