# What the scripts of this folder share. Run each from the project's root, in UTF-8.

here <- "tests/reference/library"
library(splines)
C <- function(x, contr) {
  if (missing(contr)) factor(x) else do.call(stats::C, list(as.factor(x), substitute(contr)))
}
Sum <- contr.sum
np.log <- log

load_data <- function(name) {
  folder <- if (file.exists(file.path(here, paste0(name, ".csv")))) here else "linbook/datasets/data"
  data <- read.csv(file.path(folder, paste0(name, ".csv")), na.strings = "", check.names = FALSE, stringsAsFactors = TRUE)
  for (label in intersect(c("tree", "group", "id"), names(data))) data[[label]] <- factor(data[[label]])
  if (name == "warpbreaks") data$tension <- factor(data$tension, c("L", "M", "H"))
  if (name == "whiteside") data$insul <- factor(data$insul, c("Before", "After"))
  data
}

# Incomplete rows go first, so that poly and scale do not see them.
fit <- function(case, fitter = NULL) {
  data <- load_data(case$data)
  used <- intersect(c(all.vars(as.formula(case$formula)), case$weights), c(names(data), "."))
  data <- data[complete.cases(if ("." %in% used) data else data[used]), , drop = FALSE]
  arguments <- list(formula = as.formula(case$formula), data = data)
  if (!is.null(case$weights)) arguments$weights <- data[[case$weights]]
  if (!is.null(fitter)) return(do.call(fitter, arguments))
  if (!is.null(case$start)) {
    return(do.call(nls, c(arguments, list(start = case$start, control = nls.control(500, 1e-8, nDcentral = TRUE)))))
  }
  if (is.null(case$family)) return(do.call(lm, arguments))
  family <- switch(case$family, gamma = Gamma, exponential = function(link = "log") Gamma(link), get(case$family))
  arguments <- c(arguments, list(family = do.call(family, as.list(case$link)), control = glm.control(1e-14, 500)))
  # A second run, from the estimate, brings the working weights up to date.
  start <- coef(do.call(glm, arguments))
  m <- do.call(glm, c(arguments, list(start = replace(start, is.na(start), 0))))
  m$call$start <- NULL
  m
}

as_table <- function(values, rows = rownames(values)) list(rows = I(rows), values = unname(as.matrix(values)))

# One case to a line, so that a change shows which cases it touched.
write_results <- function(results, name) {
  as_json <- function(result) jsonlite::toJSON(result, digits = I(12), auto_unbox = TRUE, na = "null", null = "null")
  groups <- sapply(results, function(group) paste(sapply(group, as_json), collapse = ",\n"))
  writeLines(c("{", paste0('"', names(groups), '": [\n', groups, "\n]", collapse = ",\n"), "}"), file.path(here, paste0(name, ".json")))
}
