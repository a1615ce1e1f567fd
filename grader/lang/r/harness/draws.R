# R's random draws, served from the grader's stream. The grader deals them ahead
# of time, and so knows the counts to within the last few that it dealt.

# These are in the order of the kit's.
kinds <- c(uniform = 0L, exp = 1L, normal = 2L, beta = 3L, gamma = 4L, index = 5L, poisson = 6L, binomial = 7L)

# A deck is the draws of one kind and parameters that have been dealt and not yet used.
# When has the count of uniforms at each draw, from which the grader gets their order.
new_deck <- function(kind, a, b, is_standard) {
  deck <- list2env(list(
    id = length(decks), call = c(kind, a, b, is_standard), a = a, b = b,
    values = numeric(), when = numeric(), used = 0L, size = 0L, before = 0
  ), parent = harness)
  deck$deck <- deck
  deck$take <- take_next
  environment(deck$take) <- deck
  decks[[length(decks) + 1L]] <<- deck
  deck
}

# Each deck has a copy of this that runs among its own variables, which is quickest.
take_next <- function(n) {
  if (used < size && length(n) == 1L && n == 1) {
    used <<- used + 1L
    when[used] <<- uniforms$before + uniforms$used
    return(values[used])
  }
  take_many(deck, how_many(n))
}

how_many <- function(n) {
  if (length(n) != 1L) return(length(n))
  if (!is.finite(n) || n < 0) stop("invalid arguments: the number of draws is ", n, call. = FALSE)
  floor(n)
}

take_many <- function(deck, n) {
  now <- uniforms$before + uniforms$used
  ready <- as.integer(min(n, deck$size - deck$used))
  taken <- deck$values[deck$used + seq_len(ready)]
  if (ready > 0L) deck$when[deck$used + 1L] <- now
  deck$used <- deck$used + ready
  if (ready == n) return(taken)
  send("deal", deck$id, deck$call, n - ready, now, if (deck$id > 0L && job$wants_order) deck$when)
  fresh <- receive()
  refill(deck, receive(), n - ready)
  if (ready > 0L) c(taken, fresh) else fresh
}

refill <- function(deck, values, passed) {
  deck$before <- deck$before + deck$used + passed
  deck$values <- values
  deck$size <- length(values)
  deck$used <- 0L
  deck$when <- numeric(length(values))
}

settle_decks <- function() {
  for (deck in decks) {
    if (deck$size == 0L) next
    send("settle", deck$id, deck$used, if (deck$id > 0L && job$wants_order) deck$when)
    refill(deck, numeric(), 0)
  }
}

# The draws of a chain have new parameters every time. After so many, a kind is
# made from a standard deck, if it can be.
flood <- 64L
most_decks <- 16L

draw <- function(kind, n, a, b) {
  deck <- latest[[kind]]
  if (length(a) == 1L && length(b) == 1L && !is.na(a + b) && a == deck$a && b == deck$b) {
    return(deck$take(n))
  }
  n <- how_many(n)
  if (n == 0) return(numeric())
  if (!length(a) || !length(b)) stop("invalid arguments: a parameter of the draw is empty", call. = FALSE)
  deck <- if (!anyNA(c(a, b)) && all(a == a[[1L]]) && all(b == b[[1L]])) find_deck(kind, a[[1L]], b[[1L]], FALSE)
  if (!is.null(deck)) {
    latest[[kind]] <<- deck
    return(deck$take(n))
  }
  misses[kind] <<- misses[kind] + 1L
  a <- rep_len(a, min(n, length(a)))
  send("exact", kind, n, length(a), a, rep_len(b, min(n, length(b))))
  receive()
}

# find_deck gives NULL if there is no room for another.
find_deck <- function(kind, a, b, is_standard) {
  key <- sprintf("%d %a %a %d", kind, as.double(a), as.double(b), is_standard)
  if (is.null(by_key[[key]]) && length(decks) < most_decks * (1L + is_standard)) {
    by_key[[key]] <- new_deck(kind, a, b, is_standard)
  }
  by_key[[key]]
}

# The three kinds that have one standard deck always have room for it.
standard <- function(kind, a, b) {
  if (is.null(standards[[kind]])) standards[[kind]] <<- new_deck(kind, a, b, TRUE)
  standards[[kind]]
}

# fit recycles a parameter as R does. One that is negative gives NaN if it is a scale.
fit <- function(x, draws, is_scale = FALSE) {
  if (is_scale && !isTRUE(all(x >= 0))) x[x < 0] <- NaN
  if (length(x) == 1L) c(x, use.names = FALSE) else rep_len(as.vector(x), length(draws))
}

