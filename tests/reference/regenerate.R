# Records what R says about the book's pages, so that the tests need no R.
#
#   Rscript tests/reference/regenerate.R [PAGE ...]     (from the project's root)
#
# For each page it runs the R that the page shows, then book/PAGE.R, whose last value
# is a named list of results, and writes both to book/PAGE.json. It then runs
# keys/PAGE.R, which works the page's checks, and writes keys/PAGE.json.

root <- getwd()
pages <- commandArgs(trailingOnly = TRUE)
if (length(pages) == 0) pages <- sub("\\.md$", "", list.files("book", "\\.md$"))

read_source <- function(...) {
  readLines(paste0(file.path(root, "book", ...), ".md"), encoding = "UTF-8")
}

# The page's lines, with each exercise's file in place of the line that lists it.
with_exercises <- function(page) {
  ids <- sub("\\.md$", "", list.files(file.path(root, "book", "exercises", page)))
  unlist(lapply(read_source(page), function(line) {
    if (line %in% ids) read_source("exercises", page, line) else line
  }))
}

shown_code <- function(page) {
  lines <- with_exercises(page)
  fences <- which(lines == "```")
  lapply(which(lines == "```r"), function(start) {
    paste(lines[(start + 1):(min(fences[fences > start]) - 1)], collapse = "\n")
  })
}

write_record <- function(record, stem) {
  jsonlite::write_json(
    record, paste0(stem, ".json"),
    digits = I(15), auto_unbox = TRUE, pretty = TRUE, null = "null"
  )
}

# A script gives an exercise's values by calling numbers(id, ...) or probes(id, ...).
worked_keys <- function(script) {
  # The checksum lets the tests see that a script has changed since it ran.
  record <- list(md5 = unname(tools::md5sum(script)))
  keeper <- function(kind) function(id, ...) {
    if (!is.null(record[[kind]][[id]])) stop(kind, "() is called twice for ", id)
    record[[kind]][[id]] <<- lapply(list(...), function(value) as.numeric(t(value)))
  }
  source(script, local = list2env(list(numbers = keeper("numbers"), probes = keeper("probes"))))
  record
}

pdf(NULL)
setwd(file.path(root, "linbook", "datasets", "data"))
for (page in pages) {
  ran <- shown_code(page)
  reader <- new.env()
  for (code in ran) source(exprs = parse(text = code), local = reader, print.eval = TRUE)

  stem <- file.path(root, "tests", "reference", "book", page)
  script <- paste0(stem, ".R")
  results <- if (file.exists(script)) source(script, local = new.env())$value
  if (length(ran) || length(results)) write_record(list(results = results, ran = ran), stem)

  stem <- file.path(root, "tests", "reference", "keys", page)
  script <- paste0(stem, ".R")
  if (file.exists(script)) write_record(worked_keys(script), stem)
}
