# Run this first, then fold it away: there is nothing here to read or change.
# It puts the data beside this file, and makes the function check_task.
@sources
check_task <- local({
  packed <- paste0(
@packed
  )
  text <- rawToChar(memDecompress(jsonlite::base64_dec(packed), "gzip"))
  lab <- jsonlite::parse_json(text)
  for (name in names(lab$data)) {
    if (!file.exists(name)) writeBin(charToRaw(lab$data[[name]]), name)
  }
  words <- function(which, ...) {
    text <- lab$words[[which]]
    for (name in names(list(...))) {
      text <- sub(paste0("{", name, "}"), list(...)[[name]], text, fixed = TRUE)
    }
    text
  }
  flat <- function(value) {
    if (is.data.frame(value)) value <- as.matrix(value)
    if (is.list(value)) return(do.call(c, lapply(value, flat)))
    if (!is.null(value) && !is.atomic(value)) return(list(class(value)[1]))
    as.list(as.vector(if (is.matrix(value)) t(value) else value))
  }
  close <- function(a, b) abs(a - b) <= max(1e-6 * abs(b), 1e-8)
  rounds <- function(a, b) {
    near <- c(signif(b, 2:7), round(b, 2:7))
    close(a, b) || any(vapply(near[near != 0], close, TRUE, a = a))
  }
  agree <- function(given, right, near = close) {
    same <- function(a, b) {
      if (is.null(b)) return(is.na(a) || is.infinite(a))
      if (is.character(a) || is.character(b)) identical(a, b) else isTRUE(near(a, b))
    }
    length(given) == length(right) && all(unlist(Map(same, given, right)))
  }
  function(task) {
    key <- lab$keys[[as.character(task)]]
    if (is.null(key)) return(writeLines(words("none", task = task)))
    work <- parent.frame()
    found <- lapply(key$probes, function(probe) {
      tryCatch(suppressWarnings(eval(str2lang(probe), new.env(parent = work))),
               error = identity)
    })
    failed <- vapply(found, inherits, TRUE, "error")
    values <- lapply(found, flat)
    matches <- function(right, ...) unlist(Map(agree, values, right, ...))
    first <- which(failed | !matches(key$right))[1]
    if (is.na(first)) return(writeLines(words("right", task = task)))

    value <- found[[first]]
    shown <- if (failed[first]) conditionMessage(value) else {
      toString(lapply(utils::head(values[[first]], 8), format, digits = 8))
    }
    mistake <- Position(function(wrong) all(matches(wrong)), key$mistakes)
    absent <- Filter(function(name) !exists(name, work), key$own)
    advice <- if (length(absent)) {
      words("undefined", name = absent[[1]])
    } else if (anyNA(values[[first]]) || any(vapply(key$own, function(name) {
      identical(get(name, work), NA)
    }, TRUE))) {
      words("unfinished", blank = "NA")
    } else {
      c(if (!is.na(mistake)) key$feedback[[mistake]]
        else if (all(matches(key$right, list(rounds)))) words("rounded")
        else words(if (is.null(value)) "nothing" else "other"),
        words(if (failed[first]) "failed" else "gave",
              probe = key$probes[[first]], value = if (nzchar(shown)) shown else "nothing"))
    }
    writeLines(c(strwrap(paste(words("wrong", task = task), advice[1]), 76), advice[-1]))
  }
})