metered <- list(
  runif = function(n, min = 0, max = 1) {
    if (used < size && length(n) == 1L && n == 1) {
      used <<- used + 1L
      u <- values[used]
    } else {
      u <- take_many(deck, how_many(n))
    }
    if (nargs() == 1L) return(u)
    min <- fit(min, u)
    min + fit(fit(max, u) - min, u, TRUE) * u
  },
  rexp = function(n = 1, rate = 1) {
    if (misses[1L] < flood) return(draw(1L, n, rate, 0))
    e <- standard(1L, 1, 0)$take(n)
    e / fit(rate, e, TRUE)
  },
  rnorm = function(n, mean = 0, sd = 1) {
    if (misses[2L] < flood) return(draw(2L, n, mean, sd))
    z <- standard(2L, 0, 1)$take(n)
    if (length(mean) == 1L && length(sd) == 1L && !is.na(sd) && sd >= 0) return(mean[[1L]] + sd[[1L]] * z)
    fit(mean, z) + fit(sd, z, TRUE) * z
  },
  rbeta = function(n, shape1, shape2, ncp = 0) {
    if (!missing(ncp) && any(ncp != 0)) offend(0L, "rbeta with ncp")
    draw(3L, n, shape1, shape2)
  },
  rgamma = function(n, shape, rate = 1, scale = 1 / rate) {
    if (!missing(scale)) rate <- 1 / scale
    deck <- if (misses[4L] >= flood && length(shape) == 1L) find_deck(4L, shape, 1, TRUE)
    if (is.null(deck)) return(draw(4L, n, shape, rate))
    g <- deck$take(n)
    g / fit(rate, g, TRUE)
  },
  rpois = function(n, lambda) draw(6L, n, lambda, 0),
  rbinom = function(n, size, prob) draw(7L, n, size, prob)
)

# An index is dealt before it is rounded down, so that it can serve for unequal chances too.
sample_int <- function(n, size = n, replace = FALSE, prob = NULL, ...) {
  if (!isTRUE(size >= 0) || !isTRUE(n >= 1 || size == 0)) stop("invalid arguments to sample", call. = FALSE)
  n <- floor(n)
  if (!is.null(prob) && (length(prob) != n || !all(is.finite(prob) & prob >= 0) || !any(prob > 0))) {
    stop("the probabilities of sample are missing, negative, or not one for each value", call. = FALSE)
  }
  if (!replace && size >= 2) return(sample_distinct(n, floor(size), prob))
  place <- if (misses[5L] < flood) draw(5L, size, n, 0) else n * standard(5L, 1, 0)$take(size)
  if (is.null(prob)) return(as.integer(place) + 1L)
  totals <- cumsum(prob)
  findInterval(place / n * totals[[n]], totals) + 1L
}

sample_distinct <- function(n, size, prob) {
  if (size > n || !is.null(prob) && size > sum(prob > 0)) {
    stop("cannot take a sample larger than the population when 'replace = FALSE'", call. = FALSE)
  }
  if (!is.null(prob)) return(order(-log(standard(5L, 1, 0)$take(n)) / prob)[seq_len(size)])
  steps <- seq_len(size)
  swaps <- steps + floor(standard(5L, 1, 0)$take(size) * (n - steps + 1))
  pool <- seq_len(n)
  for (i in steps) pool[c(i, swaps[i])] <- pool[c(swaps[i], i)]
  pool[steps]
}

set_seed <- function(seed, ...) {
  if (is.null(seed)) return(invisible())
  settle_decks()
  send("reseed", calls_made, as.integer(seed))
}

# Any change to this variable proves a use of R's own generator, whatever made it.
watch_generator <- function() {
  state <- c(10403L, 624L, seq_len(624L))
  makeActiveBinding(".Random.seed", function(value) {
    if (!missing(value) && !identical(value, state)) {
      offend(0L, deparse(sys.call(-1L)[[1L]], nlines = 1L))
      state <<- value
    }
    state
  }, globalenv())
}

start_draws <- function() {
  decks <<- list()
  by_key <<- new.env()
  misses <<- integer(length(kinds))
  standards <<- vector("list", length(kinds))
  latest <<- rep(list(list(a = -Inf, b = -Inf)), length(kinds))
  # The uniform deck is kept from run to run, since runif lives in it.
  decks[[1L]] <<- uniforms
  refill(uniforms, numeric(), 0)
  uniforms$before <- 0
  watch_generator()
}

decks <- list()
by_key <- misses <- standards <- latest <- NULL
uniforms <- new_deck(0L, 0, 0, FALSE)
environment(metered$runif) <- uniforms
