# want: zero
# why: exp(lambda^2)/2 in place of exp(lambda^2/2) gives 1.084 for 1.315 at lambda = 1.

half_normal_c <- function(lambda) sqrt(2 / pi) * exp(lambda^2) / 2 / lambda
