# The student's top-level variables. Each is worked out when it is first looked
# up, by running the statement that would last have set it. So only what an
# answer really uses is ever run.

steps <- list()
assigners <- new.env()
# A moment is where the script has got to: its index in the steps, its script, and what it has set.
moment <- NULL
answer_moment <- NULL
# These variables are plain ones for now, which is quicker.
fixed <- character()

in_library <- function(name, mode = "any") exists(name, parent.env(globalenv()), mode = mode)

receive_script <- function() {
  steps <<- receive_list(function() {
    about <- receive()
    list(script = about[[1L]], makes_function = about[[2L]] == 1, assigns = receive_texts(), text = receive_text())
  })
  wanted <- receive_texts()
  for (i in seq_along(steps)) {
    for (name in steps[[i]]$assigns) {
      # A call of mean() looks at a variable called mean, and must not set off what made it.
      is_only_called <- in_library(name, "function") && !name %in% wanted && !steps[[i]]$makes_function
      if (!is_only_called) assigners[[name]] <- c(i, assigners[[name]])
    }
  }
}

new_moment <- function(index, script) {
  list2env(list(index = index, script = script, values = new.env(), is_done = FALSE, error = NULL))
}

activate <- function(name) {
  force(name)
  makeActiveBinding(name, function(value) {
    if (missing(value)) value <- look_up(name)
    assign(name, value, moment$values)
    if (identical(moment, answer_moment)) {
      rm(list = name, envir = globalenv())
      assign(name, value, globalenv())
      fixed <<- c(fixed, name)
    }
    value
  }, globalenv())
}

unfix <- function() {
  for (name in intersect(fixed, ls(globalenv(), all.names = TRUE))) {
    assign(name, get(name, globalenv()), answer_moment$values)
    rm(list = name, envir = globalenv())
    activate(name)
  }
  fixed <<- character()
}

# run_step gives the moment of a statement, having run it once.
run_step <- function(index) {
  if (!is.null(moments[[index]])) return(moments[[index]])
  outer <- moment
  unfix()
  own <- new_moment(index, steps[[index]]$script)
  moments[[index]] <<- own
  moment <<- own
  on.exit(moment <<- outer)
  own$error <- attempt(index, function() eval(parse_step(index), globalenv()))
  own$is_done <- TRUE
  own
}

parse_step <- function(index) {
  text <- steps[[index]]$text
  for (name in job$banned) {
    text <- gsub(paste0("\\w+:::?\\Q", name, "\\E(?![\\w.])"), paste0(".banned_", name), text, perl = TRUE)
  }
  parse(text = text, srcfile = srcfilecopy(paste0("step", index), text), encoding = "UTF-8")
}

# first_value is a list of the first value that some statements give a name, or else of the first error.
first_value <- function(name, indexes, is_wanted = function(value) TRUE) {
  error <- NULL
  for (index in indexes) {
    step <- run_step(index)
    if (is.null(error)) error <- step$error
    if (step$is_done && is.null(step$error) && exists(name, step$values, inherits = FALSE)) {
      value <- get(name, step$values)
      if (is_wanted(value)) return(list(value = value))
    }
  }
  if (!is.null(error)) list(error = error)
}

look_up <- function(name) {
  if (exists(name, moment$values, inherits = FALSE)) return(get(name, moment$values))
  indexes <- assigners[[name]]
  is_own <- vapply(steps[indexes], function(step) step$script == moment$script, TRUE)
  # As at the console, a statement that fails leaves the value that was there before.
  found <- first_value(name, indexes[is_own & indexes < moment$index])
  if (is.null(found) && in_library(name) || !is.null(found$error) && in_library(name, "function")) {
    return(get(name, parent.env(globalenv())))
  }
  if (is.null(found)) found <- first_value(name, c(indexes[is_own & indexes > moment$index], indexes[!is_own]))
  if (is.null(found)) stop("object '", name, "' not found", call. = FALSE)
  if (!is.null(found$error)) stop(found$error)
  found$value
}

start_script <- function() {
  moments <<- vector("list", length(steps))
  fixed <<- character()
  answer_moment <<- new_moment(answer$called_at - 0.5, 0)
  moment <<- answer_moment
  for (name in names(assigners)) activate(name)
}

find_answer <- function() {
  indexes <- assigners[[answer$name]]
  found <- first_value(answer$name, union(answer$step, indexes[indexes < answer$step]), is.function)
  if (is.null(found)) stop(answer$name, " must be a function", call. = FALSE)
  if (!is.null(found$error)) stop(found$error)
  assign(answer$name, found$value, answer_moment$values)
  found$value
}

# place is the statement, and the line in it, of the student's code that is running.
place <- function(otherwise) {
  for (call in rev(sys.calls())) {
    reference <- attr(call, "srcref")
    file <- attr(reference, "srcfile")$filename
    if (isTRUE(startsWith(as.character(file), "step"))) return(c(as.integer(substring(file, 5L)), reference[[1L]]))
  }
  c(otherwise, 1L)
}

# attempt gives NULL, or else the error with its place.
attempt <- function(index, action) {
  where <- c(index, 1L)
  tryCatch({
    withCallingHandlers(action(), error = function(e) where <<- place(index))
    NULL
  }, error = function(e) {
    if (is.null(e$place)) e$place <- where
    e
  })
}

moments <- NULL
