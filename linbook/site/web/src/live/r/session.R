# Runs a reader's R, a statement at a time, for worker.ts. What it shows matches
# linbook/site/recording/cells.R. The reader's code has the global environment to itself.

local(envir = new.env(parent = .BaseNamespaceEnv), {
  # closeAllConnections() would close webR's own too, and so end R.
  close_connections <- function() {
    while (sink.number()) sink()
    sink(type = "message")
    for (connection in lapply(setdiff(getAllConnections(), 0:2), getConnection)) {
      if (!inherits(connection, "outputConnection")) close(connection)
    }
  }

  refuse <- function(why) function(...) stop(why, call. = FALSE)
  no_help <- refuse("R's help pages are not in this page.")
  no_quitting <- refuse("There is no need to quit R in this page.")
  attach(name = "page", warn.conflicts = FALSE, list(
    install.packages = function(pkgs, ...) {
      stop(errorCondition("This page cannot install packages.", package = pkgs[1],
                          class = "packageNotFoundError"))
    },
    closeAllConnections = close_connections,
    View = function(x, ...) print(x),
    help = no_help, `?` = no_help, q = no_quitting, quit = no_quitting
  ))

  Sys.setlocale("LC_COLLATE", "C")
  options(width = 78, useFancyQuotes = FALSE)
  at_start <- list(search = search(), options = options(), folder = getwd(),
                   variables = Sys.getenv())
  plots <- file.path(tempdir(), "plots")
  statements <- expression()
  devices <- 0

  start_afresh <- function() {
    close_connections()
    grDevices::graphics.off()
    for (name in setdiff(search(), at_start$search)) detach(name, character.only = TRUE)
    added <- setdiff(names(options()), names(at_start$options))
    options(c(at_start$options, sapply(added, function(name) NULL, simplify = FALSE)))
    Sys.unsetenv(setdiff(names(Sys.getenv()), names(at_start$variables)))
    do.call(Sys.setenv, as.list(at_start$variables))
    grDevices::palette("default")
    RNGkind("default", "default", "default")
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    setwd("/")
    unlink(at_start$folder, recursive = TRUE)
    dir.create(at_start$folder)
    setwd(at_start$folder)
    NULL
  }

  own_files <- function() list.files(at_start$folder, recursive = TRUE, full.names = TRUE)
  # A browser's clock is too coarse to tell which files a cell writes.
  mark_files_old <- function() Sys.setFileTime(own_files(), .POSIXct(0))
  plots_begun <- function() list.files(plots, full.names = TRUE)

  # What some of the book's own cells have left, so that they need not run again.
  states <- list()

  keep_state <- function() {
    attached <- setdiff(search(), at_start$search)
    if (length(files_written()) || !all(startsWith(attached, "package:"))) return(NULL)
    variables <- serialize(as.list(globalenv(), all.names = TRUE), NULL, xdr = FALSE)
    states[[length(states) + 1]] <<- list(
      variables = variables, packages = rev(sub("package:", "", attached)),
      options = options(), palette = grDevices::palette()
    )
    length(states)
  }

  restore_state <- function(number) {
    state <- states[[number]]
    for (package in state$packages) library(package, character.only = TRUE)
    list2env(unserialize(state$variables), globalenv())
    options(state$options)
    grDevices::palette(state$palette)
    NULL
  }

  # Gives the number of statements, and what is wrong if R cannot read them.
  begin_cell <- function(source, width, height, seen) {
    unlink(plots, recursive = TRUE)
    dir.create(plots, recursive = TRUE)
    if (seen) mark_files_old()
    options(device = function(...) {
      devices <<- devices + 1
      file <- file.path(plots, sprintf("%06d-%%04d.svg", devices))
      if (seen) grDevices::svg(file, width, height, pointsize = 11, bg = "transparent")
      else grDevices::pdf(NULL, width, height, pointsize = 11)
      graphics::par(mar = c(4.1, 4.1, 2.1, 1.1))
    })
    tryCatch(length(statements <<- parse(text = source, keep.source = TRUE)), error = function(error) {
      c(0, sub("^<text>:(\\d+):\\d+: ", "Error in line \\1: ", conditionMessage(error)))
    })
  }

  # Evaluates code, and gives its complaints in pairs: a kind, then its text.
  attempt <- function(code, use, quiet = FALSE) {
    said <- character()
    tell <- function(kind, text) said <<- c(said, kind, paste(text, collapse = "\n"))
    withCallingHandlers(
      tryCatch(use(withVisible(eval(code, globalenv()))), error = function(error) {
        text <- conditionMessage(error)
        tell("error", text)
        if (inherits(error, "packageNotFoundError")) tell("module", error$package)
        if (identical(text, "cannot open the connection")) tell("file", "")
      }),
      warning = function(warning) {
        if (getOption("warn") >= 2) return()
        if (getOption("warn") >= 0 && length(said) < 100) tell("warning", conditionMessage(warning))
        tryInvokeRestart("muffleWarning")
      },
      message = function(message) {
        if (!quiet) cat(conditionMessage(message))
        tryInvokeRestart("muffleMessage")
      }
    )
    # Ends a line that is still open, which would not be sent.
    if (!sink.number()) cat("\036\n")
    said
  }

  run_statement <- function(i) {
    code <- statements[[i]]
    show <- function(result) if (result$visible) print(result$value)
    said <- attempt(code, show, quiet = is.call(code) && identical(code[[1]], quote(library)))
    c("line", attr(statements, "srcref")[[i]][1], "plots", length(plots_begun()), said)
  }

  finish_plots <- function() {
    grDevices::graphics.off()
    plots_begun()
  }

  files_written <- function() Filter(function(file) file.mtime(file) > 0, own_files())

  # A probe's numbers or words, row by row, each after a letter that says which.
  flat <- function(value) {
    if (is.data.frame(value)) value <- as.matrix(value)
    if (is.list(value)) return(unlist(lapply(value, flat)))
    if (is.matrix(value)) value <- t(value)
    if (is.character(value) || is.factor(value)) return(sprintf("w%s", as.character(value)))
    if (is.atomic(value)) sprintf("n%.17g", as.numeric(value))
  }

  written <- function(value) {
    if (is.atomic(value) && is.null(attributes(value))) {
      return(deparse1(if (is.double(value)) signif(value, 8) else value, control = NULL))
    }
    paste(utils::capture.output(print(value)), collapse = "\n")
  }

  run_probe <- function(source) {
    found <- character()
    said <- attempt(call("local", str2lang(source)), function(result) {
      values <- flat(result$value)
      found <<- c("gave", written(result$value), rbind(rep("value", length(values)), values))
    })
    c(said, found)
  }

  environment()
})
